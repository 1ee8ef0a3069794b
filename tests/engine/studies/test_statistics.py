"""The intervals, against values from the tables."""

from dataclasses import astuple

import pytest

from engine.studies.statistics import evenness, mean, share


def test_a_share_has_wilsons_interval():
    assert astuple(share(10, 100)) == pytest.approx((0.1, 0.0552, 0.1744), abs=1e-4)


def test_a_share_of_none_still_has_room_above_it():
    assert astuple(share(0, 20)) == pytest.approx((0, 0, 0.1611), abs=1e-4)


def test_a_mean_reaches_two_standard_errors_either_way():
    assert astuple(mean([1, 3] * 50)) == pytest.approx((2, 1.803, 2.197), abs=1e-3)


def test_evenness_is_the_chi_squared_tail():
    assert evenness([120, 80, 115, 85, 100, 100, 100]) == pytest.approx(0.0517, abs=2e-3)
    assert evenness([100] * 7) > 0.99
