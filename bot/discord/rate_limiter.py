"""Keeps the bot within Discord's 50 requests a second, which discord.py learns only from a 429."""

import asyncio
from types import SimpleNamespace

import aiohttp

from bot.monitor.meters import Meters

_A_SECOND = 50
_SPARE = 0.2  # seconds between requests that could as well not be made


class RateLimiter:
    """A request keeps its slot until a second after its reply.

    So however long each one spends on the way, no 51 of them can arrive within a second.
    """

    def __init__(self, meters: Meters) -> None:
        self._meters = meters
        self._slots = asyncio.Semaphore(_A_SECOND)
        # The hooks of discord.py's own session see every request, its retries too.
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._take)
        self.trace.on_request_end.append(self._give_back)
        self.trace.on_request_exception.append(self._give_back)

    async def room(self) -> None:
        """Wait until a slot is free. A backlog waits here, and so not ahead of a player."""
        async with self._slots:
            pass

    async def spare_room(self) -> None:
        """Wait for a moment at which nothing else is short of a slot."""
        await asyncio.sleep(_SPARE)
        while self._slots.locked():  # noqa: ASYNC110 - a semaphore has no lower priority
            await asyncio.sleep(_SPARE)

    async def _take(
        self, _session: object, request: SimpleNamespace, start: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" in start.headers:  # replies to interactions have none, and are exempt
            await self._slots.acquire()
            request.has_slot = True

    async def _give_back(self, _session: object, request: SimpleNamespace, end: object) -> None:
        status = end.response.status if isinstance(end, aiohttp.TraceRequestEndParams) else "none"
        self._meters.requests.labels(status).inc()
        if vars(request).pop("has_slot", False):
            asyncio.get_running_loop().call_later(1, self._slots.release)
