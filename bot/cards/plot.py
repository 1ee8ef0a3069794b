"""Draws lines as a PNG that can be read on a phone.

The picture brings its own background, so it suits dark and light themes alike. No meaning rests
on colour: each line has its own marker, and its name where it ends. Matplotlib takes a second to
load, so it is imported at the first drawing, and without pyplot, so any thread may draw.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.backend_bases import RendererBase
    from matplotlib.text import Text

_GROUND, _GRID, _FAINT, _INK = "#1c2621", "#36443c", "#b4c0b8", "#ffffff"
# After Okabe and Ito's palette for the colour-blind, lightened for a dark ground.
_COLOURS = ("#f0e442", "#6cc3f5", "#ee9fcb", "#f0913a", "#3fd0a3", "#e8e8e8")
_MARKERS = ("o", "s", "D", "P", "X", "*", "p")  # triangles are kept for jumps

# In inches. A phone shows the picture about 290 points wide, so type looks 1.25 times its size.
_WIDTH, _LEAST_HEIGHT, _ROW = 3.2, 1.15, 0.155
_LEFT, _TOP, _BOTTOM = 0.38, 0.3, 0.26
_DPI, _TYPE = 200, 8


@dataclass(frozen=True, slots=True)
class Line:
    name: str
    points: Mapping[int, int]  # by day
    style: int
    jumps: Mapping[int, bool] = field(default_factory=dict)  # by day: True is up

    @property
    def end(self) -> tuple[int, int]:
        return max(self.points.items())


@dataclass(frozen=True, slots=True)
class Plot:
    title: str
    lines: tuple[Line, ...]
    key: str = ""
    margin: float = 1.35  # inches for the names


def draw(plot: Plot) -> bytes:
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    inner = max(_LEAST_HEIGHT, _ROW * len(plot.lines))
    height = inner + _TOP + _BOTTOM
    figure = Figure(figsize=(_WIDTH, height), dpi=_DPI, facecolor=_GROUND)
    canvas = FigureCanvasAgg(figure)
    box = (_LEFT / _WIDTH, _BOTTOM / height, 1 - (_LEFT + plot.margin) / _WIDTH, inner / height)
    axes = figure.add_axes(box, facecolor=_GROUND)
    top = 1 - _TOP / 2 / height
    figure.text(0.03, top, plot.title, color=_INK, size=_TYPE + 1, weight="bold", va="center")
    figure.text(0.97, top, plot.key, color=_FAINT, size=_TYPE, ha="right", va="center")
    for line in reversed(plot.lines):
        _trace(axes, line)
    _frame(axes, plot.lines)
    _label(axes, plot.lines, _ROW / inner, canvas.get_renderer())  # type: ignore[no-untyped-call]
    picture = BytesIO()
    canvas.print_png(picture)  # type: ignore[no-untyped-call]
    return picture.getvalue()


def _look(line: Line) -> tuple[str, str]:
    return _COLOURS[line.style % len(_COLOURS)], _MARKERS[line.style % len(_MARKERS)]


def _trace(axes: "Axes", line: Line) -> None:
    colour, marker = _look(line)
    days, values = zip(*sorted(line.points.items()), strict=True)
    every = slice(None, None, -(1 + len(days) // 16))
    axes.plot(days, values, color=colour, lw=1.2, marker=marker, ms=3, mew=0, markevery=every)
    for up, shape in ((True, "^"), (False, "v")):
        if days := tuple(day for day, way in line.jumps.items() if way is up):
            heights = [line.points[day] for day in days]
            axes.plot(days, heights, shape, color=colour, ms=7.5, mec=_GROUND, mew=0.6, zorder=3)


def _frame(axes: "Axes", lines: Sequence[Line]) -> None:
    from matplotlib.ticker import MaxNLocator

    last = max(1, *(line.end[0] for line in lines))
    values = [value for line in lines for value in line.points.values()]
    room = max(2, (max(values) - min(values)) * 0.08)
    axes.set_xlim(-0.04 * last, 1.05 * last)
    axes.set_ylim(min(values) - room, max(values) + room)
    days = range(0, last + 1, 1 + (last - 1) // 4)
    axes.set_xticks(days, [str(day or "day 0") for day in days])
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 2.5, 5, 10]))
    axes.ticklabel_format(axis="y", style="plain", useOffset=False)
    axes.tick_params(colors=_FAINT, labelsize=_TYPE - 1, length=0)
    axes.grid(axis="y", color=_GRID, lw=0.5)
    axes.spines[:].set_visible(False)


def _label(axes: "Axes", lines: Sequence[Line], gap: float, renderer: "RendererBase") -> None:
    low, high = axes.get_ylim()
    ordered = sorted(lines, key=lambda line: (line.end[1], -line.style))
    ends = [(line.end[1] - low) / (high - low) for line in ordered]
    beside = {"transform": axes.transAxes, "clip_on": False}
    for line, end, row in zip(ordered, ends, _spread(ends, gap), strict=True):
        colour, marker = _look(line)
        axes.plot([0.98, 1.05], [end, row], color=colour, lw=0.5, **beside)  # type: ignore[arg-type]
        axes.plot(1.05, row, marker, color=colour, ms=4.5, mew=0, **beside)  # type: ignore[arg-type]
        label = axes.text(1.09, row, "", color=colour, size=_TYPE, va="center", parse_math=False)
        label.set_transform(axes.transAxes)
        _fit(label, _drawable(line.name), renderer)


def _spread(wanted: Sequence[float], gap: float) -> list[float]:
    """Rows between 0 and 1, near the rising heights `wanted`, and at least `gap` apart."""
    rows: list[float] = []
    for height in wanted:
        rows.append(max(height, rows[-1] + gap if rows else gap / 2))
    return [min(row, 1 - gap * (len(rows) - place - 0.5)) for place, row in enumerate(rows)]


def _fit(label: "Text", name: str, renderer: "RendererBase") -> None:
    label.set_text(name)
    while name and label.get_window_extent(renderer).x1 > (_WIDTH - 0.03) * _DPI:
        name = name[: min(len(name) - 1, 24)].rstrip()
        label.set_text(name + "…")


def _drawable(name: str) -> str:
    """Without what the font lacks, such as most emoji and Chinese. A rank is always left."""
    return " ".join("".join(letter for letter in name if ord(letter) in _glyphs()).split())


@cache
def _glyphs() -> frozenset[int]:
    from matplotlib.font_manager import FontProperties, findfont, get_font

    return frozenset(get_font(findfont(FontProperties())).get_charmap())
