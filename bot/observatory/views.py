"""Each view: which template it fills, and with what."""

import json
from collections.abc import AsyncIterator
from dataclasses import dataclass

from bot.observatory import council, keepsake
from bot.observatory.archive import Archive, Story
from bot.observatory.drawing import Sheet
from bot.observatory.pages import Doing, Missing
from engine.core.cast import CAST
from engine.core.record import trace_line

_SHELF = 8  # games to a page
_ROWS = 50  # a timeline takes whole days until it has this many


@dataclass(frozen=True, slots=True)
class Asked:
    """What an address says, checked for form. Whatever it leaves out is None."""

    world: str | None = None
    chapter: int | None = None
    day: int | None = None
    creature: str | None = None
    kind: str | None = None
    before: int | None = None
    page: int | None = None


async def story_asked(archive: Archive, asked: Asked) -> Story:
    world, chapter = asked.world or "", asked.chapter or 0
    if not (story := await archive.story(world, chapter)):
        raise Missing("This forest has played no such game.")
    if asked.day is not None and asked.day not in story.days:
        raise Missing(f"Nothing has been told of day {asked.day}.")
    if asked.creature and asked.creature not in CAST:
        raise Missing("No creature of that name lives here.")
    if asked.kind and asked.kind not in story.game.pages.kinds:
        raise Missing(f"The kinds are: {', '.join(story.game.pages.kinds)}.")
    return story


async def now(archive: Archive, _asked: Asked) -> Sheet:
    """The latest game, whichever that is."""
    if not archive.latest:
        return Sheet("unplanted.html")
    return await overview(archive, Asked(archive.latest.world, archive.latest.chapter))


async def overview(archive: Archive, asked: Asked) -> Sheet:
    story = await story_asked(archive, asked)
    values = story.game.pages.overview(story, asked.day, await archive.secret_whys(story))
    return Sheet(f"{story.world}/overview.html", story, values)


async def deeds(archive: Archive, asked: Asked) -> Sheet:
    story = await story_asked(archive, asked)
    days: dict[int, dict[str, list[Doing]]] = {}
    earlier = None
    for day in [asked.day] if asked.day else reversed(story.days):
        if asked.before and day >= asked.before:
            continue
        if sum(map(len, days.values())) >= _ROWS:
            earlier = day + 1
            break
        pages, told = story.game.pages, (it.event for it in story.told if it.moment.day == day)
        done = [it for why in await archive.whys(story, day) for it in pages.decided(why)]
        done += (it for event in told for it in pages.doings(event, archive.names))
        for deed in done:
            if asked.kind in (None, deed.kind) and asked.creature in (None, deed.creature):
                # The whole wood's affairs come first, under an empty name.
                days.setdefault(day, {"": []}).setdefault(deed.creature, []).append(deed)
    values = {"days": days, "earlier": earlier, "kinds": story.game.pages.kinds}
    return Sheet("timeline.html", story, {**values, "cast": story.game.pages.cast(story)})


async def brain(archive: Archive, asked: Asked) -> Sheet:
    """Addressed by creature and day. A record's own id would count the sealed ones before it."""
    story = await story_asked(archive, asked)
    whys = await archive.whys(story, asked.day or 0, asked.creature)
    return Sheet("brain.html", story, {"whys": whys, "cast": story.game.pages.cast(story)})


async def minds(archive: Archive, asked: Asked) -> Sheet:
    story = await story_asked(archive, asked)
    return Sheet("council.html", story, {"minds": await council.compare(archive, story)})


async def shelf(archive: Archive, asked: Asked) -> Sheet:
    page = asked.page or 1
    games = await archive.shelf((page - 1) * _SHELF, _SHELF + 1)
    if page > 1 and not games:
        raise Missing("The shelf does not go back so far.")
    values = {
        "games": archive.games,
        "shelf": games[:_SHELF],
        "page": page,
        "more": len(games) > _SHELF,
    }
    return Sheet("shelf.html", None, values)


async def trace(archive: Archive, asked: Asked) -> AsyncIterator[str]:
    story = await story_asked(archive, asked)
    if not story.over:
        raise Missing("A trace holds every secret, so it waits until its game is over.")
    async for record in archive.finished_records(story, prompts=True):
        yield json.dumps(trace_line(record)) + "\n"


async def saved(archive: Archive, asked: Asked) -> AsyncIterator[str]:
    for piece in await keepsake.page(archive, await story_asked(archive, asked)):
        yield piece
