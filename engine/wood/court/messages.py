"""What is said to the court, and by it."""

from dataclasses import dataclass
from enum import StrEnum

from engine.core.words import Line, Words
from engine.core.world import Event, Move, PatronId
from engine.wood.court.pieces import Case, Plea, Vote
from engine.wood.creatures.pieces import Remark


@dataclass(frozen=True, slots=True)
class Plead(Move):
    confess: bool
    defence: Line = ""  # their own, or one of the trial's three. With none, one is taken by lot


@dataclass(frozen=True, slots=True)
class Testify(Move):
    suspect: PatronId
    against: bool = True
    words: Words | None = None  # for the table to read. No juror hears them


@dataclass(frozen=True, slots=True)
class Investigation(Event):
    case: Case
    after_a_verdict: bool = False  # of the same dusk, which then names this case too


class Sentence(StrEnum):
    ACQUITTED = "acquitted"
    FINED = "fined"
    FROZEN = "frozen"  # and fined
    EXILED = "exiled"  # and fined


@dataclass(frozen=True, slots=True)
class Verdict(Event):
    day: int
    suspect: PatronId
    sentence: Sentence
    fine: int
    days: int  # of freezing or exile
    confessed: bool
    defence: Line
    votes: tuple[Vote, ...]  # none after a confession
    remark: Remark | None  # one juror's
    accusers: tuple[PatronId, ...]
    friends: tuple[PatronId, ...]  # who testified for them
    bribe: int  # what the magistrate was offered, if she told the jury of it
    statements: tuple[Words, ...] = ()  # the witnesses'
    next_case: Case | None = None  # in a short chapter, she may open one at the same dusk
    chapter: int = 0


@dataclass(frozen=True, slots=True)
class Pleaded(Event):
    case: Case
    plea: Plea


@dataclass(frozen=True, slots=True)
class Testified(Event):
    case: Case
    against: bool
    fee: int  # for a witness on the winning side
    words: Words | None = None
