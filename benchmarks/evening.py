"""What the runtime's benchmarks share: a real forest on disk, with six Patrons and a postbox."""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.games import GAMES
from bot.games.wood import WOOD
from bot.running import open_runtime
from engine.core.question import Question
from engine.core.record import Decision, Record
from engine.runtime import Letter, Limits, Minds, Runtime
from engine.wood.chapter.messages import Digest, Join

FOREST = "benchmark"
PATRONS = 6
DAY = 90  # seconds: half a live day, as if everyone were quick to finish


class AtDuskOnly:
    """Minds that do not think ahead: a question waits until somebody is waiting for it."""

    def __init__(self, minds: Minds) -> None:
        self._minds, self.wake = minds, minds.wake

    async def decide(self, question: Question, *, urgent=False, **how) -> Decision:
        if isinstance(urgent, asyncio.Event):
            await urgent.wait()
        return await self._minds.decide(question, urgent=urgent, **how)


class Evening:
    runtime: Runtime

    def __init__(self) -> None:
        self.patrons: list[str] = []
        self.digests: asyncio.Queue[float] = asyncio.Queue()  # when each was delivered
        self.headlines: list[float] = []  # seconds from a digest to its narrator's line
        self._delivered: dict[str, float] = {}

    async def deliver(self, letter: Letter) -> None:
        if isinstance(letter.event, Digest):
            self._delivered[letter.id] = now = time.monotonic()
            self.digests.put_nowait(now)
            if letter.line:
                self.headlines.append(0.0)

    async def revise(self, letter: Letter) -> None:
        if letter.id in self._delivered:
            self.headlines.append(time.monotonic() - self._delivered[letter.id])

    async def council(self) -> list[str]:
        return await self.runtime.look(FOREST, WOOD, lambda state: [c.id for c in state.council()])

    async def records(self) -> list[Record]:
        return await self.runtime.store.records(FOREST, WOOD.name, 1)


@asynccontextmanager
async def evening(minds: Minds, days: int, seed: int = 1) -> AsyncIterator[Evening]:
    it = Evening()
    with tempfile.TemporaryDirectory() as folder:
        async with open_runtime(
            GAMES,
            Path(folder, "wood.db"),
            minds,
            it.deliver,
            revise=it.revise,
            seed=seed,
            limits=Limits(moves=sys.maxsize, moves_a_day=sys.maxsize),
        ) as it.runtime:
            await it.runtime.configure(FOREST, day_length=DAY)
            await it.runtime.start(FOREST, WOOD.name, channel="#wood", days=days)
            for number in range(PATRONS):
                it.patrons.append(await it.runtime.store.enrol(FOREST, f"user {number}"))
                await it.runtime.submit(FOREST, Join(it.patrons[-1]))
            yield it
