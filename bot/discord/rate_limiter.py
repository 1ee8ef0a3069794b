"""Keeps the bot within Discord's 50 requests a second, which discord.py learns only from a 429."""

import asyncio
import time
from types import SimpleNamespace

import aiohttp

from bot.monitor.meters import Meters

_A_SECOND = 50
_GAP = 1 / _A_SECOND
_FOR_PLAYERS = 6  # slots that letters leave free, since a click in a DM needs one
_SPARE = 0.2  # seconds between requests that could as well not be made


class RateLimiter:
    """A request keeps its slot until a second after its reply.

    So however long each one spends on the way, no 51 of them can arrive within a second.
    """

    def __init__(self, meters: Meters) -> None:
        self._meters = meters
        self._slots = asyncio.Semaphore(_A_SECOND)
        self._held = 0
        self._last_let_in = 0.0
        # The hooks of discord.py's own session see every request, its retries too.
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._take)
        self.trace.on_request_end.append(self._give_back)
        self.trace.on_request_exception.append(self._give_back)

    async def room(self) -> None:
        """Wait for slots to spare. A backlog waits here, and so not ahead of a player."""
        if self._held > _A_SECOND / 2:  # slots that are taken in a burst come back in one
            await asyncio.sleep(self._last_let_in + _GAP - time.monotonic())
        await self._until_uncrowded(_GAP)
        self._last_let_in = time.monotonic()

    async def spare_room(self) -> None:
        """The same, for what can wait behind the letters."""
        await asyncio.sleep(_SPARE)
        await self._until_uncrowded(_SPARE)

    async def _until_uncrowded(self, between_looks: float) -> None:
        while self._held >= _A_SECOND - _FOR_PLAYERS:  # noqa: ASYNC110 - no priority semaphore
            await asyncio.sleep(between_looks)

    async def _take(
        self, _session: object, request: SimpleNamespace, start: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" in start.headers:  # replies to interactions have none, and are exempt
            await self._slots.acquire()
            self._held += 1
            request.has_slot = True

    async def _give_back(self, _session: object, request: SimpleNamespace, end: object) -> None:
        status = end.response.status if isinstance(end, aiohttp.TraceRequestEndParams) else "none"
        self._meters.requests.labels(status).inc()
        if vars(request).pop("has_slot", False):
            asyncio.get_running_loop().call_later(1, self._release)

    def _release(self) -> None:
        self._held -= 1
        self._slots.release()
