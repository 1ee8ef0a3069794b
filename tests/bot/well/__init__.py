"""A whole game in one registration: Patrons drop pebbles in a well."""

from dataclasses import dataclass

from bot.cards.card import Button, Card
from bot.cards.choosers import Candidate
from bot.cards.help import Topic
from bot.commands.fields import sum_of_pebbles
from bot.commands.forms import Act, Look
from bot.game import Game
from bot.observatory.pages import Doing, Pages
from engine.core.world import EVERYONE, Event
from tests.engine.runtime import toy


@dataclass(frozen=True, slots=True)
class RanDry(Event):
    pebbles: int


@dataclass(frozen=True)
class WellView:
    purse: int | None
    rules = None

    @property
    def seated(self):
        return self.purse is not None


class WellWorld(toy.Toy):
    messages = (*toy.Toy.messages, RanDry)

    def view(self, state, patron):
        return WellView(state.purses.get(patron))

    def _close(self, state):
        super()._close(state)
        return [RanDry(EVERYONE, state.pebbles)]


def _card(text):
    return Card("The well", text, rows=((Button("Drop", "drop"), Button("Ready", "ready")),))


async def _ledger(ctx, _):
    return [_card(f"{ctx.view.purse} in hand")]


_AMOUNT = sum_of_pebbles(lambda ctx, _: ctx.view.purse, lambda *_: [Candidate("7", "Seven")])
GAME = Game(
    world=WellWorld(),
    verbs=(
        Look(name="ledger", about="Your purse", show=_ledger),
        Act(name="join", about="Join", move=lambda it, _: toy.Join(it.patron), enrols=True),
        Act(name="ready", about="End your day", move=lambda it, _: toy.Ready(it.patron)),
        Act(
            name="drop",
            about="Drop pebbles in the well",
            fields=(_AMOUNT,),
            move=lambda ctx, it: toy.Drop(ctx.patron, it["amount"]),
        ),
    ),
    cards={
        toy.Said: lambda it, _: _card(it.text),
        RanDry: lambda it, _: Card("The well is dry", f"It held {it.pebbles} pebbles."),
    },
    pages=Pages(
        package=__name__,
        tab="The well",
        emblem="🪣",
        ending=RanDry,
        overview=lambda story, *_: {"endings": story.events(RanDry)},
        kinds=("splash",),
        doings=lambda event, _: [Doing("splash", getattr(event, "text", "ran dry"))],
    ),
    topics={"well": Topic("The well", "Pebbles", lambda _: ["Drop them in."])},
    about="Uncover the well",
    title="Well",
)
