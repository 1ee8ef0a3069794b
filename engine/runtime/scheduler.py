"""Finds the days that are ending, and keeps house."""

import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress

from engine.core.errors import report
from engine.runtime.clock import ON_TIME
from engine.runtime.committer import THINK_FROM, Committer
from engine.store import Unreadable
from engine.store.packs import Place
from engine.store.settings import DAY
from engine.tasks import Tasks

_TICK = 0.25
_HEARTBEAT = 5.0  # a crash gives each day at most this much too long
_PACK_AFTER = 60.0  # by when its last line is narrated, and no interaction will come again
_TIDY = 3600.0
_LAST_LOOK = 20.0  # before a dusk: time enough to lengthen hundreds of days, one by one


class Scheduler:
    def __init__(self, committer: Committer) -> None:
        self._committer = committer
        self._store, self._uptime = committer.store, committer.uptime
        self._finished: set[Place] = set()  # at the last look

    def start(self, tasks: Tasks) -> None:
        for seconds, job, doing in (
            (_HEARTBEAT, self._look_at_long_days, "Keeping appointments"),
            (_TICK, self._tick, "Reading the clocks"),
            (_HEARTBEAT, self._beat, "The heartbeat"),
            (_HEARTBEAT, self._wait_for_dawns, "Waiting for late posts"),
            (_PACK_AFTER, self._pack, "Packing finished games"),
            (_TIDY, self._tidy, "Housekeeping"),
        ):
            tasks.spawn(self._every(seconds, job, doing), doing)

    async def _every(self, seconds: float, job: Callable[[], Awaitable[None]], doing: str) -> None:
        while True:
            again = self._uptime.now() + seconds
            try:
                await job()
            except Exception as error:  # noqa: BLE001
                report(doing, error)
                again += _HEARTBEAT
            await self._uptime.sleep_until(again)

    async def _tick(self) -> None:
        for forest_id in await self._store.due(self._uptime.now()):
            self._committer.begin_dusk(self._committer.cache.get(forest_id))

    async def _beat(self) -> None:
        now = self._uptime.now()
        for forest_id in await self._store.due(now + THINK_FROM):
            if not (forest := self._committer.cache.get(forest_id)).thinking:
                self._committer.rethink(forest)
        self._committer.cache.release_idle(now - self._committer.limits.idle)
        await self._store.beat(now)

    async def _wait_for_dawns(self) -> None:
        """A day grows when its dawn's late post arrives. It must not end for want of that."""
        for forest_id, day, dawn in await self._store.dawns_undelivered(
            self._uptime.now() + _LAST_LOOK
        ):
            with suppress(Unreadable):  # its own dusk will say so
                await self._committer.lengthen(forest_id, day, dawn)

    async def _look_at_long_days(self) -> None:
        for forest_id in await self._store.needing_a_look(*self._uptime.both(), ON_TIME):
            with suppress(Unreadable):
                await self._committer.keep_time(forest_id)

    async def _pack(self) -> None:
        earlier, self._finished = self._finished, set(await self._store.unpacked())
        for place in earlier & self._finished:
            await self._committer.give_way()
            try:
                await self._store.pack(place)
            except sqlite3.Error as error:  # one game's damage must not keep the rest in rows
                report("Packing a game", error, place.forest)

    async def _tidy(self) -> None:
        now, limits = self._uptime.wall(), self._committer.limits
        await self._store.prune(now - limits.keep_prompts_days * DAY)
        for forest_id in await self._store.removed_before(now - limits.keep_removed_days * DAY):
            async with self._committer.cache.write(forest_id) as forest:
                if forest.row.removed_at is not None:  # the bot may have just come back
                    await self._store.erase_forest(forest_id)
                    forest.loaded = False
