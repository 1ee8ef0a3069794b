"""Every address that the observatory answers."""

import asyncio
import gzip
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import aclosing
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from bot.game import Games
from bot.observatory import views
from bot.observatory.archive import Archive
from bot.observatory.drawing import STATIC, Sheet, draw, templates
from bot.observatory.guards import add_headers
from bot.observatory.limits import SiteLimits
from bot.observatory.page_cache import Busy, Draw, PageCache
from bot.observatory.pages import Missing
from bot.observatory.streams import Streams, edition
from bot.observatory.views import Asked
from engine.core.errors import report
from engine.runtime import GiveWay, single_file
from engine.store import Glance, Reader

View = Callable[[Archive, Asked], Awaitable[Sheet]]

_FOREST = "/f/{key:[A-Za-z0-9_-]{1,64}}"
_GAME = "{world:[a-z]+}/{chapter}"
VIEWS: dict[str, View] = {
    "": views.now,
    "chapters": views.shelf,
    f"{_GAME}/": views.overview,
    f"{_GAME}/day/{{day}}": views.overview,
    f"{_GAME}/timeline": views.deeds,
    f"{_GAME}/brain/{{creature}}/{{day}}": views.brain,
    f"{_GAME}/council": views.minds,
}
DOWNLOADS = {
    "trace.jsonl": (views.trace, "application/x-ndjson"),
    "story.html": (views.saved, "text/html"),
}
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_PORCH = "Each forest has a link of its own. Type /observatory in your Discord server for it."
_LOST = "This path leads nowhere. If the link is an old one, /observatory in Discord gives the new."
_CROWDED = "The observatory is crowded just now. Try again in a moment."
_BROKEN = "Something broke in the observatory. The game is not affected."


def application(
    games: Games, reader: Reader, limits: SiteLimits, give_way: GiveWay
) -> web.Application:
    templates(games)
    site = _Site(games, reader, limits, give_way)
    app = web.Application(middlewares=[site.answer], client_max_size=1024)
    app.on_response_prepare.append(add_headers)
    app.cleanup_ctx.append(site.running)
    get = app.router.add_get
    get("/", site.porch)
    for name, body in STATIC.items():
        get(f"/static/{name}", partial(_static, name, body))
    for path, view in VIEWS.items():
        get(f"{_FOREST}/{path}", partial(site.page, view))
    get(_FOREST, _add_slash)
    get(f"{_FOREST}/{_GAME}", _add_slash)
    for name, download in DOWNLOADS.items():
        get(f"{_FOREST}/{_GAME}/{name}", partial(site.download, *download))
    get(f"{_FOREST}/events", site.events, allow_head=False)
    get(f"{_FOREST}/{{rest:.+}}", site.astray)
    return app


class _Site:
    def __init__(self, games: Games, reader: Reader, limits: SiteLimits, give_way: GiveWay) -> None:
        # Apart, or each step of a drawing would wait behind every request for it.
        self._to_ask, self._to_draw = single_file(give_way), single_file(give_way)
        self._games = games
        self._reader = reader
        self._limits = limits
        self._cache = PageCache(limits, self._to_draw)
        self._streams = Streams(reader, limits)

    async def running(self, _app: web.Application) -> AsyncIterator[None]:
        async with aclosing(self._cache.tasks) as tasks:
            tasks.spawn(self._streams.poll())
            yield

    @web.middleware
    async def answer(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Says any fault in words, and hangs up on a viewer who does not take the reply."""
        response = await self._in_words(request, handler)
        try:
            async with asyncio.timeout(self._limits.patience):
                await response.prepare(request)
                await response.write_eof()
        except (TimeoutError, ConnectionError):
            if request.transport:
                request.transport.abort()
        return response

    async def _in_words(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except Missing as missing:
            return self._notice(request, 404, "Lost in the wood", str(missing), way_back=True)
        except web.HTTPNotFound:
            return self._notice(request, 404, "Lost in the wood", _LOST)
        except Busy:
            response = self._notice(request, 503, "No room on the branch", _CROWDED)
            response.headers["Retry-After"] = "10"
            return response
        except web.HTTPException:
            raise
        except Exception as error:  # noqa: BLE001
            report(f"The observatory's {_route(request)}", error)
            return self._notice(request, 500, "A branch has snapped", _BROKEN)

    def _notice(
        self, request: web.Request, status: int, title: str, text: str, *, way_back: bool = False
    ) -> web.Response:
        page = Sheet("notice.html", None, {"title": title, "text": text, "way_back": way_back})
        body = "".join(draw(self._games, page, request.rel_url.raw_path, edition=None))
        return web.Response(status=status, text=body, content_type="text/html")

    async def porch(self, request: web.Request) -> web.Response:
        return self._notice(request, 200, "The observatory", _PORCH)

    async def page(self, view: View, request: web.Request) -> web.Response:
        glance, asked = await self._glance(request), _asked(request)

        async def pieces() -> AsyncIterator[str]:
            archive = Archive(self._games, self._reader, glance, self._to_draw)
            common = {"names": archive.names, "paused": archive.paused, "edition": edition(glance)}
            common["latest"] = archive.latest
            page = await view(archive, asked)
            for piece in draw(self._games, page, request.rel_url.raw_path, asked=asked, **common):
                yield piece

        return await self._printed(request, glance, asked, pieces, "text/html")

    async def download(
        self,
        pieces: Callable[[Archive, Asked], AsyncIterator[str]],
        kind: str,
        request: web.Request,
    ) -> web.Response:
        glance, asked = await self._glance(request), _asked(request)
        archive = Archive(self._games, self._reader, glance, self._to_draw)
        response = await self._printed(
            request, glance, asked, partial(pieces, archive, asked), kind
        )
        name = f"{asked.world}-{asked.chapter}{request.rel_url.suffix}"
        response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
        return response

    async def astray(self, request: web.Request) -> web.Response:
        """The key is good, so there is a way back."""
        await self._glance(request)
        *_, last, after = request.rel_url.raw_path.split("/")
        if last and not after:
            raise web.HTTPPermanentRedirect(
                URL(f"../{last}", encoded=True).with_query(request.query)
            )
        raise Missing("This path leads nowhere.")

    async def events(self, request: web.Request) -> web.StreamResponse:
        glance, key = await self._glance(request), request.match_info["key"]
        if self._streams.full(key):
            raise Busy
        return await self._streams.serve(request, key, glance)

    async def _glance(self, request: web.Request) -> Glance:
        await self._to_ask()
        if glance := await self._reader.glance(request.match_info["key"]):
            return glance
        raise web.HTTPNotFound

    async def _printed(
        self, request: web.Request, glance: Glance, asked: Asked, pieces: Draw, content_type: str
    ) -> web.Response:
        # With the names in it, a Patron who is forgotten leaves every page at once.
        forest = (request.match_info["key"], edition(glance), hash(tuple(glance.names.items())))
        body = await self._cache.page((forest, _route(request), asked), pieces)
        headers = {"Vary": "Accept-Encoding"}
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            body = await asyncio.to_thread(gzip.decompress, body)
        return web.Response(body=body, headers=headers, content_type=content_type, charset="utf-8")


def _route(request: web.Request) -> str:
    """The address's pattern, which holds no key."""
    resource = request.match_info.route.resource
    return resource.canonical if resource else ""


def _asked(request: web.Request) -> Asked:
    def word(name: str) -> str | None:
        given = request.match_info.get(name) or request.query.get(name, "")
        return given.strip().lower() or None

    def number(name: str) -> int | None:
        if (given := word(name)) is None:
            return None
        if not (given.isascii() and given.isdigit() and len(given) <= 6 and int(given)):
            raise Missing(f"“{name}” must be a whole number, from 1.")
        return int(given)

    return Asked(
        world=request.match_info.get("world"),
        creature=word("creature"),
        kind=word("kind"),
        **{name: number(name) for name in ("chapter", "day", "before", "page")},
    )


async def _static(name: str, body: bytes, _request: web.Request) -> web.Response:
    headers = {"Cache-Control": "max-age=600"}
    return web.Response(body=body, content_type=_TYPES[name.rpartition(".")[2]], headers=headers)


async def _add_slash(request: web.Request) -> web.Response:
    raise web.HTTPPermanentRedirect(f"./{request.rel_url.raw_name}/")
