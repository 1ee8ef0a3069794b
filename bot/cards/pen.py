"""Smooth strokes and markers. Pillow's are jagged, so they are drawn large and then shrunk."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, hypot, pi, sin

from PIL import Image, ImageDraw

Point = tuple[float, float]
Shape = tuple[Point, ...]  # corners about the origin, for a radius of 1

_FINE = 3  # pixels drawn for each one kept, each way


def _ring(radii: Iterable[float], turn: float = 0) -> Shape:
    reach = list(radii)
    angles = (2 * pi * (n / len(reach) + turn) for n in range(len(reach)))
    return tuple((r * sin(a), -r * cos(a)) for r, a in zip(reach, angles, strict=True))


_ARM = ((-0.4, -1.15), (0.4, -1.15), (0.4, -0.4))
_PLUS = tuple(
    (x * c - y * s, x * s + y * c) for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1)) for x, y in _ARM
)
_CROSS = tuple(((x - y) * 0.75, (x + y) * 0.75) for x, y in _PLUS)
_DOT, _SQUARE, _DIAMOND = _ring([1] * 16), _ring([1.3] * 4, 1 / 8), _ring([1.35] * 4)
_STAR, _PENTAGON = _ring([1.45, 0.65] * 5), _ring([1.15] * 5)

MARKERS = (_DOT, _SQUARE, _DIAMOND, _PLUS, _CROSS, _STAR, _PENTAGON)
UP, DOWN = _ring([1] * 3), _ring([1] * 3, 1 / 2)  # triangles are kept for jumps


class Pen:
    """Draws within `box` of a picture, in that picture's own pixels."""

    def __init__(self, box: tuple[int, int, int, int], ground: str) -> None:
        self._left, self._top, right, bottom = box
        size = (right - self._left) * _FINE, (bottom - self._top) * _FINE
        self._sheet = Image.new("RGB", size, ground)
        self._draw = ImageDraw.Draw(self._sheet)

    def stroke(self, path: Sequence[Point], colour: str, width: float) -> None:
        fine, half = [self._fine(*point) for point in path], (width * _FINE - 1) / 2
        # ImageDraw's own wide lines swell and thin with their slope.
        for (x0, y0), (x1, y1) in pairwise(fine):
            if length := hypot(x1 - x0, y1 - y0):
                dx, dy = (y0 - y1) * half / length, (x1 - x0) * half / length
                side = (x0 + dx, y0 + dy), (x1 + dx, y1 + dy)
                self._draw.polygon((*side, (x1 - dx, y1 - dy), (x0 - dx, y0 - dy)), colour)
        for x, y in fine[1:-1]:
            self._draw.ellipse((x - half, y - half, x + half, y + half), colour)

    def mark(self, at: Point, shape: Shape, colour: str, radius: float) -> None:
        (x, y), reach = self._fine(*at), radius * _FINE
        self._draw.polygon([(x + dx * reach, y + dy * reach) for dx, dy in shape], colour)

    def onto(self, picture: Image.Image) -> None:
        picture.paste(self._sheet.reduce(_FINE), (self._left, self._top))

    def _fine(self, x: float, y: float) -> Point:
        """The middle of a fine pixel, so that a marker has the same outline wherever it falls."""
        return int((x - self._left + 0.5) * _FINE) + 0.5, int((y - self._top + 0.5) * _FINE) + 0.5
