"""All of one Patron's affairs, and the way to every move."""

from collections.abc import Iterator

from bot.cards.card import Button, Card, Choice, Select, Tone, Weight
from bot.cards.names import Names
from bot.cards.paging import pages
from bot.cards.steps import READY, panel, step
from bot.cards.telling import Telling
from bot.cards.text import creature_name, fared, pebbles, quoted
from bot.games.wood.letters import lines, moves
from bot.games.wood.schemes import SCHEMES
from bot.games.wood.words import forecast, means, ordered, said, warmth
from engine.wood.rulebook import Rulebook
from engine.wood.rumours.pieces import Word
from engine.wood.schemes.scheme import Stage
from engine.wood.views import Ledger

_LOOKS = (
    Choice("Market", "market", "Prices, and the legends so far"),
    Choice("Standings", "standings", "Who leads"),
    Choice("Creatures", "creature", "How each one feels about you"),
    Choice("Why", "why", "Why a creature did what it did"),
    Choice("Help", "help", "The rules, a topic at a time"),
)


_LEAVE = Choice("Leave", "leave", "Give up your seat; it asks first")


_STAGES = {
    Stage.SEALED: "",
    Stage.SENT: " *(sent)*",
    Stage.COUNTERED: " *(a counter, which lapses unless you take it)*",
    Stage.SPENT: " *(came to nothing)*",
}


def ledger_card(ledger: Ledger, telling: Telling[Rulebook], page: int = 1) -> Card:
    book = pages(_lists(ledger, telling.names, telling.rules))
    page = min(page, len(book))
    turning = [
        Choice(f"Page {number} of {len(book)}", step("ledger", number))
        for number in (page - 1, page + 1)
        if 1 <= number <= len(book)
    ]
    looks = Select("Look around…", (*turning, *_LOOKS, *[_LEAVE] * ledger.on))
    footer = [means(ledger.free, ledger.schemes_left)] if ledger.on else []
    footer += [f"page {page} of {len(book)}"] if turning else []
    date = (
        f"day {ledger.day} of {ledger.days}" if ledger.on else f"chapter {ledger.chapter} is over"
    )
    card = Card(
        f"Your ledger: {date}",
        f"You are worth **{pebbles(ledger.worth)}**.\n{warmth(ledger, telling.rules)}".strip(),
        tuple(book[page - 1]),
        Tone.SECRET,
        deadline=telling.until("Dusk falls") if ledger.on else None,
        footer=" · ".join(footer),
        rows=(*(row for row in _moves(ledger) if row and ledger.on), looks),
    )
    return panel(card)


def _lists(ledger: Ledger, names: Names, rules: Rulebook) -> list[tuple[str, list[str]]]:
    loans = [
        f"{creature_name(it.creature)} owes {it.owed:,} for {it.amount:,}, due on day {it.due}"
        for it in ledger.loans
    ]
    today = [
        ("Before the court", lines.plight(ledger)),
        ("Tonight", lines.tonight(ledger, names, rules)),
        ("🔮 Tomorrow night", lines.tomorrow(ledger, names)),
        ("Sealed for dusk", list(_sealed(ledger, names))),
        ("Loans", loans),
    ]
    return [
        *today * ledger.on,
        ("Last night", lines.news(ledger.notices, names)),
        ("What you have told", [_word(it, names) for it in reversed(ledger.words)]),
    ]


def _sealed(ledger: Ledger, names: Names) -> Iterator[str]:
    yield from (f"Bet {ordered(order)}" for order in ledger.orders)
    if it := ledger.whisper:
        fate = (
            "withdrawn" if it.withdrawn else f"it {it.belief!s}{', and you swear to it' * it.sworn}"
        )
        yield (
            f"Whisper to {creature_name(it.creature)} that {forecast(it.good, it.direction)}: "
            f"{fate}"
        )
    if plan := ledger.plan:
        yield said(plan.scheme.told(), names) + _STAGES[plan.stage]
    if plea := ledger.plea:
        yield "Confess" if plea.confess else f"Deny it: {quoted(plea.defence)}"
    for suspect, against in ledger.testimony.items():
        yield f"Testify {'against' if against else 'for'} {names[suspect]}"
    if ledger.ready:
        yield "You are ready for dusk."


def _word(it: Word, names: Names) -> str:
    hearer = names[it.hearer] if it.to_rival else creature_name(it.hearer)
    flag = {None: "not yet due", True: "**true**", False: "**false**"}[it.true]
    fate = (
        f", and {fared(it.made)}" if it.made else "" if it.spread or it.to_rival else ", unspread"
    )
    return f"Day {it.day}, to {hearer}: {forecast(it.good, it.direction)} ({flag}{fate})"


def _moves(ledger: Ledger) -> list[tuple[Button, ...] | Select]:
    standing = ledger.whisper and not ledger.whisper.withdrawn
    planned = ledger.plan and ledger.plan.stage in (Stage.SEALED, Stage.COUNTERED)
    theirs = any(it.teller != ledger.patron for it in ledger.rumours)
    tonight = _those((Button("Back", "back"), theirs), (Button("Call", "call"), theirs))
    usual = _those(
        (Button("Whisper", "whisper", Weight.MAIN), ledger.may_whisper),
        (
            Button("Swear to it", "swear"),
            standing and ledger.may_swear and ledger.whisper and not ledger.whisper.sworn,
        ),
        (Button("Long ▲", "long"), ledger.may_bet),
        (Button("Short ▼", "short"), ledger.may_bet),
    )
    finishing = _those(
        (Button("Withdraw", "withdraw"), ledger.orders or ledger.answers or standing or planned),
        (READY, not ledger.ready),
    )
    schemes = tuple(
        Choice(f"{card.emoji} {kind.capitalize()}", kind, card.gist)
        for kind, card in SCHEMES.items()
    )
    menu = Select(f"Scheme ({ledger.schemes_left} left)…", schemes)
    return [
        (*tonight, *moves.pressing(ledger)),
        usual,
        finishing,
        menu if ledger.may_scheme else (),
    ]


def _those(*buttons: tuple[Button, object]) -> tuple[Button, ...]:
    return tuple(button for button, wanted in buttons if wanted)
