"""The faces of the council and the magistrate. Each PNG is made from the SVG beside it."""

from functools import cache
from importlib.resources import files


@cache
def portrait(who: str) -> bytes | None:
    """A commoner has none."""
    file = files("bot.cards") / "portraits" / f"{who}.png"
    return file.read_bytes() if file.is_file() else None
