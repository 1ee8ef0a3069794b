"""Turns a view into HTML. Every link is relative, so no page holds its forest's key."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined

from bot.cards import text
from bot.cards.why import FALLBACKS
from bot.game import Games
from bot.observatory import words
from bot.observatory.archive import Story
from engine.core.cast import CAST, MAGISTRATE

_FILES = (
    *files(__package__).joinpath("static").iterdir(),
    *files("bot.cards").joinpath("portraits").iterdir(),
)
STATIC = {it.name: it.read_bytes() for it in _FILES if not it.name.endswith(".png")}


@dataclass(frozen=True, slots=True)
class Sheet:
    template: str
    story: Story | None = None
    values: Mapping[str, Any] = field(default_factory=dict)


@cache
def templates(games: Games) -> Environment:
    """All compiled at once, so that the first viewer does not hold up the game."""
    own = PrefixLoader({game.name: PackageLoader(game.pages.package) for game in games})
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(__package__), own]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "CAST": CAST,
        "MAGISTRATE": MAGISTRATE,
        "FALLBACKS": FALLBACKS,
        "words": words,
    }
    environment.filters |= {
        "called": text.called,
        "counted": text.count,
        "face": text.creature_emoji,
        "figure": lambda number: f"{number:,}".replace("-", "\N{MINUS SIGN}"),
        "listed": text.listed,
        "signed": text.signed,
        "sentence": text.capital,
    }
    for game in games:
        environment.filters |= game.pages.filters
    environment.tests["a"] = lambda event, kind: type(event).__name__ == kind
    for name in environment.list_templates():
        environment.get_template(name)
    return environment


def draw(games: Games, page: Sheet, path: str, **common: object) -> Iterator[str]:
    """`path` is the page's own, which says how far up its links must climb."""
    top = "../" * (path.count("/") - 1)
    home = "../" * (path.count("/") - 3) or "./"
    here = home + page.story.path if page.story else None
    template = templates(games).get_template(page.template)
    places = {"static": f"{top}static/", "home": home, "here": here}
    return template.generate(**page.values, **common, **places, story=page.story)
