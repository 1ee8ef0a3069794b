import asyncio

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.discord.rate_limiter import RateLimiter
from bot.monitor.meters import Meters


async def test_a_backlog_of_letters_leaves_a_slot_for_a_player(monkeypatch):
    limiter, letters = RateLimiter(Meters()), 0

    async def answer(_request):
        return web.Response()

    async def ask():
        async with session.get(server.make_url("/"), headers={"Authorization": "Bot x"}):
            pass

    monkeypatch.setattr(limiter, "_release", lambda: None)  # so that time frees none
    async with (
        RawTestServer(answer) as server,
        aiohttp.ClientSession(trace_configs=[limiter.trace]) as session,
    ):
        with pytest.raises(TimeoutError):
            while True:
                await asyncio.wait_for(limiter.room(), 1)
                await asyncio.wait_for(ask(), 5)
                letters += 1
        await asyncio.wait_for(ask(), 5)
    assert 40 <= letters < 50
