"""95% intervals that allow for small samples, and for observations that share a game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import atanh, sqrt, tanh
from statistics import NormalDist, correlation, pstdev

from engine.studies.statistics import Estimate, share

_Z = NormalDist().inv_cdf(0.975)
_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}
_FLAT = 1e-9


def student(freedom: int) -> float:
    """The 97.5th percentile of Student's t. Beyond the table, Cornish and Fisher's series."""
    first = (_Z**3 + _Z) / 4
    second = (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96
    third = (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384
    return _FEW.get(freedom, _Z + first / freedom + second / freedom**2 + third / freedom**3)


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
