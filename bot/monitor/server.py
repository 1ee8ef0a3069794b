"""Serves the meters and the health check."""

import errno
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from bot.monitor.meters import Meters, Readings
from engine.core.errors import SetupError

log = logging.getLogger(__name__)

_UNSAVED = 15.0  # seconds: three heartbeats


@asynccontextmanager
async def monitor(
    host: str, port: int, meters: Meters, read: Callable[[], Awaitable[Readings]]
) -> AsyncIterator[None]:
    """Raises a SetupError if the address cannot be had."""

    async def health(_request: web.Request) -> web.Response:
        faults = _faults(await read())
        return web.Response(status=503 if faults else 200, text="\n".join(faults or ["ok"]) + "\n")

    async def metrics(_request: web.Request) -> web.Response:
        body = meters.exposition(await read())
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    app = web.Application(middlewares=[_in_words], client_max_size=1024)
    app.add_routes([web.get("/healthz", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            cause = "it is in use" if error.errno == errno.EADDRINUSE else "it cannot be had"
            raise SetupError(
                f"The monitor cannot listen on {host}, port {port}: {cause}. "
                "Check WOOD_MONITOR_HOST and WOOD_MONITOR_PORT (0 takes any)."
            ) from None
        log.info("The monitor listens on %s, port %d.", *runner.addresses[0][:2])
        yield
    finally:
        await runner.cleanup()


def _faults(now: Readings) -> list[str]:
    """A model that is down is none: instinct stands in, and the game goes on."""
    faults = [f"Shard {n} is not connected to Discord." for n, up in now.shards.items() if not up]
    if now.vitals.unsaved > _UNSAVED:
        faults.append(f"The database has taken no write for {now.vitals.unsaved:.0f} s.")
    return faults


@web.middleware
async def _in_words(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except SetupError as error:
        return web.Response(status=503, text=f"{error}\n")
