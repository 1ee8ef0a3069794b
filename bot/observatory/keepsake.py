"""A finished game as one HTML file, which opens offline and holds no key."""

import re
from base64 import b64encode
from functools import cache

from markupsafe import Markup

from bot.game import Games
from bot.observatory import council
from bot.observatory.archive import Archive, Story
from bot.observatory.drawing import STATIC, templates
from bot.observatory.pages import Missing
from engine.runtime import GiveWay
from engine.store import Glance, Reader

_PIECES_A_STEP = 500  # of a template, between two givings of way


async def page(archive: Archive, story: Story) -> list[str]:
    if not story.over:
        raise Missing("A saved game holds every secret, so it waits until its game is over.")
    values = {
        **story.game.pages.overview(story, None, await archive.secret_whys(story)),
        "minds": await council.compare(archive, story),
        "story": story,
        "names": archive.names,
        "styles": _styles(),
    }
    pieces = []
    for piece in templates(archive.games).get_template("saved.html").generate(values):
        pieces.append(piece)
        if not len(pieces) % _PIECES_A_STEP:
            await archive.give_way()
    return pieces


async def file(
    games: Games, reader: Reader, forest: str, game: tuple[str, int], give_way: GiveWay
) -> bytes | None:
    """For a front that hands it over by itself, even where the observatory is shut."""
    if not (row := await reader.forest(forest)):
        return None
    archive = Archive(games, reader, Glance(row, 0, 0, await reader.names(forest)), give_way)
    story = await archive.story(*game)
    return "".join(await page(archive, story)).encode() if story and story.over else None


@cache
def _styles() -> Markup:
    def inline(name: re.Match[str]) -> str:
        return f"url(data:image/svg+xml;base64,{b64encode(STATIC[name[1]]).decode()})"

    sheets = "\n".join(STATIC[it].decode() for it in ("page.css", "views.css", "charts.css"))
    return Markup(re.sub(r"url\((\w+\.svg)\)", inline, sheets))
