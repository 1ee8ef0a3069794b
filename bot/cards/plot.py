"""Draws lines as a PNG that can be read on a phone.

The picture brings its own background, so it suits dark and light themes alike. No meaning rests
on colour: each line has its own marker, and its name where it ends. Any thread may draw.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO

from PIL import Image, ImageColor

from bot.cards import scales
from bot.cards.lettering import FIGURE, NAME, TITLE, fitted, stencil
from bot.cards.pen import DOWN, MARKERS, UP, Pen, Point, Shape

GROUND, _GRID, _FAINT, _INK = "#1c2621", "#36443c", "#b4c0b8", "#ffffff"
# After Okabe and Ito's palette for the colour-blind, lightened for a dark ground.
_COLOURS = ("#f0e442", "#6cc3f5", "#ee9fcb", "#f0913a", "#3fd0a3", "#e8e8e8")
_SHADES = 12  # of each ink, on its way to the ground

# In pixels, of which a phone shows a little over two to the point.
_WIDTH, _EDGE, _TOP, _BOTTOM = 640, 16, 60, 52
_LEAST_HEIGHT, _ROW, _WIDEST_NAME = 230, 31, 220
_INSET, _LEADER, _BADGE = 14, 36, 14  # from grid to day 0; last day to marker; marker to name


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    points: tuple[tuple[int, int], ...]  # day and value, in order of day
    style: int
    jumps: tuple[tuple[int, bool], ...] = ()  # day and way: True is up


@dataclass(frozen=True, slots=True)
class Plot:
    title: str
    lines: tuple[Line, ...]
    key: str = ""


@lru_cache(64)  # of about 15 kB each
def draw(plot: Plot) -> bytes:
    """Recent pictures are kept, since many ask for `/market` on one day."""
    sheet = _Sheet(plot)
    sheet.trace()
    sheet.letter()
    png = BytesIO()
    few_colours = sheet.picture.quantize(palette=_palette(), dither=Image.Dither.NONE)
    few_colours.save(png, "PNG", compress_level=3)
    return png.getvalue()


class _Sheet:
    """One plot, laid out. The lines get whatever width the figures and the names leave."""

    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        height = max(_LEAST_HEIGHT, _ROW * len(plot.lines))
        self.bottom = _TOP + height
        self.picture = Image.new("RGB", (_WIDTH, self.bottom + _BOTTOM), GROUND)

        self.last = max(line.points[-1][0] for line in plot.lines)
        self.low, self.high = scales.span([v for line in plot.lines for _, v in line.points])
        levels = scales.levels(self.low, self.high, most=height // 38)
        self.figures = {level: stencil(label, FIGURE) for level, label in levels.items()}
        self.left = _EDGE + max(figure.width for figure in self.figures.values()) + 8

        ordered = sorted(plot.lines, key=lambda line: (-line.points[-1][1], line.style))
        ends = [self.y(line.points[-1][1]) for line in ordered]
        self.rows = list(zip(ordered, scales.spread(ends, _ROW, _TOP, self.bottom), strict=True))
        self.names = [stencil(fitted(line.name, _WIDEST_NAME), NAME) for line in ordered]
        self.badges = _WIDTH - _EDGE - max(name.width for name in self.names) - _BADGE
        self.right = self.badges - _LEADER

    def x(self, day: int) -> float:
        first = self.left + _INSET
        return first + (self.right - first) * day / max(1, self.last)

    def y(self, value: int) -> int:
        share = (value - self.low) / (self.high - self.low)
        return round(self.bottom - (self.bottom - _TOP) * share)

    def at(self, day: int, value: int) -> Point:
        return self.x(day), self.y(value)

    def trace(self) -> None:
        pen = Pen((self.left, _TOP - 2, self.badges + _BADGE, self.bottom + 2), GROUND)
        for level in map(self.y, self.figures):
            pen.stroke([(self.left, level), (self.right + 8, level)], _GRID, 1.3)
        for line, row in self.rows:
            colour, marker = _look(line)
            x, y = self.at(*line.points[-1])
            pen.stroke([(x + 9, y), (self.right + 10, y), (self.badges - 4, row)], colour, 1.5)
            pen.mark((self.badges, row), marker, colour, 6.5)
        for line in reversed(self.plot.lines):
            colour, marker = _look(line)
            path = [self.at(*point) for point in line.points]
            pen.stroke(path, colour, 3.5)
            for point in path[:: -(1 + len(path) // 16)]:
                pen.mark(point, marker, colour, 4.4)
        for line in self.plot.lines:
            for day, up in line.jumps:
                point, triangle = self.at(day, dict(line.points)[day]), UP if up else DOWN
                pen.mark(point, triangle, GROUND, 15)
                pen.mark(point, triangle, _look(line)[0], 11.5)
        pen.onto(self.picture)

    def letter(self) -> None:
        self.stamp(stencil(self.plot.title, TITLE), _INK, _EDGE, _TOP / 2)
        key = stencil(self.plot.key, NAME)
        self.stamp(key, _FAINT, _WIDTH - _EDGE - key.width, _TOP / 2)
        for level, figure in self.figures.items():
            self.stamp(figure, _FAINT, self.left - 8 - figure.width, self.y(level))
        for day, label in scales.days(self.last).items():
            figure = stencil(label, FIGURE)
            self.stamp(figure, _FAINT, self.x(day) - figure.width / 2, self.bottom + 24)
        for (line, row), name in zip(self.rows, self.names, strict=True):
            self.stamp(name, _look(line)[0], self.badges + _BADGE, row)

    def stamp(self, words: Image.Image, ink: str, left: float, middle: float) -> None:
        self.picture.paste(ink, (round(left), round(middle - words.height / 2)), words)


def _look(line: Line) -> tuple[str, Shape]:
    return _COLOURS[line.style % len(_COLOURS)], MARKERS[line.style % len(MARKERS)]


@cache
def _palette() -> Image.Image:
    """A picture in these few colours is a third of the size, and quicker to compress."""
    ground = ImageColor.getrgb(GROUND)
    shades = [
        round(dark + (light - dark) * shade / _SHADES)
        for ink in (_FAINT, _INK, *_COLOURS)
        for shade in range(1, _SHADES + 1)
        for dark, light in zip(ground, ImageColor.getrgb(ink), strict=True)
    ]
    holder = Image.new("P", (1, 1))
    holder.putpalette([*ground, *ImageColor.getrgb(_GRID), *shades])
    return holder
