"""A study's rows as a picture: a panel for each measure, and a line for each mind."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from engine.core.question import INSTINCT
from engine.studies.minds.findings import Findings, Row

_MODEL, _RULE = "#0072b2", "#666666"


def draw(findings: Findings, path: Path) -> None:
    panels = [list(rows) for _, rows in groupby(findings.rows, lambda row: row.measure)]
    size = (7.5, 0.5 + 0.7 * len(panels) + 0.25 * len(findings.rows))
    figure = Figure(figsize=size, dpi=100, layout="constrained")
    figure.suptitle(findings.question, size=11, weight="bold")
    grid = figure.add_gridspec(len(panels), height_ratios=[len(rows) for rows in panels])
    for place, rows in enumerate(panels):
        _panel(figure.add_subplot(grid[place]), rows)
    figure.savefig(path)


def _panel(axes: Axes, rows: Sequence[Row]) -> None:
    axes.set_title(rows[0].measure, loc="left", size=9)
    axes.axvline(0, color="black", linewidth=0.8)
    for place, row in enumerate(rows):
        colour = _RULE if row.mind == INSTINCT else _MODEL
        if row.low is not None and row.high is not None:
            axes.plot([row.low, row.high], [place, place], color=colour, linewidth=2)
        if row.value is not None:
            axes.plot(row.value, place, "o", color=colour, clip_on=False)
        beside = axes.get_yaxis_transform()
        axes.text(1.03, place, f"{row}, n = {row.n:,}", transform=beside, size=8, va="center")
    if all(row.low is None for row in rows):  # counts, shown against all that were checked
        axes.set_xlim(0, max(1, *(row.n for row in rows)))
    axes.set_yticks(range(len(rows)), [row.mind for row in rows])
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.tick_params(labelsize=8, left=False)
    axes.spines[["top", "right", "left"]].set_visible(False)
