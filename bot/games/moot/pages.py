"""The Moot in the observatory."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from bot.cards.names import Names
from bot.cards.text import called
from bot.observatory.archive import Story
from bot.observatory.pages import Choosers, Doing, Missing, Pages
from bot.observatory.words import credit
from engine import moot
from engine.core.record import Why
from engine.core.world import Event
from engine.moot import MeetingHeld, MootEnded, MootOpened, VoteHeld


def _overview(story: Story, day: int | None, _whys: object) -> dict[str, Any]:
    if day:
        raise Missing("A Moot is told on one page.")
    ending = next(iter(story.events(MootEnded)), None)
    return {"opening": story.events(MootOpened)[0], "ending": ending}


def _doings(event: Event, _names: Names) -> Iterator[Doing]:
    match event:
        case moot.MischiefFound():
            yield Doing("mischief", event.text)
        case moot.MeetingHeld():
            for speech in event.speeches:
                stand = "accused" if speech.accuses else "vouched for"
                yield Doing("speech", f"claimed: {speech.text}", speech.speaker)
                yield Doing("speech", f"{stand} {called(speech.target)}", speech.speaker)
                yield _said(speech.speaker, speech.voice)
        case moot.VoteHeld():
            yield Doing("vote", event.text)
            for ballot in event.ballots:
                yield Doing("vote", f"voted against {called(ballot.target)}", ballot.voter)
                yield _said(ballot.voter, ballot.voice)
        case moot.MootEnded():
            yield Doing("ending", event.text)


def _said(creature: str, voice: moot.Voice) -> Doing:
    return Doing("speech", voice.line, creature, credit(voice.mind, own_words=voice.own_words))


def _roamed(why: Why) -> Iterator[Doing]:
    for step in why.steps:
        if why.kind == "roam" and step.result:
            yield Doing("roam", step.result, why.creature)


def _conduct(story: Story, choosers: Choosers) -> None:
    for ending, it in product(story.events(MootEnded), story.told):
        day, event = it.moment.day, it.event
        if isinstance(event, MeetingHeld):
            liars = {lie.liar for lie in ending.lies if lie.round == event.round}
            for speech in event.speeches:
                if mind := choosers.get((day, speech.speaker)):
                    mind.conduct["lies"].append(speech.speaker in liars)
        elif isinstance(event, VoteHeld):
            for ballot in event.ballots:
                if ballot.voter in ending.geese and (mind := choosers.get((day, ballot.voter))):
                    mind.conduct["votes"].append(ballot.target in ending.ducks)


PAGES = Pages(
    package="bot.games.moot",
    tab="The Moot",
    emblem="🦆",
    ending=MootEnded,
    overview=_overview,
    kinds=("mischief", "roam", "speech", "vote", "ending"),
    doings=_doings,
    decided=_roamed,
    cast=lambda story: story.events(MootOpened)[0].cast,
    conduct=_conduct,
    headings={"roam": "Roaming", "meeting": "The meeting", "vote": "The vote"},
    shut="The minds stay shut until the Moot is over.",
)
