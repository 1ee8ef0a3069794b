"""What the runtime is handed, besides its worlds."""

import asyncio
import time
from typing import Protocol

from engine.core.crafts import Errand, Report
from engine.core.question import Question
from engine.core.record import Decision
from engine.runtime.clock import Now


class Minds(Protocol):
    async def decide(
        self,
        question: Question,
        *,
        forest: str = "",
        deadline: float | None = None,
        urgent: bool | asyncio.Event = False,
    ) -> Decision:
        """Answer within `deadline` seconds, by instinct if need be.

        It is `urgent` when people are waiting for it: from the start, or once an event is set.
        """

    async def wake(self) -> None:
        """A game is starting: warm whatever is cold. By default nothing is."""
        return


class Tools(Protocol):
    async def run(self, errand: Errand) -> Report: ...


class Time:
    """The machine's clocks. A test hands in a subclass whose time passes when it says."""

    def wall(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    async def sleep_until(self, monotonic: float) -> None:
        await asyncio.sleep(monotonic - self.monotonic())


class Uptime:
    """The seconds for which a bot has run on this database. Every deadline is in these."""

    def __init__(self, source: Time) -> None:
        self._source = source
        self._origin = source.monotonic()

    def resume_from(self, uptime: float) -> None:
        self._origin = self._source.monotonic() - uptime

    def now(self) -> float:
        return self._source.monotonic() - self._origin

    def wall(self) -> float:
        return self._source.wall()

    def both(self) -> Now:
        return Now(self.now(), self.wall())

    async def sleep_until(self, uptime: float) -> None:
        await self._source.sleep_until(self._origin + uptime)
