"""Every address that the observatory answers."""

from aiohttp import web

from bot.observatory.guards import add_headers
from bot.observatory.limits import Limits
from engine.store import Reader


def application(reader: Reader, limits: Limits) -> web.Application:
    async def health(_request: web.Request) -> web.Response:
        await reader.uptime()
        return web.Response(text="ok\n")

    app = web.Application()
    app.on_response_prepare.append(add_headers)
    app.router.add_get("/healthz", health)
    return app
