"""What the whole wood hears of its creatures."""

from dataclasses import dataclass
from enum import StrEnum

from engine.wood.trade.goods import Good


class Happening(StrEnum):
    """What a piece of News tells, and which of its fields are filled besides `creature`."""

    BANISHED = "banished"  # good
    DEFAULTED = "defaulted"  # it stays, as one of the last of the council
    CALLED = "called"  # good, figure: the loss. A margin call
    COVERED = "covered"  # other: the ally who paid; figure
    PACT_MADE = "pact made"  # other
    PACT_BROKEN = "pact broken"  # other
    WON = "won"  # good, figure: what its wager made. This and the next are only in old chapters
    LOST = "lost"  # good, figure: what its wager lost
    MISHAP = "mishap"  # good, text: the job that nobody did. The harvest was halved
    BUMPER = "bumper"  # good, text: the job that it did. The harvest grew by half
    LEVELLED = "levelled"  # text: the skill; figure: the new level
    KEEPSAKE = "keepsake"  # text: what it had saved for; figure: the cost


@dataclass(frozen=True, slots=True)
class News:
    happening: Happening
    creature: str
    good: Good | None = None
    other: str = ""
    figure: int = 0
    text: str = ""
