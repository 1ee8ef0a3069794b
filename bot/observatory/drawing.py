"""Turns a view into HTML. Every link is relative, so no page holds its forest's key."""

from collections.abc import AsyncIterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.cards import text
from bot.observatory import charts, words
from bot.observatory.views import Page
from engine.core.cast import CAST, MAGISTRATE


@cache
def templates() -> Environment:
    """All compiled at once, so that the first viewer does not hold up the game."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {
        "CAST": CAST,
        "MAGISTRATE": MAGISTRATE,
        "CARAVAN": charts.CARAVAN,
        "FELT": charts.FELT,
        "words": words,
    }
    environment.filters |= {
        "arrow": text.arrow,
        "called": words.called,
        "counted": text.count,
        "crop": text.good_emoji,
        "face": text.creature_emoji,
        "figure": lambda number: f"{number:,}".replace("-", "\N{MINUS SIGN}"),
        "listed": text.listed,
        "signed": text.signed,
        "sentence": lambda line: line[:1].upper() + line[1:],
    }
    environment.tests["a"] = lambda event, kind: type(event).__name__ == kind
    for name in environment.list_templates():
        environment.get_template(name)
    return environment


async def draw(page: Page, path: str, **common: object) -> AsyncIterator[str]:
    """`path` is the page's own, which says how far up its links must climb."""
    top = "../" * (path.count("/") - 1)
    home = "../" * (path.count("/") - 3) or "./"
    here = home + page.game.path if page.game else None
    template = templates().get_template(page.template)
    places = {"static": f"{top}static/", "home": home, "here": here}
    for piece in template.generate(**page.values, **common, **places, game=page.game):
        yield piece
