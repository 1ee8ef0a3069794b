"""Sets a chart's words in DejaVu Sans, each as a stencil that is cut once and used in any ink."""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

_MOST_LETTERS = 40
_NOT_A_LETTER = "\uffff"


class Face(NamedTuple):
    file: str
    size: int  # in pixels


TITLE = Face("DejaVuSans-Bold.ttf", 25)
NAME = Face("DejaVuSans.ttf", 22)
FIGURE = Face("DejaVuSans.ttf", 19)


@lru_cache(512)
def stencil(text: str, face: Face) -> Image.Image:
    """One row high whatever the letters, with the middle of a capital at its middle."""
    font = _font(face)
    # Left to right, so that a rank stays before a Hebrew or Arabic name.
    way = "ltr" if _shapes(font) else None
    width, height = round(font.getlength(text, direction=way)) + 2, round(face.size * 1.4)
    cut = Image.new("L", (width, height))
    baseline = round(height / 2 + face.size * 0.33)
    ImageDraw.Draw(cut).text((1, baseline), text, 255, font, anchor="ls", direction=way)
    return cut


@lru_cache(512)
def fitted(name: str, width: int) -> str:
    """A name without what cannot be drawn, such as most emoji and Chinese, and cut to `width`."""
    spaced = " ".join(unicodedata.normalize("NFKC", name).split())
    whole = " ".join("".join(filter(_drawable, spaced[: 4 * _MOST_LETTERS])).split())
    text, kept = whole, min(len(whole), _MOST_LETTERS)
    while kept and (length := _font(NAME).getlength(text)) > width:
        kept = min(kept - 1, int(len(text) * width / length))
        text = whole[:kept].rstrip() + "…"
    return text


@lru_cache(2048)
def _drawable(letter: str) -> bool:
    font = _font(NAME)
    if unicodedata.category(letter)[0] in "CM":  # controls, and marks that pile into other rows
        return False
    if unicodedata.bidirectional(letter) in ("R", "AL") and not _shapes(font):
        return False  # it would be spelt backwards
    return stencil.__wrapped__(letter, NAME) != stencil(_NOT_A_LETTER, NAME)


def _shapes(font: ImageFont.FreeTypeFont) -> bool:
    """Pillow can lay out right-to-left scripts only where the system has FriBiDi."""
    return font.layout_engine == ImageFont.Layout.RAQM


@cache
def _font(face: Face) -> ImageFont.FreeTypeFont:
    # Matplotlib ships the fonts. It takes over a second to import, so it is only looked for.
    spec = find_spec("matplotlib")
    assert spec and spec.origin, "it is a dependency"
    fonts = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    return ImageFont.truetype(fonts / face.file, face.size)
