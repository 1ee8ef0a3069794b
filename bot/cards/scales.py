"""Where things go on a chart: its span, its ticks, and the rows for its names."""

from collections.abc import Sequence
from itertools import count
from math import ceil, floor

_UNITS = ((10**12, "T"), (10**9, "B"), (10**6, "M"), (10**3, "k"))


def span(values: Sequence[int]) -> tuple[float, float]:
    """With room above and below, and enough that three or four digits tell the ticks apart."""
    low, high = min(values), max(values)
    room = max(2, (high - low) * 0.08, max(high, -low) / 100)
    return low - room, high + room


def levels(low: float, high: float, most: int) -> dict[int, str]:
    """Up to `most` round values between `low` and `high`, with their labels."""
    steps = (tenths * 10**power // 10 for power in count() for tenths in (10, 20, 25, 50))
    step = next(step for step in steps if (high - low) / step < most)
    ticks = [step * n for n in range(ceil(low / step), floor(high / step) + 1)]
    return {tick: _figure(tick, max(high, -low)).replace("-", "−") for tick in ticks}


def days(last: int) -> dict[int, str]:
    step = next((step for step in (1, 2, 3, 5, 10) if last <= 4 * step), ceil(last / 4))
    return {day: str(day or "day 0") for day in range(0, last + 1, step)}


def spread(wanted: Sequence[float], gap: float, top: float, bottom: float) -> list[float]:
    """Rows at least `gap` apart, each as near as may be to its place in the sorted `wanted`."""
    huddles: list[tuple[float, int]] = []  # the middle of each run of touching rows, and its size
    for middle in wanted:
        size = 1
        while huddles and middle - huddles[-1][0] < gap * (size + huddles[-1][1]) / 2:
            above, more = huddles.pop()
            middle, size = (middle * size + above * more) / (size + more), size + more
        huddles.append((middle, size))
    rows = [middle + gap * (n - (size - 1) / 2) for middle, size in huddles for n in range(size)]
    return [
        min(max(row, top + gap * (n + 0.5)), bottom - gap * (len(rows) - n - 0.5))
        for n, row in enumerate(rows)
    ]


def _figure(value: int, largest: float) -> str:
    if largest < 100_000 or not value:
        return f"{value:,}"
    if largest >= 10**15:
        return f"{value:.4g}".replace("e+", "e")
    unit, letter = next(pair for pair in _UNITS if largest >= pair[0])
    return f"{value / unit:g}{letter}"
