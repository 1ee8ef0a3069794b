"""Whispering, swearing and answering, and their receipts."""

from dataclasses import dataclass

from engine.core.words import Line
from engine.core.world import Event, Move
from engine.wood.creatures.pieces import Remark
from engine.wood.phrases import Phrase
from engine.wood.rumours.pieces import Pitched, Rumour
from engine.wood.trade.goods import Direction, Good
from engine.wood.trade.messages import Trade
from engine.wood.trade.pieces import Order


@dataclass(frozen=True, slots=True)
class Whisper(Move):
    """Tell a councillor what tomorrow's legend will do. It answers at once."""

    creature: str
    good: Good
    direction: Direction
    pitch: Line = ""  # their own, or one of the day's three. With none, the likeliest is taken
    aside: str = ""  # only the house has them
    bet: Trade | None = None  # sealed with it. One that is to be cashed out needs it believed


@dataclass(frozen=True, slots=True)
class Swear(Move):
    """Double the stakes on today's whisper, if it is spread."""

    sworn: bool = True


@dataclass(frozen=True, slots=True)
class WithdrawWhisper(Move):
    pass


@dataclass(frozen=True, slots=True)
class Stake(Move):
    """Back or call tonight's rumour on a good, or with None do neither after all."""

    good: Good
    backs: bool | None


@dataclass(frozen=True, slots=True)
class WhisperHeard(Event):
    whisper: Pitched
    remark: Remark
    reasons: tuple[str, ...]  # what rule added to the words
    foretold: bool | None
    may_swear: bool
    may_bet: bool
    may_scheme: bool
    bought: int = 0  # points of belief that a bribe, sealed already, will add
    bet: Order | None = None  # that was sealed with it
    bet_dropped: bool = False
    grudge: Phrase | None = None  # what it says in place of `remark`, to one who burned it


@dataclass(frozen=True, slots=True)
class WhisperChanged(Event):
    whisper: Pitched
    stake: int  # tomorrow's, before any oath


@dataclass(frozen=True, slots=True)
class Staked(Event):
    rumour: Rumour
    backs: bool | None
    foretold: bool | None
    unanswered: tuple[Rumour, ...]
