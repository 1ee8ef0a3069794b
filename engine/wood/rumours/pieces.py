"""What is kept of whispers and rumours."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from engine.core.words import Line
from engine.core.world import PatronId
from engine.wood.phrases import Phrase
from engine.wood.trade.goods import Direction, Good


class Appeal(StrEnum):
    EVIDENCE = "evidence"
    FEAR = "fear"
    CROWD = "crowd"
    GREED = "greed"
    FLATTERY = "flattery"
    NONE = "none"


class Belief(IntEnum):
    SCOFFS = 0
    DOUBTS = 1
    LISTENS = 2
    BELIEVES = 3
    SWEPT_AWAY = 4

    def __str__(self) -> str:
        return "is swept away" if self is Belief.SWEPT_AWAY else self.name.lower()


@dataclass(frozen=True, slots=True)
class Pitched:
    """A Patron's whisper of today, and how it was taken."""

    creature: str
    good: Good
    direction: Direction
    pitch: Line
    aside: str
    appeal: Appeal  # as the mind heard it
    points: int
    belief: Belief
    sworn: bool = False
    withdrawn: bool = False


@dataclass(frozen=True, slots=True)
class Word:
    """A whisper or a tip, as its teller's ledger keeps it."""

    day: int
    hearer: str  # a creature, or a rival Patron
    to_rival: bool
    good: Good
    direction: Direction
    true: bool | None = None  # the truth flag, which is not even worked out until it comes due
    staked: int = 0  # what the hearer put on it
    gain: int = 0  # and what that made or lost them
    pitch: Line = ""  # or what was said with a tip
    spread: bool = False
    made: int = 0  # by the teller
    points: int = 0  # of belief
    believed: bool = False
    withdrawn: bool = False
    fooled: int = 0  # rivals who backed it, if it was false


@dataclass(frozen=True, slots=True)
class Rumour:
    """A whisper that was spread. All of it is public."""

    teller: PatronId
    creature: str
    good: Good
    direction: Direction
    pitch: Line
    aside: str  # a house Patron's, to the table
    appeal: Appeal
    sworn: bool
    stake: int
    wagers: dict[str, int]  # the creature's own, and those of whoever piled in
    on_margin: bool
    echo: str  # the ally that repeated it
    craze: int  # per cent on the price, or off it
    burns: int = 0  # how often the teller has lied to this creature before


@dataclass(frozen=True, slots=True)
class Reckoning:
    """A rumour, judged."""

    rumour: Rumour
    true: bool
    backers: tuple[PatronId, ...]
    callers: tuple[PatronId, ...]
    gains: dict[PatronId, int]  # theirs, and the teller's
    remark: Phrase  # the creature's, and always authored


@dataclass(frozen=True, slots=True)
class Bet:
    creature: str
    good: Good
    direction: Direction
    stake: int
    on_margin: bool
