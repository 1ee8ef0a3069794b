"""What a forest's admins may choose."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import time
from enum import StrEnum
from typing import Any

from engine.core.world import Refusal

MOST_PATRONS = 12
DAY = 86_400
SHORTEST_DAY, LONGEST_DAY = 30, 7 * DAY  # seconds


class Pace(StrEnum):
    LIVE = "live"
    CASUAL = "casual"
    SLOW = "slow"

    @property
    def seconds(self) -> float:
        return {Pace.LIVE: 180.0, Pace.CASUAL: 900.0, Pace.SLOW: 43_200.0}[self]


class Wording(StrEnum):
    """Which words Patrons may use."""

    OWN = "own"
    READY_MADE = "ready-made"


class Openers(StrEnum):
    """Who may open a table. Whoever played the last may always open its rematch."""

    ADMINS = "admins"
    ANYONE = "anyone"


def new_key() -> str:
    """An observatory key that nobody can guess."""
    return secrets.token_urlsafe(18)


@dataclass(frozen=True, slots=True)
class Settings:
    """A new pace holds from the next dawn; days, table and house from the next game."""

    channel: str | None = None
    pace: Pace = Pace.LIVE
    day_length: int | None = None  # in seconds, in place of the pace's
    dusk_at: time | None = None  # one dusk a day, in place of either
    time_zone: str | None = None  # by its IANA name
    days: int | None = None  # None leaves it to the world, which also knows the limits
    table: int = MOST_PATRONS
    house: int = 4
    words: Wording = Wording.OWN
    openers: Openers = Openers.ADMINS
    join_role: str | None = None
    master_role: str | None = None
    observatory_key: str | None = field(default=None, repr=False)  # None shuts the observatory

    def __post_init__(self) -> None:
        if not 1 <= self.table <= MOST_PATRONS:
            raise Refusal(f"A table seats 1 to {MOST_PATRONS} Patrons, not {self.table}.")
        if not 0 <= self.house <= MOST_PATRONS:
            raise Refusal(f"The house fills 0 to {MOST_PATRONS} seats, not {self.house}.")
        if self.day_length is not None and not SHORTEST_DAY <= self.day_length <= LONGEST_DAY:
            raise Refusal(f"A day lasts from {SHORTEST_DAY} seconds to {LONGEST_DAY // DAY} days.")
        if self.dusk_at and not self.time_zone:
            raise Refusal("An hour needs a place. Give `time_zone` too, such as Europe/London.")

    @property
    def seconds(self) -> float:
        """Of a full day."""
        return DAY if self.dusk_at else self.day_length or self.pace.seconds

    def changed(self, **changes: Any) -> "Settings":
        """There are three ways to time a day, and choosing one gives up the others."""
        ways = [it for it in ("pace", "day_length", "dusk_at") if changes.get(it)]
        if len(ways) > 1:
            raise Refusal(f"Give either `{ways[0]}` or `{ways[1]}`. Each says when dusk falls.")
        cleared: dict[str, Any] = {"day_length": None, "dusk_at": None} if ways else {}
        return replace(self, **cleared | changes)
