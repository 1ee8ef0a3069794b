"""What a study found, and the ways that it is written down."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Self

from engine.studies.statistics import Estimate, clustered

ALL = "all minds"  # no entry can have this name


@dataclass(frozen=True, slots=True)
class Row:
    """An estimate has an interval, a count has none, and too small a sample gives no value."""

    measure: str
    mind: str
    n: int
    value: float | None = None
    low: float | None = None
    high: float | None = None

    @classmethod
    def of(cls, measure: str, mind: str, n: int, estimate: Estimate | None) -> Self:
        return cls(measure, mind, n, **(asdict(estimate) if estimate else {}))

    def __str__(self) -> str:
        if self.value is None:
            return "not measurable"
        if self.low is None:
            return f"{self.value:.0f}"
        return f"{self.value:+.2f} ({self.low:+.2f} to {self.high:+.2f})"


@dataclass(frozen=True, slots=True)
class Seen:
    """One observation."""

    mind: str
    cluster: int
    value: float


def by_mind(seen: Sequence[Seen]) -> Iterator[tuple[str, Sequence[Seen]]]:
    """All together first, unless one mind made them all."""
    minds = sorted({it.mind for it in seen})
    if len(minds) != 1:
        yield ALL, seen
    for mind in minds:
        yield mind, [it for it in seen if it.mind == mind]


def estimated(
    measure: str,
    seen: Iterable[Seen],
    estimator: Callable[[Sequence[tuple[int, float]]], Estimate | None] = clustered,
) -> list[Row]:
    return [
        Row.of(measure, mind, len(its), estimator([(it.cluster, it.value) for it in its]))
        for mind, its in by_mind(list(seen))
    ]


def counted(measure: str, seen: Iterable[Seen]) -> list[Row]:
    return [
        Row(measure, mind, len(its), sum(it.value for it in its) if its else None)
        for mind, its in by_mind(list(seen))
    ]


@dataclass(slots=True)
class Tally:
    calls: int = 0
    fallbacks: int = 0  # left to instinct, and so no choice of the model's
    failures: int = 0  # those of the fallbacks that got no reply at all
    resumed: int = 0  # read from an earlier run


@dataclass(frozen=True, slots=True)
class Findings:
    study: str
    question: str
    rows: Sequence[Row]  # the first is the headline
    models: dict[str, Tally]

    def document(self) -> dict[str, object]:
        headline = self.rows[0]
        effect = {"effect": headline.value, "low": headline.low, "high": headline.high}
        return effect | asdict(self)

    def table(self) -> str:
        lines, measure = [self.question], ""
        width = max(len(row.mind) for row in self.rows) + 2
        for row in self.rows:
            if row.measure != measure:
                lines += ["", measure := row.measure]
            lines.append(f"  {row.mind:{width}}{row!s:30}n = {row.n:,}")
        lines += ["", "Any interval is 95%. Instinct is a rule, and not a model."]
        lines += (
            f"{name}: {it.calls:,} calls, of which {it.fallbacks:,} fell back to instinct "
            f"({it.failures:,} with no reply) and {it.resumed:,} came from an earlier run."
            for name, it in self.models.items()
        )
        return "\n".join(lines)
