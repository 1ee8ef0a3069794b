"""Estimates with their 95% intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float


def share(hits: float, trials: int) -> Estimate:
    """Wilson's interval, which stays honest near none and near all."""
    rate, pull = hits / trials, _Z**2 / trials
    middle = (rate + pull / 2) / (1 + pull)
    reach = _Z * sqrt(rate * (1 - rate) / trials + pull / (4 * trials)) / (1 + pull)
    return Estimate(rate, max(0.0, middle - reach), min(1.0, middle + reach))


def mean(values: Sequence[float]) -> Estimate:
    """The normal interval, for samples of dozens or more."""
    middle = fmean(values)
    reach = _Z * stdev(values) / sqrt(len(values)) if len(values) > 1 else 0.0
    return Estimate(middle, middle - reach, middle + reach)


def evenness(counts: Sequence[float]) -> float:
    """How often equal chances would give counts this uneven: chi-squared, by Wilson–Hilferty."""
    expected, freedom = fmean(counts), len(counts) - 1
    spread = 2 / (9 * freedom)
    ratio = sum((count - expected) ** 2 for count in counts) / expected / freedom
    return 1 - NormalDist(1 - spread, sqrt(spread)).cdf(ratio ** (1 / 3))
