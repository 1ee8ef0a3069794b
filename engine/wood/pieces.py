"""The game's small immutable pieces. The state holds them, and views may share them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from engine.core.world import PatronId
from engine.wood.commands import StoredScheme
from engine.wood.goods import Direction, Good

_FINE = 1000  # a position's units are kept in thousandths


class Phase(StrEnum):
    BETWEEN = "between"
    TRADING = "trading"
    COURT = "court"


@dataclass(frozen=True, slots=True)
class Legend:
    day: int
    good: Good
    direction: Direction
    size: int  # per cent: the price is multiplied by it, or divided
    title: str
    tale: str
    after: str  # the real episode that it retells


@dataclass(frozen=True, slots=True)
class Omen:
    given: int  # the dawn on which its Patron learns of it
    day: int  # the dusk at which it comes true
    good: Good
    direction: Direction


@dataclass(frozen=True, slots=True)
class Order:
    good: Good
    direction: Direction | None  # None closes the position
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Position:
    good: Good
    direction: Direction
    stake: int
    units: int
    opened: int  # the last day on which it grew
    gain: int = 0  # so far; a Patron's is paid into the purse at each dusk

    @classmethod
    def at(cls, price: int, good: Good, direction: Direction, stake: int, day: int) -> Self:
        # Rounding goes against the trader: a long gets fewer units, and a short owes more.
        units = direction.sign * (direction.sign * stake * _FINE // price)
        return cls(good, direction, stake, units, day)

    @property
    def entry(self) -> int:
        return round(self.stake * _FINE / max(1, self.units))

    def gain_at(self, price: int) -> int:
        return self.direction.sign * (self.units * price - self.stake * _FINE) // _FINE


class Stage(StrEnum):
    SEALED = "sealed"  # it will be carried out at dusk
    COUNTERED = "countered"  # the plan holds the creature's terms, and lapses unless taken
    SPENT = "spent"  # sent already, refused or declined: it only counts against today's schemes


@dataclass(frozen=True, slots=True)
class Plan:
    """One of today's schemes."""

    number: int
    scheme: StoredScheme
    stage: Stage
    held: int  # pebbles set aside for it

    def called_off(self) -> "Plan":
        return Plan(self.number, self.scheme, Stage.SPENT, 0)


@dataclass(frozen=True, slots=True)
class Doings:
    """What a Patron had sealed when one dusk fell. It is kept for the finale."""

    orders: tuple[Order, ...]
    schemes: tuple[StoredScheme, ...]


@dataclass(frozen=True, slots=True)
class Rumour:
    """A whisper or a tip, as its teller's ledger keeps it."""

    day: int
    hearer: str  # a creature, or a rival Patron
    to_rival: bool
    good: Good
    direction: Direction
    true: bool | None = None  # the truth flag, which is not even worked out until it comes due
    staked: int = 0  # what the hearer put on it
    gain: int = 0  # and what that made or lost them


@dataclass(frozen=True, slots=True)
class Loan:
    creature: str
    amount: int
    owed: int
    due: int


@dataclass(frozen=True, slots=True)
class Deal:
    creature: str
    position: Position  # the Patron's side


@dataclass(frozen=True, slots=True)
class Claim:
    """A denunciation that waits for its legend."""

    day: int
    rival: PatronId
    good: Good


@dataclass(frozen=True, slots=True)
class Wager:
    """A creature's stake on a whisper."""

    position: Position
    margin: int  # none for its own stock held back, whose gain is on paper alone
    tellers: tuple[PatronId, ...]  # those whose word it follows


@dataclass(frozen=True, slots=True)
class Pact:
    allies: tuple[str, str]
    broker: PatronId


class Offence(StrEnum):
    WIN = "win"  # a large gain on a legend, soon after opening a position
    DEAL = "deal"  # the same, out of a creature's pocket
    WINDFALL = "windfall"  # a share of what a creature made on a whisper
    BEND = "bend"
    DENOUNCED = "denounced"
    BRIBE = "bribe"
    FALSE_WITNESS = "false witness"


@dataclass(frozen=True, slots=True)
class Evidence:
    day: int
    offence: Offence
    good: Good | None = None
    gain: int = 0


@dataclass(frozen=True, slots=True)
class Case:
    """An open investigation. All of it is public."""

    suspect: PatronId
    day: int  # the day for pleas and testimony; the verdict comes at its dusk
    evidence: tuple[Evidence, ...]
    witnesses: tuple[str, ...]  # the creatures who will talk
    fine: int
    confession: int  # the smaller, certain fine
    odds: int  # of conviction, before testimony and bribes


@dataclass(frozen=True, slots=True)
class Job:
    title: str
    tool: str
    pay: int
    difficulty: int
    good: Good | None = None  # the harvest that hangs on it
    mishap: bool = False  # left undone, it halves that harvest; else, done, it adds half


class Aim(StrEnum):
    SAVE = "save"
    RICHES = "riches"
    MASTERY = "mastery"


@dataclass(frozen=True, slots=True)
class Goal:
    aim: Aim
    thing: str = ""
    cost: int = 0

    def __str__(self) -> str:
        if self.aim is Aim.SAVE:
            return f"save {self.cost} for {self.thing}"
        return "grow rich" if self.aim is Aim.RICHES else "master a craft"


class Trust(StrEnum):
    HOSTILE = "hostile"
    WARY = "wary"
    NEUTRAL = "neutral"
    TRUSTING = "trusting"


@dataclass(frozen=True, slots=True)
class Note:
    """Why a creature's feeling moved. Notes never go into a prompt."""

    chapter: int
    day: int
    change: int
    why: str  # in its own words: "you shorted my crop"


@dataclass(frozen=True, slots=True)
class Renown:
    """A Patron's public record, over all chapters."""

    chapters: int = 0
    wins: int = 0
    best: int = 0
    tips: int = 0  # to rivals, that have come due
    true_tips: int = 0
    titles: tuple[str, ...] = ()
    last_chapter: int = 0


class What(StrEnum):
    """What a Notice tells, and which of its fields are filled besides `pebbles`."""

    FILLED = "filled"  # good, direction, figure: the price. The pebbles are the fee
    MARKED = "marked"  # good, direction, figure: the price. The day's gain on an open position
    CLOSED = "closed"  # good, direction, figure: the position's gain over its whole life
    CALLED = "called"  # the same, by a margin call
    WHISPER_TAKEN = "whisper taken"  # who, good, direction, figure: the stake
    WHISPER_IGNORED = "whisper ignored"  # who, good, direction
    WHISPER_TRUE = "whisper true"  # who, good, direction, figure: the creature's gain
    WHISPER_FALSE = "whisper false"  # the same
    TIP_TRUE = "tip true"  # who: the rival; good, direction
    TIP_FALSE = "tip false"  # the same
    TIP_PAID = "tip paid"  # who: the tipster who took a share; good
    LENT = "lent"  # who, figure: the amount
    REPAID = "repaid"  # who, figure: the sum paid
    DEFAULTED = "defaulted"  # who, figure: what was seized
    DEAL_STRUCK = "deal struck"  # who, good, direction, figure: the price
    DEAL_SETTLED = "deal settled"  # who, good, direction, figure: the price
    OUTBID = "outbid"  # who. There is one more scheme today in return
    FAVOUR_BOUGHT = "favour bought"  # who
    SILENCE_BOUGHT = "silence bought"  # who
    NAME_BOUGHT = "name bought"  # who; rival, good, direction unless nobody else had whispered
    BRIBE_BETRAYED = "bribe betrayed"  # who (it may be the magistrate), figure: the heat
    MAGISTRATE_BRIBED = "magistrate bribed"
    BENT = "bent"  # good, direction, figure: the bent price
    PACT_MADE = "pact made"  # who, other
    PACT_BROKEN = "pact broken"  # who, other
    PACT_FAILED = "pact failed"  # who, other
    PACT_OFFENDED = "pact offended"  # who, other: they are rivals, and both took it ill
    BROKERAGE = "brokerage"  # who, other
    CLAIM_RIGHT = "claim right"  # who: the rival; good
    CLAIM_WRONG = "claim wrong"  # the same
    DENOUNCED = "denounced"  # who: the accuser; good
    FINED = "fined"
    WITNESS_PAID = "witness paid"  # who: the suspect
    WITNESS_SHAMED = "witness shamed"  # who: the suspect; figure: the heat
    GOSSIP = "gossip"  # who: the creature; good, direction: what someone whispered to it


@dataclass(frozen=True, slots=True)
class Notice:
    """One line of a Patron's morning news. A day's `pebbles` add up to the change in worth."""

    what: What
    pebbles: int = 0
    who: str = ""
    good: Good | None = None
    direction: Direction | None = None
    figure: int = 0
    other: str = ""
    rival: PatronId = ""
