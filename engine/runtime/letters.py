"""What a front is handed to deliver, and how it may fail."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace

from engine.core.world import EVERYONE, Event, PatronId
from engine.runtime.clock import Now
from engine.runtime.reading import wall_deadline
from engine.store import Moment, Roll
from engine.store.rows import ForestRow


@dataclass(frozen=True, slots=True)
class Letter:
    id: str  # 20 characters, the same on every try: fit for a nonce
    forest: str
    moment: Moment  # the day that its buttons are meant for; after a dusk, the new one
    event: Event
    destination: str  # the channel if `public`, or else a user id
    names: Mapping[PatronId, str]  # house Patrons and forgotten users have none
    deadline: float | None  # that day's end in Unix time; None if it is over or paused
    line: str = ""  # the narrator's, if it has come
    mind: str = ""  # who wrote the line
    failures: int = 0  # earlier tries, since the runtime started
    awaited: bool = False  # a dawn's letter is due to its reader, which is no secret
    roll: Roll | None = None  # None once that day is over
    message: str = ""  # for a revision: what `deliver` gave

    @property
    def public(self) -> bool:
        return self.event.audience == EVERYONE


class Undeliverable(Exception):
    """Raised by `deliver`: this letter can never arrive. Any other error means try again."""


class ChannelLost(Undeliverable):
    """The channel is gone or shut. The game pauses, and its posts wait for a new one."""


class Stale(Exception):
    """Raised by `deliver`, with nothing sent: it was held up, and the deadline may have moved."""


# Of a post that can be revised, it gives whatever will find it again.
Deliver = Callable[[Letter], Awaitable[str | None]]


def up_to_date(letter: Letter, row: ForestRow, now: Now) -> Letter:
    """With its day's deadline and roll as they stand."""
    if not row.clock or row.clock.moment != letter.moment:
        return replace(letter, deadline=None, roll=None)
    return replace(letter, deadline=wall_deadline(row, *now), roll=row.clock.roll)
