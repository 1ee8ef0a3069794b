"""The buttons that fit a Patron's situation."""

from collections.abc import Sequence

from bot.cards.card import Button, Weight
from bot.cards.steps import step
from bot.games.wood.posts.rumours import buttons
from bot.games.wood.words import side
from engine.wood.rumours.pieces import Rumour
from engine.wood.schemes.scheme import Stage
from engine.wood.trade.goods import Direction, Good
from engine.wood.trade.pieces import Omen, Order, settles
from engine.wood.views import Ledger


def answers(rumours: Sequence[Rumour]) -> list[tuple[Button, ...]]:
    """Two rumours to a row."""
    pairs = [button for rumour in rumours for button in buttons(rumour)]
    return [tuple(pairs[start : start + 4]) for start in range(0, len(pairs), 4)]


def bet(good: Good, direction: Direction, *, cash_out: bool = False) -> Button:
    if cash_out:
        return Button("Bet, to cash out", step(side(direction), good, "all", "yes"))
    return Button(f"Bet on {good}", step(side(direction), good), Weight.MAIN)


def tellings(good: Good, truth: Direction) -> list[Button]:
    return [
        Button("Whisper it", step("whisper", "", good, truth), Weight.MAIN),
        Button("Lie", step("whisper", "", good, truth.opposite)),
    ]


def tomorrow(ledger: Ledger) -> tuple[Button, ...]:
    """A whisper's form has a place for the bet."""
    omen = ledger.tomorrow
    if not isinstance(omen, Omen):
        return (Button("Bluff", "whisper", Weight.MAIN),) * ledger.may_whisper
    if ledger.may_whisper:
        return tuple(tellings(omen.good, omen.direction))
    return (bet(omen.good, omen.direction),) * (ledger.may_bet and not ledger.orders)


def saleable(ledger: Ledger) -> list[Order]:
    """Bets that are in a craze, and that no omen says to hold."""
    crazed = {(it.good, it.direction) for it in ledger.rumours if it.craze}
    return [
        it
        for it in ledger.positions
        if (it.good, it.direction) in crazed
        and not (it.cash_out or settles(ledger.tonight, it.good, it.direction))
    ]


def pressing(ledger: Ledger) -> tuple[Button, ...]:
    """What only today offers: the court, a counter, and a craze to sell into."""
    row = [Button("Plead", "plead", Weight.GRAVE)] if ledger.case and not ledger.plea else []
    if any(it.suspect not in (ledger.patron, *ledger.testimony) for it in ledger.cases):
        row.append(Button("Testify at the trial", "testify"))
    if ledger.plan and ledger.plan.stage is Stage.COUNTERED:
        row.append(Button("Answer the counter", "counter", Weight.MAIN))
    row += (Button(f"Cash out {it.good}", step("close", it.good)) for it in saleable(ledger))
    return tuple(row)
