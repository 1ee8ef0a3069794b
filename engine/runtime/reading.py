"""What anyone may read of a forest. These work on a read-only store too."""

from dataclasses import dataclass

from engine.core.record import Why, unseal
from engine.store import Moment, Pause, Reader, Roll, Settings
from engine.store.rows import Census, ForestRow


@dataclass(frozen=True, slots=True)
class Status:
    settings: Settings
    moment: Moment | None  # the day in progress, or None between games
    latest: Moment | None  # that, or else the last day played
    seconds_left: float
    deadline: float | None  # Unix time; None while paused, in a lobby or between games
    dusk: bool  # it is falling now
    pause: Pause | None
    channel_lost: bool
    waiting: int  # letters still to be delivered
    set_aside: int  # letters that never can be
    roll: Roll | None = None


@dataclass(frozen=True, slots=True)
class Vitals:
    """How a whole runtime is faring."""

    census: Census
    in_memory: int  # forests
    overdue: float  # seconds by which the latest dusk is late
    unsaved: float  # seconds since the store took a write; the heartbeat is one


def wall_deadline(row: ForestRow, uptime: float, now: float) -> float | None:
    if not (clock := row.clock) or clock.pause or clock.roll.lobby:
        return None
    return clock.roll.hour or now + clock.left(uptime)


async def read_whys(
    store: Reader,
    forest: str,
    world: str,
    chapter: int,
    *,
    day: int | None = None,
    creature: str | None = None,
    kind: str | None = None,
    prompts: bool = True,
) -> list[Why]:
    """The unsealed parts of a chapter's decisions, in order."""
    # In this order, a game that opens or moves on meanwhile is sealed too far, never too little.
    if not await store.played(forest, world, chapter) or not (row := await store.forest(forest)):
        return []
    today = row.clock.moment.day if row.clock and row.clock.moment[:2] == (world, chapter) else None
    records = await store.records(
        forest, world, chapter, day=day, creature=creature, kind=kind, prompts=prompts and not today
    )
    return [why for record in records if (why := unseal(record, today))]
