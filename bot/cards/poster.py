"""A picture to share: a headline, a row of faces, and a plot under them."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageOps

from bot.cards import plot
from bot.cards.lettering import FIGURE, NAME, Face, fitted, stencil
from bot.cards.portrait import portrait

_GOLD, _PALE = "#f2c14e", "#dfe8e1"
_HEAD, _FACE, _GAP, _MARGIN = 330, 100, 20, 20  # pixels
_LARGEST, _SMALLEST = 56, 26


@dataclass(frozen=True, slots=True)
class Sitter:
    who: str
    caption: str
    sore: bool  # it is drawn in grey


@dataclass(frozen=True, slots=True)
class Poster:
    above: str
    headline: str
    below: str
    sitters: tuple[Sitter, ...]
    plot: plot.Plot


def draw(poster: Poster) -> bytes:
    chart = Image.open(BytesIO(plot.draw(poster.plot))).convert("RGB")
    sheet = Image.new("RGB", (chart.width, _HEAD + chart.height), plot.GROUND)
    sheet.paste(chart, (0, _HEAD))
    middle = sheet.width / 2

    def stamp(words: Image.Image, ink: str, x: float, y: float) -> None:
        sheet.paste(ink, (round(x - words.width / 2), round(y - words.height / 2)), words)

    stamp(stencil(poster.above, FIGURE), _PALE, middle, 34)
    stamp(_headline(poster.headline, sheet.width - 2 * _MARGIN), _GOLD, middle, 88)
    stamp(stencil(poster.below, NAME), _PALE, middle, 142)
    for place, it in enumerate(poster.sitters):
        x = middle + (place - (len(poster.sitters) - 1) / 2) * (_FACE + _GAP)
        face = Image.open(BytesIO(portrait(it.who) or b"")).convert("RGBA")
        face = face.resize((_FACE, _FACE), Image.Resampling.LANCZOS)
        shown = ImageOps.grayscale(face).point(lambda it: it * 2 // 3) if it.sore else face
        sheet.paste(shown.convert("RGB"), (round(x - _FACE / 2), 180), face)
        stamp(stencil(it.caption, FIGURE), _PALE if it.sore else _GOLD, x, 302)
    png = BytesIO()
    sheet.save(png, "PNG", compress_level=3)
    return png.getvalue()


def _headline(text: str, width: int) -> Image.Image:
    """As large as will fit."""
    for size in range(_LARGEST, _SMALLEST - 1, -6):
        if (words := stencil(fitted(text, 400), Face("DejaVuSerif-Bold.ttf", size))).width <= width:
            break
    return words
