"""What goes into the store and comes out of it.

Deadlines are in *uptime*: the seconds for which a bot has run on this database. It stands still
while the bot is down and ignores the wall clock, so neither can cost a forest part of its day.
Where people were promised an hour, the deadline is reset to it whenever the two part.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from engine.core.record import Record
from engine.core.world import Command, Event, PatronId
from engine.store.settings import Settings


class Moment(NamedTuple):
    world: str
    chapter: int
    day: int


class Pause(StrEnum):
    ADMIN = "admin"
    FAULT = "fault"
    CHANNEL_LOST = "channel_lost"
    REMOVED = "removed"


class AnnouncementKind(StrEnum):
    PAUSED = "paused"
    RESUMED = "resumed"
    ADVANCED = "advanced"
    ENDED = "ended"
    SETTINGS = "settings"
    APPOINTED = "appointed"  # a lobby is begun, or the time that it was set for has come
    LAST_CALL = "last call"  # to one Patron


@dataclass(frozen=True, slots=True)
class Announcement(Event):
    """An event that belongs to no world: an admin acted, or the clock has something to say."""

    kind: AnnouncementKind
    by: PatronId | None = None
    pause: Pause | None = None  # why, when paused
    changes: tuple[tuple[str, str | None], ...] = ()  # each changed setting, with its new value
    role: str | None = None  # to be pinged


@dataclass(frozen=True, slots=True)
class Lobby:
    """A first day that has no clock until it is begun."""

    opener: PatronId
    role: str | None = None  # to be pinged
    begins_at: float | None = None  # in Unix time


@dataclass(frozen=True, slots=True)
class Roll:
    """Who is at the table today, as anyone may see."""

    seated: tuple[PatronId, ...] = ()
    awaited: tuple[PatronId, ...] = ()
    lobby: Lobby | None = None
    seconds: float = 0.0  # of a full day
    hour: float | None = None  # in Unix time, if dusk keeps one whoever is ready


@dataclass(frozen=True, slots=True)
class Clock:
    """The day in progress."""

    moment: Moment
    seconds: float  # the day's full length
    deadline: float  # in uptime. A lobby then begins, or is given up
    grace: float = 0.0  # how much of the deadline makes up for late letters
    dusk: bool = False  # last call is over
    pause: Pause | None = None
    paused_at: float = 0.0
    moves: dict[PatronId, int] = field(default_factory=dict)  # how many each has made today
    roll: Roll = Roll()
    sooner: float | None = None  # a deadline that holds while nobody has anything left to do
    earliest: float = 0.0  # before which nobody's finishing ends it
    warning: float = 0.0  # how long before the deadline those who are awaited are still to be told
    hurried_by: PatronId | None = None

    @property
    def due(self) -> float:
        return self.deadline if self.sooner is None else min(self.deadline, self.sooner)

    @property
    def appointment(self) -> float | None:
        """The Unix time that the deadline stands for, if the wall clock rules it."""
        return self.roll.lobby.begins_at if self.roll.lobby else self.roll.hour

    def left(self, uptime: float) -> float:
        return max(0.0, self.due - (self.paused_at if self.pause else uptime))


@dataclass(frozen=True, slots=True)
class ForestRow:
    id: str
    settings: Settings
    clock: Clock | None = None  # None between games
    latest: Moment | None = None  # the day in progress, or else the last one played
    channel_lost: bool = False
    removed_at: float | None = None  # Unix time
    # Accounts that may take no seat, each as a mark that names nobody.
    forgotten: tuple[str, ...] = ()  # they had one in the game that is on
    kicked: tuple[str, ...] = ()  # until the next chapter opens


@dataclass(frozen=True, slots=True)
class Saved:
    """One world's state, as JSON."""

    moment: Moment  # its latest day; chapter 0 before its first game
    data: bytes


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the command log."""

    moment: Moment
    command: Command
    receipt: Event | None = None
    key: str | None = None


@dataclass(frozen=True, slots=True)
class Posted:
    """An event on its way to the outbox and, if public, the chronicle."""

    event: Event
    moment: Moment  # the day on which it happened
    read_on: Moment  # the day in progress afterwards: a dusk's letters are read the next morning
    at_dawn: bool = False


@dataclass(frozen=True, slots=True)
class Filed:
    """Where a post was put."""

    forest: str
    audience: str
    letter: int  # its id in the outbox
    told: int | None  # and in the chronicle, if it is public


@dataclass(frozen=True, slots=True)
class Changeset:
    """All that one transaction does to a forest."""

    forest: ForestRow
    uptime: float
    now: float  # Unix time
    state: Saved | None = None
    snapshot: Saved | None = None  # the state just before the Open among `entries`
    entries: Sequence[Entry] = ()
    records: Sequence[Record] = ()
    posts: Sequence[Posted] = ()


@dataclass(frozen=True, slots=True)
class Chapter:
    world: str
    chapter: int
    days: int  # so far
    over: bool


@dataclass(frozen=True, slots=True)
class Told:
    """One public event in a forest's chronicle."""

    id: int  # counts from 1 in each forest, with no gaps
    moment: Moment
    event: Event
    line: str = ""  # the narrator's
    mind: str = ""


@dataclass(frozen=True, slots=True)
class Glance:
    """Enough of a forest to tell whether anything public has changed."""

    forest: ForestRow
    told: int  # the id of the newest public event, or 0
    narrated: int  # how many of the newest few have the narrator's line, which comes late
    names: Mapping[PatronId, str]


@dataclass(frozen=True, slots=True)
class Census:
    """The whole database, in numbers."""

    playing: int  # forests
    between: int
    paused: Mapping[Pause, int]
    letters_waiting: int
    letters_set_aside: int
    size: int  # bytes
    uptime: float  # as of the last write
    next_dusk: float | None  # the earliest deadline


@dataclass(frozen=True, slots=True)
class Queued:
    """The letter at the head of one destination's queue, addressed as things stand now."""

    id: int
    nonce: str
    post: Posted
    queued_at: float  # in uptime
    line: str
    mind: str
    forest: ForestRow
    address: str  # the channel, or the member's user id
    names: Mapping[PatronId, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Pinned:
    """The post that opened a day. It is kept up to date until that day is over."""

    told: Told
    read_on: Moment
    address: str
    message: str
