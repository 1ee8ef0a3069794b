"""What a chart costs, beside Matplotlib's stock figure of the same lines.

python -m benchmarks.charts
"""

import random
import statistics
import time
from functools import partial
from io import BytesIO
from itertools import accumulate

from bot.cards.plot import Line, Plot, draw

ROUNDS = 15


def walk(lines: int, days: int) -> Plot:
    dice = random.Random(1)
    paths = (accumulate(dice.randint(-90, 90) for _ in range(days + 1)) for _ in range(lines))
    return Plot(
        "Fortunes",
        tuple(Line(f"{n + 1}. Bramblewick", dict(enumerate(p)), n) for n, p in enumerate(paths)),
    )


def stock(plot: Plot) -> bytes:
    from matplotlib.figure import Figure

    figure = Figure(layout="constrained")
    axes = figure.subplots()
    for line in plot.lines:
        axes.plot(list(line.points), list(line.points.values()), marker="o", label=line.name)
    axes.legend()
    picture = BytesIO()
    figure.savefig(picture)
    return picture.getvalue()


def cost(make: partial[bytes], rounds: int = ROUNDS) -> str:
    times = []
    for _ in range(rounds):
        began = time.process_time()
        picture = make()
        times.append(time.process_time() - began)
    return f"{1000 * statistics.median(times):.0f} ms of CPU, {len(picture) // 1024} KB"


if __name__ == "__main__":
    print(f"The first, with its imports: {cost(partial(draw, walk(5, 12)), 1)}")
    for lines in (5, 12):
        plot = walk(lines, 12)
        print(f"{lines} lines: {cost(partial(draw, plot))}; stock: {cost(partial(stock, plot))}")
