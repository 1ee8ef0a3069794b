"""All that pages may know, and the only module here that reads a game.

A game that is on is known by its chronicle and by what `unseal` lets through. Whole records are
read only once the chronicle itself says that the game is over.
"""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bot.cards.names import Names
from bot.game import Game, Games
from engine.core.record import Record, Why
from engine.core.world import Event
from engine.runtime import GiveWay, read_whys
from engine.store import Announcement, Chapter, Glance, Reader, Told

E = TypeVar("E", bound=Event)

_BATCH = 8  # events to a read, so that the bot's commands get in between


@dataclass(frozen=True, slots=True)
class Story:
    """One game, as it was told in the channel."""

    game: Game
    chapter: int
    told: Sequence[Told]

    @property
    def world(self) -> str:
        return self.game.name

    def events(self, kind: type[E]) -> list[E]:
        return [it.event for it in self.told if isinstance(it.event, kind)]

    @property
    def over(self) -> bool:
        return bool(self.events(self.game.pages.ending))

    @property
    def days(self) -> range:
        """Those of which anything has been told."""
        return range(1, max(it.moment.day for it in self.told) + 1)

    @property
    def path(self) -> str:
        return f"{self.world}/{self.chapter}/"


class Archive:
    """One forest's."""

    def __init__(self, games: Games, reader: Reader, glance: Glance, give_way: GiveWay) -> None:
        self.games = games
        self.give_way = give_way
        self._reader = reader
        self._forest = glance.forest.id
        self.latest = glance.forest.latest
        self.paused = bool(glance.forest.clock and glance.forest.clock.pause)
        self.names = Names(glance.names)

    async def story(self, world: str, chapter: int) -> Story | None:
        told: list[Told] = []
        while batch := await self._reader.chronicle(
            self._forest,
            after=told[-1].id if told else 0,
            world=world,
            chapter=chapter,
            limit=_BATCH,
        ):
            told += batch
            await self.give_way()
        # Notices belong to no game, and hold the ids of channels and roles.
        told = [it for it in told if not isinstance(it.event, Announcement)]
        return Story(self.games[world], chapter, told) if told else None

    async def shelf(self, skip: int, count: int) -> list[tuple[Chapter, Event | None]]:
        """Games, newest first, each with its ending if it has one."""
        chapters = await self._reader.chapters(self._forest, skip + count)
        return [(it, await self._ending(it)) for it in chapters[skip:]]

    async def _ending(self, it: Chapter) -> Event | None:
        event = await self._reader.last_event(self._forest, it.world, it.chapter)
        return event if isinstance(event, self.games[it.world].pages.ending) else None

    async def whys(self, story: Story, day: int, creature: str | None = None) -> list[Why]:
        """Prompts come only with one creature's decisions."""
        place = (self._forest, story.world, story.chapter)
        await self.give_way()
        return await read_whys(
            self._reader, *place, day=day, creature=creature, prompts=bool(creature)
        )

    async def secret_whys(self, story: Story) -> list[Why]:
        """The decisions that a finished game's overview tells of. None at all while it is on."""
        place, whys = (self._forest, story.world, story.chapter), list[Why]()
        for kind in story.game.pages.told_in_overview if story.over else ():
            whys += await read_whys(self._reader, *place, kind=kind, prompts=False)
            await self.give_way()
        return whys

    async def finished_records(self, story: Story, *, prompts: bool) -> AsyncIterator[Record]:
        """None at all while the game is on."""
        place = (self._forest, story.world, story.chapter)
        for day in story.days if story.over else ():
            await self.give_way()
            for record in await self._reader.records(*place, day=day, prompts=prompts):
                yield record
