"""The moves and events of a chapter's course."""

from dataclasses import dataclass, field
from enum import StrEnum

from engine.core.world import Event, Move, PatronId
from engine.wood.chapter.pieces import Renown
from engine.wood.creatures.pieces import Remark
from engine.wood.news import News
from engine.wood.phrases import Notice, Phrase
from engine.wood.rumours.pieces import Bet, Reckoning, Word
from engine.wood.trade.pieces import Calm, Clearing, Legend, Omen, Sale
from engine.wood.views import Ledger, Market


@dataclass(frozen=True, slots=True)
class Join(Move):
    pass


@dataclass(frozen=True, slots=True)
class Ready(Move):
    """Done for the day. It ends early once everyone is."""


@dataclass(frozen=True, slots=True)
class ChapterOpened(Event):
    market: Market
    returned: tuple[str, ...]  # creatures back from banishment


@dataclass(frozen=True, slots=True)
class Seated(Event):
    patrons: tuple[PatronId, ...]
    day: int


@dataclass(frozen=True, slots=True)
class Unseated(Event):
    patron: PatronId
    kicked: bool
    day: int = 0


@dataclass(frozen=True, slots=True)
class Digest(Event):
    day: int
    clearings: tuple[Clearing, ...]
    legends: tuple[Legend, ...]
    sales: tuple[Sale, ...]
    bets: tuple[Bet, ...]
    news: tuple[News, ...]  # the weightiest first
    voices: tuple[Remark, ...]
    market: Market  # as it stands at the next dawn, with the new rumours
    reckonings: tuple[Reckoning, ...] = ()
    scandals: tuple[Phrase, ...] = ()
    hurried_by: PatronId | None = None
    court: bool = False  # it has a post of its own tonight


class Honour(StrEnum):
    WINNER = "Patron of the Wood"
    LIAR = "Best Liar"
    SUSPECT = "The Magistrate's Favourite"
    ORACLE = "The Oracle"
    DARLING = "Darling of the Council"
    USURER = "The Usurer"
    INFORMER = "The Informer"


@dataclass(frozen=True, slots=True)
class Reveal:
    """One Patron's chapter, with nothing held back."""

    patron: PatronId
    mask: str
    rank: int
    worth: int
    fortunes: dict[int, int]  # worth by day
    titles: tuple[Honour, ...]
    omens: tuple[Omen, ...]
    words: tuple[Word, ...]
    doings: dict[int, tuple[Phrase, ...]]  # by day
    earned: dict[str, int]  # pebbles by their source
    feelings: dict[str, int]  # of each council creature toward them
    renown: Renown
    calms: tuple[Calm, ...] = ()
    schemes: dict[int, Phrase] = field(default_factory=dict)  # by day
    takings: dict[PatronId, int] = field(default_factory=dict)  # pebbles had from each rival
    kicked: bool = False


@dataclass(frozen=True, slots=True)
class Finale(Event):
    seed: int
    cut_short: bool
    reveals: tuple[Reveal, ...]  # the richest first
    market: Market
    departed: tuple[Reveal, ...] = ()  # those who left before the end, and so have no rank

    @property
    def everyone(self) -> tuple[Reveal, ...]:
        return self.reveals + self.departed


@dataclass(frozen=True, slots=True)
class Dawn(Event):
    """Each morning, and on joining."""

    ledger: Ledger


@dataclass(frozen=True, slots=True)
class Joined(Dawn):
    """The first letter is the receipt too, for those whose DMs are closed."""


@dataclass(frozen=True, slots=True)
class LastWord(Event):
    """The news of a chapter's last dusk, which no dawn follows."""

    notices: tuple[Notice, ...]
    rank: int
    worth: int


@dataclass(frozen=True, slots=True)
class Left(Event):
    pass


@dataclass(frozen=True, slots=True)
class Readied(Event):
    waiting_for: tuple[PatronId, ...]
