"""The Moot, as the fronts get it."""

from collections.abc import Iterable

from bot.cards.common import ready
from bot.cards.help import Topic
from bot.game import Game
from bot.games.moot import letters, posts
from bot.games.moot.pages import PAGES
from bot.games.moot.verbs import VERBS
from engine import moot
from engine.moot import Rulebook


def _rules(rules: Rulebook) -> Iterable[str]:
    return (
        "A short show between chapters. Two creatures are secretly **ducks**, and waylay the "
        "**geese**. Each round, all say where they were, and vote one out.",
        f"Geese win by ousting both ducks or finishing {rules.chores} chores. "
        "Ducks win once they are as many as the geese.",
        "Geese never lie. When two stories clash, a duck told one of them.",
        f"**Guess** the ducks: each scores {rules.guess_points} at first, and less later. "
        "**Whisper** once, to turn one creature against another.",
        "After the first, a phase ends once all who have guessed are **Ready**.",
        "An admin calls one with `/wood moot`.",
    )


MOOT = moot.Moot()
GAME = Game(
    world=MOOT,
    verbs=VERBS,
    cards={
        moot.MootOpened: posts.opened,
        moot.MischiefFound: posts.mischief,
        moot.MeetingHeld: posts.meeting,
        moot.VoteHeld: posts.vote,
        moot.MootEnded: posts.ended,
        moot.DucksGuessed: lambda it, _: letters.ducks_guessed(it),
        moot.SuspicionWhispered: lambda it, _: letters.suspicion_whispered(it),
        moot.MootReadied: lambda it, telling: ready(it.waiting_for, telling, "It moves on"),
        moot.MootLeft: lambda *_: letters.LEFT,
    },
    pages=PAGES,
    topics={"moot": Topic("The Moot", "Ducks among the geese", _rules)},
    about="Between chapters, call a Moot: a short show of ducks among geese",
    title="Moot",
    day="phase",
    example="guess oona",
    untitled="A Moot that is called off",
    busy="The market is shut while the Moot sits. You can guess the ducks.",
)
