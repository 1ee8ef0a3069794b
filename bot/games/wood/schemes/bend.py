"""What is said of `/bend`, and what it asks."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cards.card import Button
from bot.cards.choosers import Candidate
from bot.cards.steps import step
from bot.commands import reading
from bot.commands.context import Context
from bot.commands.forms import Values
from bot.games.wood import fields
from bot.games.wood.schemes.card import Idea, SchemeCard, to_spare
from engine.wood.rulebook import Rulebook
from engine.wood.schemes.bend import Bend
from engine.wood.trade.pieces import settles
from engine.wood.views import Ledger, WoodView


def _ways(ctx: Context[WoodView], values: Values) -> Iterator[Candidate]:
    for it in ctx.view.ledger.rumours:
        if it.good is values["good"]:
            yield Candidate(it.direction, "Double it", "for a bet of your own that you cash out")
            yield Candidate(it.direction.opposite, "Prick it", "bluffers tend to cash out")


_WAY = fields.direction("Which way?", _ways)


def _read_way(text: str, ctx: Context[WoodView], values: Values) -> object:
    """Also by the words on its buttons."""
    ways = {reading.tidy(it.label).removesuffix(" it"): it.value for it in _ways(ctx, values)}
    return _WAY.read(ways.get(reading.tidy(text).removesuffix(" it"), text), ctx, values)


def _idea(ledger: Ledger, rules: Rulebook) -> Idea | None:
    for it in ledger.rumours:
        bets = [bet for bet in ledger.positions if bet.good is it.good and bet.cash_out]
        if it.craze and any(bet.gain(100 + it.craze) >= rules.least_bribe for bet in bets):
            button = Button("Double it", step("bend", it.good, it.direction))
            return Idea(f"You are cashing out of the {it.good} craze.", button, urgency=2)
        false = settles(ledger.tonight, it.good, it.direction) is False
        if it.craze and false and it.teller != ledger.patron and to_spare(ledger, rules):
            button = Button("Prick it", step("bend", it.good, it.direction.opposite))
            return Idea(f"Rob any liar cashing out of {it.good}.", button, urgency=1)
    return None


CARD = SchemeCard(
    lesson=5,
    emoji="⚖️",
    gist="Double a craze, or prick it before its teller cashes out",
    gains=lambda _: (
        "twice the craze for your own cashing out, or all that others were to cash out."
    ),
    risks=lambda _: "a scheme wasted, if nobody is cashing out. A prick beats a doubling.",
    asks=(
        fields.rumoured("Bend which craze?", "There is no craze today.", theirs=False),
        replace(_WAY, read=_read_way),
    ),
    move=Bend,
    idea=_idea,
)
