"""What the court keeps."""

from dataclasses import dataclass
from enum import StrEnum

from engine.core.words import Line
from engine.core.world import PatronId
from engine.wood.trade.goods import Good

THE_MAGISTRATE = "magistrate"


class Offence(StrEnum):
    WIN = "win"  # a bet that came good
    RUMOUR = "rumour"  # that came true
    CRONY = "crony"  # one rival keeps backing their lies
    DENOUNCED = "denounced"
    BRIBE = "bribe"
    FALSE_WITNESS = "false witness"
    # No longer offences, but the court's old records name them.
    DEAL = "deal"
    BEND = "bend"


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
    fine: int
    confession: int  # the smaller, certain fine


@dataclass(frozen=True, slots=True)
class Plea:
    confess: bool
    defence: Line


class Reason(StrEnum):
    """The chief cause of a juror's vote, as far as the court is told."""

    CHARGES = "charges"  # nothing outweighed them
    GRUDGE = "grudge"
    DEFENCE = "defence"  # without which it would have voted guilty
    WITNESSES = "witnesses"
    FELLOWS = "fellows"  # it went with other jurors
    FRIENDSHIP = "friendship"  # a liking, a debt, a pact or a bribe. Nobody is told which


@dataclass(frozen=True, slots=True)
class Vote:
    juror: str
    guilty: bool
    reason: Reason
