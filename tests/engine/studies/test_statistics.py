"""The intervals, against values from the tables."""

import random
from dataclasses import astuple

import pytest

from engine.studies.statistics import (
    clustered,
    clustered_share,
    correlated,
    evenness,
    mean,
    share,
    student,
)


def test_a_share_has_wilsons_interval():
    assert astuple(share(10, 100)) == pytest.approx((0.1, 0.0552, 0.1744), abs=1e-4)


def test_a_share_of_none_still_has_room_above_it():
    assert astuple(share(0, 20)) == pytest.approx((0, 0, 0.1611), abs=1e-4)


def test_a_mean_has_students_interval_which_is_wide_for_a_few_chapters():
    assert astuple(mean([1, 3] * 50)) == pytest.approx((2, 1.801, 2.199), abs=1e-3)
    assert astuple(mean([1, 2, 3])) == pytest.approx((2, -0.484, 4.484), abs=1e-3)


def test_evenness_is_the_chi_squared_tail():
    assert evenness([120, 80, 115, 85, 100, 100, 100]) == pytest.approx(0.0517, abs=2e-3)
    assert evenness([100] * 7) > 0.99


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (5, 2.571), (10, 2.228), (100, 1.984)])
def test_students_t_matches_the_tables(freedom, t):
    assert student(freedom) == pytest.approx(t, abs=0.003)


def test_the_interval_covers_the_truth_19_times_in_20_when_games_differ():
    dice, covered = random.Random(0), 0
    for _ in range(1000):
        games = enumerate(dice.gauss(0, 1) for _ in range(6))
        it = clustered((game, luck + dice.gauss(0, 0.3)) for game, luck in games for _ in range(5))
        covered += it.low < 0 < it.high
    assert 930 <= covered <= 970


def test_a_share_of_none_is_bounded_by_its_games_and_not_its_rows():
    assert clustered_share([(n % 4, 0) for n in range(400)]).high == pytest.approx(0.49, abs=0.01)


def test_a_correlation_has_fishers_interval():
    it = correlated([(1, 2), (2, 1), (3, 4), (4, 3), (5, 5)])
    assert (it.value, it.low, it.high) == pytest.approx((0.8, -0.28, 0.986), abs=0.005)


def test_too_little_gives_no_estimate():
    assert clustered([(1, 0.0), (1, 2.0)]) is None
    assert correlated([(1, 1), (2, 2), (3, 3)]) is None
    assert correlated([(0, n) for n in range(9)]) is None
