"""What a Patron can do. Nothing here holds a player's own text."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from engine.core.world import Move, PatronId
from engine.wood.goods import Direction, Good

THE_MAGISTRATE = "magistrate"


@dataclass(frozen=True, slots=True)
class Join(Move):
    pass


@dataclass(frozen=True, slots=True)
class Ready(Move):
    unheard = True


@dataclass(frozen=True, slots=True)
class Trade(Move):
    """A sealed order: long for a rise, short for a fall. It replaces today's on that good."""

    unheard = True
    good: Good
    direction: Direction
    amount: int


@dataclass(frozen=True, slots=True)
class Close(Move):
    unheard = True
    good: Good


@dataclass(frozen=True, slots=True)
class WithdrawOrder(Move):
    unheard = True
    good: Good


@dataclass(frozen=True, slots=True)
class Whisper(Move):
    creature: str
    good: Good
    direction: Direction
    kind: Literal["whisper"] = "whisper"


@dataclass(frozen=True, slots=True)
class Tip(Move):
    rival: PatronId
    good: Good
    direction: Direction
    kind: Literal["tip"] = "tip"


@dataclass(frozen=True, slots=True)
class Lend(Move):
    creature: str
    amount: int
    rate: int  # tenths of a per cent, a day
    days: int
    kind: Literal["lend"] = "lend"


@dataclass(frozen=True, slots=True)
class Haggle(Move):
    """A forward deal, in which the Patron gains if `good` goes `direction` from `price`."""

    creature: str
    good: Good
    direction: Direction
    amount: int
    price: int
    kind: Literal["haggle"] = "haggle"


class Purpose(StrEnum):
    FAVOUR = "favour"
    NAME = "name"
    SILENCE = "silence"


@dataclass(frozen=True, slots=True)
class Bribe(Move):
    creature: str  # or THE_MAGISTRATE, who has only her favour to sell
    amount: int
    purpose: Purpose = Purpose.FAVOUR
    kind: Literal["bribe"] = "bribe"


@dataclass(frozen=True, slots=True)
class Bend(Move):
    """Hoard a good to make it rise tonight, or dump it to make it fall."""

    good: Good
    direction: Direction
    kind: Literal["bend"] = "bend"


@dataclass(frozen=True, slots=True)
class Ally(Move):
    first: str
    second: str
    sunder: bool = False  # break their pact instead
    kind: Literal["ally"] = "ally"


@dataclass(frozen=True, slots=True)
class Denounce(Move):
    """Claim that a rival is placed for the next legend on `good`."""

    rival: PatronId
    good: Good
    kind: Literal["denounce"] = "denounce"


Offer = Lend | Haggle
Scheme = Whisper | Tip | Lend | Haggle | Bribe | Bend | Ally | Denounce
StoredScheme = Annotated[Scheme, Field(discriminator="kind")]


@dataclass(frozen=True, slots=True)
class TakeCounter(Move):
    """Agree to the terms with which a creature countered today's plan of this number."""

    number: int


@dataclass(frozen=True, slots=True)
class WithdrawScheme(Move):
    """Call off today's plan of this number. That is also how a counter is declined."""

    number: int


@dataclass(frozen=True, slots=True)
class Plead(Move):
    confess: bool


@dataclass(frozen=True, slots=True)
class Testify(Move):
    suspect: PatronId
