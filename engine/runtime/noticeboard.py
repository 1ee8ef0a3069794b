"""Keeps the post that opened each day true: who has a seat, who is awaited, and until when.

Nothing here is tried again. A revision that is lost is made good by the next.
"""

from dataclasses import dataclass, replace

from engine.runtime.letters import Deliver, Letter, up_to_date
from engine.runtime.right_of_way import GiveWay, in_background
from engine.runtime.seams import Uptime
from engine.store import Store
from engine.store.rows import ForestRow
from engine.tasks import Tasks

_GATHER = 1.5  # seconds in which a forest's changes become one revision
_NEWEST = 2  # posts are revised: today's and yesterday's. A busy bot leaves older ones as they are


@dataclass
class Noticeboard:
    store: Store
    uptime: Uptime
    tasks: Tasks
    revise: Deliver
    line_up: GiveWay  # for a lobby, which people are watching
    when_idle: GiveWay  # for the rest, which must hold up no letter
    give_way: GiveWay

    def __post_init__(self) -> None:
        self._outdated: set[str] = set()
        self._working: set[str] = set()
        self._lobbies: set[str] = set()

    def changed(self, row: ForestRow) -> None:
        if row.clock and row.clock.roll.lobby:
            self._lobbies.add(row.id)
        self.outdate(row.id)

    def outdate(self, forest: str) -> None:
        self._outdated.add(forest)
        if forest not in self._working:
            self._working.add(forest)
            self.tasks.spawn(self._work(forest), "Revising a post")

    async def _work(self, forest: str) -> None:
        try:
            while forest in self._outdated:
                await self.uptime.sleep_until(self.uptime.now() + _GATHER)
                await (self.line_up if forest in self._lobbies else self.when_idle)()
                self._outdated.discard(forest)
                await in_background(self._revise(forest), self.give_way)
        finally:
            self._working.discard(forest)

    async def _revise(self, forest: str) -> None:
        pins, names = await self.store.pinned(forest), await self.store.names(forest)
        if not (row := await self.store.forest(forest)):
            return
        if not (row.clock and row.clock.roll.lobby):
            self._lobbies.discard(forest)
        for age, it in enumerate(pins):
            letter = Letter("", forest, it.read_on, it.told.event, it.address, names, None)
            letter = replace(letter, line=it.told.line, mind=it.told.mind, message=it.message)
            letter = up_to_date(letter, row, self.uptime.both())
            if not letter.roll:
                await self.store.unpin(forest, it.told.id)
            if age < _NEWEST and not (row.channel_lost or row.removed_at):
                await self.revise(letter)
