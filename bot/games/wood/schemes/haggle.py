"""What is said of `/haggle`, and what it asks."""

from collections.abc import Iterator

from bot.cards.card import Button
from bot.cards.choosers import Candidate
from bot.cards.steps import step
from bot.cards.text import called, creature_name
from bot.commands import reading
from bot.commands.context import Context
from bot.commands.fields import main_if, number, shares, sum_of_pebbles
from bot.commands.forms import Need, Values
from bot.games.wood import fields
from bot.games.wood.schemes.card import Idea, SchemeCard, to_spare
from engine.core.cast import CAST
from engine.wood.creatures.pieces import Trust
from engine.wood.rulebook import Rulebook, part
from engine.wood.schemes.haggle import Haggle
from engine.wood.trade.pieces import Omen
from engine.wood.views import Ledger, WoodView


def _bettors(ctx: Context[WoodView], _values: Values) -> Iterator[Candidate]:
    for it in ctx.view.ledger.regards:
        detail = f"{CAST[it.creature].temperament}; {it.trust} toward you"
        yield Candidate(it.creature, creature_name(it.creature), detail)


def _largest(ctx: Context[WoodView], _values: Values) -> int:
    return min(ctx.view.rules.deal_limit, ctx.view.ledger.free)


def _amounts(ctx: Context[WoodView], values: Values) -> Iterator[Candidate]:
    return shares(ctx.view.rules.least_deal, _largest(ctx, values))


def _prices(ctx: Context[WoodView], values: Values) -> Iterator[Candidate]:
    fair = ctx.view.rules.fair_odds
    for price, word in {fair * 3 // 4: "modest", fair: "fair", fair * 5 // 4: "cheeky"}.items():
        detail = f"{word}: it would pay you {part(values['amount'], price):,}"
        yield Candidate(str(price), str(price), detail, main_if(price == fair))


_PRICE = number(
    "price", "What should it pay, for each hundred?", Need.SUGGESTED, _prices, reading.amount
)


def _idea(ledger: Ledger, rules: Rulebook) -> Idea | None:
    omen, amount = ledger.tomorrow, rules.deal_limit
    takers = [it for it in ledger.regards if it.trust is not Trust.HOSTILE]
    if not (isinstance(omen, Omen) and takers and to_spare(ledger, rules)) or ledger.free < amount:
        return None
    who = max(takers, key=lambda it: CAST[it.creature].boldness).creature
    move = step("haggle", who, omen.good, omen.direction, amount, rules.fair_odds)
    return Idea(f"{called(who)} may take a side bet of {amount}.", Button("Haggle", move))


CARD = SchemeCard(
    lesson=2,
    emoji="🤝",
    gist="Bet a creature on tomorrow's legend, beyond your limit",
    gains=lambda r: f"about {r.fair_odds} for each hundred that you put up, if you are right.",
    risks=lambda _: "all that you put up. A win sours a juror.",
    asks=(
        fields.councillor("creature", "Haggle with whom?", _bettors),
        fields.good("Over which good?"),
        fields.direction("Which way do you bet that it goes?"),
        sum_of_pebbles(_largest, _amounts),
        _PRICE,
    ),
    move=Haggle,
    idea=_idea,
)
