"""Estimates with their 95% intervals."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import atanh, sqrt, tanh
from statistics import NormalDist, correlation, fmean, pstdev

_Z = NormalDist().inv_cdf(0.975)
_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}
_FLAT = 1e-9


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


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t. Beyond the table, Cornish and Fisher's series."""
    first = (_Z**3 + _Z) / 4
    second = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _FEW.get(freedom, _Z + first / freedom + second / freedom**2 + third / freedom**3)


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval, for independent values. A single one has none."""
    return clustered(enumerate(values)) or Estimate(values[0], values[0], values[0])


def clustered(values: Iterable[tuple[int, float]]) -> Estimate | None:
    """The mean of (cluster, value) pairs, in which only whole clusters count as independent."""
    clusters: defaultdict[int, list[float]] = defaultdict(list)
    for cluster, value in values:
        clusters[cluster].append(value)
    if (count := len(clusters)) < 2:
        return None
    total = sum(map(len, clusters.values()))
    middle = sum(map(sum, clusters.values())) / total
    scatter = sum((sum(each) - middle * len(each)) ** 2 for each in clusters.values())
    reach = student(count - 1) * sqrt(scatter * count / (count - 1)) / total
    return Estimate(middle, middle - reach, middle + reach)


def clustered_share(values: Sequence[tuple[int, float]]) -> Estimate | None:
    """Wilson's interval with one trial a cluster: wide, but it holds when there is no hit."""
    if not values:
        return None
    count = len({cluster for cluster, _ in values})
    return share(count * sum(hit for _, hit in values) / len(values), count)


def correlated(pairs: Sequence[tuple[float, float]]) -> Estimate | None:
    """Pearson's r with Fisher's interval. It needs four pairs, and some spread on both sides."""
    first, second = [it[0] for it in pairs], [it[1] for it in pairs]
    if len(pairs) < 4 or min(pstdev(first), pstdev(second)) < _FLAT:
        return None
    r = correlation(first, second)
    middle, reach = atanh(max(_FLAT - 1, min(1 - _FLAT, r))), _Z / sqrt(len(pairs) - 3)
    return Estimate(r, min(r, tanh(middle - reach)), max(r, tanh(middle + reach)))


def evenness(counts: Sequence[float]) -> float:
    """How often equal chances would give counts this uneven: chi-squared, by Wilson–Hilferty."""
    expected, freedom = fmean(counts), len(counts) - 1
    spread = 2 / (9 * freedom)
    ratio = sum((count - expected) ** 2 for count in counts) / expected / freedom
    return 1 - NormalDist(1 - spread, sqrt(spread)).cdf(ratio ** (1 / 3))
