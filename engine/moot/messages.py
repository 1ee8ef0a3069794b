"""The Moot's commands and events.

Creatures appear by id. A `text` is a plain sentence of the rules' own, and only a `Voice`
can hold a model's words.
"""

from dataclasses import dataclass
from enum import StrEnum

from engine.core.world import Event, Move, PatronId
from engine.moot.state import Account, Role, Title


@dataclass(frozen=True, slots=True)
class GuessDucks(Move):
    """Name up to as many creatures as there are ducks at large. It replaces an earlier guess."""

    suspects: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class WhisperSuspicion(Move):
    """Turn one creature against another until the next vote. Once in a Moot."""

    listener: str
    suspect: str


@dataclass(frozen=True, slots=True)
class MootReady(Move):
    """Done with this phase. It ends early once all who have guessed are."""


@dataclass(frozen=True, slots=True)
class MootReadied(Event):
    waiting_for: tuple[PatronId, ...]


@dataclass(frozen=True, slots=True)
class Pick:
    creature: str
    points: int  # what it scores if it is a duck


@dataclass(frozen=True, slots=True)
class DucksGuessed(Event):
    picks: tuple[Pick, ...]


@dataclass(frozen=True, slots=True)
class SuspicionWhispered(Event):
    listener: str
    suspect: str
    round: int  # whose vote it bears on


@dataclass(frozen=True, slots=True)
class MootLeft(Event):
    forgotten: bool


@dataclass(frozen=True, slots=True)
class MootOpened(Event):
    chapter: int
    cast: tuple[str, ...]
    ducks: int
    chores_needed: int
    fingerprint: str


@dataclass(frozen=True, slots=True)
class MischiefFound(Event):
    round: int
    scene: str
    victim: str  # empty if chores were spoiled instead
    text: str
    chores: int
    chores_needed: int
    present: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Voice:
    line: str
    mind: str  # who chose: a council entry's name, or instinct
    own_words: bool  # the line is that mind's; otherwise it is authored


@dataclass(frozen=True, slots=True)
class Speech:
    speaker: str
    claim: Account
    text: str  # the claim, in the first person
    accuses: bool  # otherwise it vouches
    target: str
    reason: str
    voice: Voice


@dataclass(frozen=True, slots=True)
class Clash:
    """Claims that cannot all be so: `doubted`'s against that of each of `doubters`."""

    doubted: str
    doubters: tuple[str, ...]
    text: str


@dataclass(frozen=True, slots=True)
class MeetingHeld(Event):
    round: int
    scene: str
    victim: str
    speeches: tuple[Speech, ...]  # those who say that they were at the scene come first
    clashes: tuple[Clash, ...]


@dataclass(frozen=True, slots=True)
class Ballot:
    voter: str
    target: str
    harsh: bool
    reason: str
    voice: Voice


class Margin(StrEnum):
    """What settled a vote."""

    VOTES = "votes"
    ACCUSATIONS = "accusations"
    STRAWS = "straws"


@dataclass(frozen=True, slots=True)
class VoteHeld(Event):
    round: int
    ballots: tuple[Ballot, ...]  # in the tally's order
    tally: tuple[tuple[str, int], ...]  # the ousted first
    margin: Margin
    ousted: str
    role: Role
    text: str
    parting: str  # always authored
    present: tuple[str, ...]
    ducks_left: int


class Ending(StrEnum):
    OUSTED = "ousted"
    CHORES = "chores"
    PARITY = "parity"
    CALLED_OFF = "called off"


@dataclass(frozen=True, slots=True)
class Mischief:
    round: int
    culprit: str
    scene: str
    victim: str
    text: str


@dataclass(frozen=True, slots=True)
class Lie:
    round: int
    liar: str
    claim: Account
    fact: Account
    text: str


@dataclass(frozen=True, slots=True)
class Score:
    patron: PatronId
    named: tuple[str, ...]
    points: int


@dataclass(frozen=True, slots=True)
class Whispered:
    patron: PatronId | None  # None if since forgotten
    listener: str
    suspect: str
    right: bool
    heeded: bool


@dataclass(frozen=True, slots=True)
class Grudge:
    """A feeling soured by what the ending brought to light."""

    creature: str
    toward: str
    change: int
    text: str


@dataclass(frozen=True, slots=True)
class MootEnded(Event):
    chapter: int
    ending: Ending
    winner: Role | None
    text: str
    ducks: tuple[str, ...]
    geese: tuple[str, ...]
    mischief: tuple[Mischief, ...]
    lies: tuple[Lie, ...]
    grudges: tuple[Grudge, ...]
    scores: tuple[Score, ...]  # the best first
    whispers: tuple[Whispered, ...]
    titles: tuple[tuple[PatronId, Title], ...]
    seed: int
