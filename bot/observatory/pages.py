"""What a game gives the observatory."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Any

from bot.cards.names import Names
from bot.observatory.archive import Story
from engine.core.cast import CAST
from engine.core.record import Why
from engine.core.world import Event


class Missing(Exception):
    """There is no such page. The text says so to the viewer."""


@dataclass(frozen=True, slots=True)
class Doing:
    kind: str
    text: str
    creature: str = ""  # none if it is the whole wood's affair
    credit: str = ""  # whose words `text` is, if it is a quotation


@dataclass
class Scorecard:
    """Conduct is put down to the mind that chose, and faults to the one that was asked."""

    creatures: dict[str, None] = field(default_factory=dict)
    chose: int = 0
    asked: int = 0
    repaired: int = 0
    fell_back: int = 0
    dares: list[float] = field(default_factory=list)
    conduct: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    latencies: list[int] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)

    @property
    def boldness(self) -> float | None:
        return fmean(self.dares) if self.dares else None

    @property
    def latency(self) -> int | None:
        return round(median(self.latencies)) if self.latencies else None


Choosers = dict[tuple[int, str], Scorecard]  # who chose, by day and creature


@dataclass(frozen=True, kw_only=True)
class Pages:
    """Its package has `templates/overview.html`. It may have `scores.html` and `notes.html`, for
    the council's page, `ending.html`, for the list of games, `saved.html`, for the keepsake, and
    one named for each kind of question that is not to be shown as menus."""

    package: str
    tab: str
    emblem: str
    ending: type[Event]  # once it is told, the game has no secrets
    # The template's values, for a day. Once over, it gets the decisions of the next field's kinds.
    overview: Callable[[Story, int | None, Sequence[Why]], Mapping[str, Any]]
    told_in_overview: tuple[str, ...] = ()
    kinds: tuple[str, ...] = ()  # of the timeline's entries
    doings: Callable[[Event, Names], Iterable[Doing]] = lambda *_: ()
    decided: Callable[[Why], Iterable[Doing]] = lambda _: ()  # what only a record tells
    cast: Callable[[Story], Sequence[str]] = lambda _: tuple(CAST)
    sequel: Callable[[Story, Why, Names], Iterable[str]] = lambda *_: ()  # of one decision
    chooser: Callable[[Why], str] = lambda why: why.creature  # whose key it has among `Choosers`
    conduct: Callable[[Story, Choosers], None] = lambda *_: None  # fills in the scorecards
    headings: Mapping[str, str] = field(default_factory=dict)  # for each kind of question
    shut: str = ""  # said if no decision opens until the end
    filters: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
