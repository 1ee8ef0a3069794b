"""What a game gives the fronts, all at once. They know no game in any other way."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from bot.cards.card import Card
from bot.cards.help import Topic
from bot.cards.names import Names
from bot.cards.notices import notice
from bot.cards.telling import Telling
from engine.core.world import Event, World
from engine.runtime import Letter, Runtime
from engine.store import Announcement, AnnouncementKind, Moment

if TYPE_CHECKING:
    from bot.commands.forms import Verb
    from bot.observatory.pages import Pages


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    world: World[Any]  # its rules
    verbs: Sequence[Verb]  # its commands. One named `ledger` is expected; `join` and `ready` may be
    cards: Mapping[type[Event], Callable[[Any, Telling[Any]], Card | tuple[Card, ...]]]
    pages: Pages
    topics: Mapping[str, Topic] = field(default_factory=dict)
    about: str  # the admin's command that opens one
    title: str  # "Chapter", as in "Chapter 3"
    day: str = "day"
    days: range = range(0)  # the lengths that an admin may choose for the main game
    usual_days: int = 0
    example: str = "ledger"  # a typed command
    untitled: str = "A game that is ended early"  # … gives no titles
    busy: str = ""  # said of another game's move, while this one is on
    names_who_hurried: bool = False  # in its dusk's own post, so that no notice need

    @property
    def name(self) -> str:
        return self.world.name

    def verb(self, name: str) -> Verb | None:
        return next((verb for verb in self.verbs if verb.name == name), None)

    def tell(self, event: Event, telling: Telling[Any]) -> tuple[Card, ...]:
        """The cards to send, in order, each as a message of its own."""
        if isinstance(event, Announcement):
            told_at_dusk = event.kind is AnnouncementKind.ADVANCED and self.names_who_hurried
            return () if told_at_dusk else (notice(event, telling),)
        told = self.cards[type(event)](event, telling)
        return (told,) if isinstance(told, Card) else told


class Games:
    """The first is the main game, which `/wood start` opens."""

    def __init__(self, *games: Game) -> None:
        self._games = {game.name: game for game in games}
        self.main = games[0]
        self.worlds = tuple(game.world for game in games)

    def __iter__(self) -> Iterator[Game]:
        return iter(self._games.values())

    def __getitem__(self, name: str) -> Game:
        return self._games[name]

    def title(self, moment: Moment) -> str:
        return f"{self[moment.world].title} {moment.chapter}"

    def date(self, moment: Moment) -> str:
        return f"{self.title(moment)}, {self[moment.world].day} {moment.day}"

    async def tell(self, letter: Letter, runtime: Runtime) -> tuple[Card, ...]:
        rules = None  # a notice needs none, and may have to say that the state cannot be read
        if not isinstance(letter.event, Announcement):
            rules = await runtime.rules(letter.forest, *letter.moment[:2])
        names = Names(letter.names)
        telling = Telling(names, rules, letter.deadline, letter.line, letter.mind, letter.roll)
        return self[letter.moment.world].tell(letter.event, telling)
