"""How a forest's clock moves. These are pure: the time is handed in."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from engine.core.world import PatronId, Turn
from engine.store.rows import Clock, ForestRow, Lobby, Moment, Pause, Roll
from engine.store.settings import DAY, Settings

ON_TIME = 2.0  # a letter that takes no longer than this is not late

_HOUR = 3600
_SLOW = 600  # a day this long has a last call
_AFTERTHOUGHT = (
    45,
    300,
)  # the least and most seconds for a bet or a scheme, once all have finished


class Now(NamedTuple):
    uptime: float
    wall: float


def next_hour(hour: time, zone: str, after: float) -> float:
    """When the clocks there next show it. It goes by dates, since not all days have 24 hours."""
    today = datetime.fromtimestamp(after, place := ZoneInfo(zone)).date()
    hours = (datetime.combine(today + timedelta(n), hour, place).timestamp() for n in count())
    return next(it for it in hours if it > after)


def after(
    clock: Clock | None, world: str, turn: Turn | None, settings: Settings, now: Now
) -> Clock | None:
    """The clock once the rules have reached `turn`."""
    if turn is None:
        return None
    moment = Moment(world, turn.chapter, turn.day)
    if clock is None or clock.moment != moment:
        pause = clock.pause if clock else None
        clock = Clock(moment, turn.seconds, 0, pause=pause, paused_at=now.uptime)
        clock = _wound(clock, settings, now)
    clock = replace(
        clock,
        roll=replace(clock.roll, seated=turn.seated, awaited=turn.awaited, seconds=turn.seconds),
    )
    if clock.appointment or clock.dusk or not clock.left(now.uptime):
        return clock
    if clock.roll.lobby:
        return _left_open(clock, now)
    stands_at, (least, most) = _stands_at(clock, now.uptime), _AFTERTHOUGHT
    if turn.ready and stands_at >= clock.earliest:
        return run_out(clock, now.uptime)
    # It is set once, or the day's post would show each secret move.
    soon = clock.sooner or stands_at + min(most, max(least, clock.seconds / 10))
    return replace(clock, sooner=max(soon, clock.earliest) if turn.idle else None)


def _wound(clock: Clock, settings: Settings, now: Now) -> Clock:
    """With a whole day before it. A world whose days are not of the forest's length has no hour."""
    hour = None
    if settings.dusk_at and settings.time_zone and clock.seconds == settings.seconds:
        hour = next_hour(settings.dusk_at, settings.time_zone, now.wall + _HOUR)
    left = hour - now.wall if hour else clock.seconds
    return replace(
        clock,
        deadline=_stands_at(clock, now.uptime) + left,
        roll=replace(clock.roll, lobby=None, hour=hour),
        warning=min(_HOUR, left / 5) if left >= _SLOW else 0,
    )


def in_a_lobby(moment: Moment, lobby: Lobby, settings: Settings, now: Now) -> Clock:
    clock = Clock(moment, settings.seconds, 0, roll=Roll(lobby=lobby))
    if lobby.begins_at:
        return replace(clock, deadline=now.uptime + lobby.begins_at - now.wall)
    return _left_open(clock, now)


def _left_open(clock: Clock, now: Now) -> Clock:
    """A lobby is given up when nothing has happened in it for four days' length, within reason."""
    patience = min(3 * DAY, max(_HOUR, 4 * clock.seconds))
    return replace(clock, deadline=_stands_at(clock, now.uptime) + patience)


def unappointed(clock: Clock, lobby: Lobby, now: Now) -> Clock:
    """Nobody came at the time, so it waits to be begun by hand."""
    roll = replace(clock.roll, lobby=replace(lobby, begins_at=None))
    return _left_open(replace(clock, roll=roll), now)


def begun(clock: Clock, settings: Settings, now: Now) -> Clock:
    return _wound(replace(clock, seconds=settings.seconds), settings, now)


def begun_on_time(clock: Clock, settings: Settings, now: Now) -> Clock:
    """Those who are pinged must have time to come, though all who came early have finished."""
    return replace(begun(clock, settings, now), earliest=now.uptime + _AFTERTHOUGHT[1])


def kept_to_its_hour(clock: Clock, settings: Settings, now: Now) -> Clock:
    """After the bot was down, the game was paused or the machine's clock was set.

    A dusk whose hour went by meanwhile falls soon, unless that would cost most of a day.
    """
    if not (appointment := clock.appointment):
        return clock
    if appointment < now.wall and not clock.roll.lobby:
        if (left := clock.left(now.uptime)) > clock.seconds / 2:
            return begun(clock, settings, now)
        appointment = now.wall + min(left, _AFTERTHOUGHT[1])
        clock = replace(clock, roll=replace(clock.roll, hour=appointment))
    return replace(clock, deadline=now.uptime + appointment - now.wall)


def run_out(clock: Clock, now: float, by: PatronId | None = None) -> Clock:
    return replace(
        clock,
        deadline=min(clock.deadline, _stands_at(clock, now)),
        roll=replace(clock.roll, lobby=None, hour=None),
        warning=0,
        hurried_by=by,
    )


def _stands_at(clock: Clock, now: float) -> float:
    return clock.paused_at if clock.pause else now


def paused(clock: Clock, why: Pause, now: float) -> Clock:
    return replace(clock, pause=why, paused_at=_stands_at(clock, now))


def resumed(clock: Clock, settings: Settings, now: Now) -> Clock:
    lost = now.uptime - clock.paused_at
    deadline = max(now.uptime, clock.deadline + lost)
    sooner = clock.sooner and clock.sooner + lost
    going = replace(clock, pause=None, deadline=deadline, sooner=sooner)
    return kept_to_its_hour(going, settings, now)


def lengthened(row: ForestRow, day: Moment, dawn: float, now: float) -> ForestRow:
    """Give back the time since `dawn`, up to the length of the day."""
    if not (clock := row.clock) or clock.moment != day or clock.roll.lobby or clock.roll.hour:
        return row
    extra = min(now - dawn, clock.seconds) - clock.grace
    if extra <= ON_TIME or clock.dusk or clock.pause or not clock.left(now):
        return row
    longer = replace(clock, deadline=clock.deadline + extra, grace=clock.grace + extra)
    return replace(row, clock=longer)
