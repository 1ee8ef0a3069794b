import subprocess
import sys
from statistics import correlation, fmean

from engine.core.chance import fingerprint, roll, stream


def test_a_roll_is_the_same_in_another_process():
    code = "from engine.core.chance import *; print(roll(7, 'a', 1), stream(7, 'a').random())"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert printed.split() == [str(roll(7, "a", 1)), str(stream(7, "a").random())]


def test_rolls_are_even_and_one_purpose_tells_nothing_of_another():
    jobs, deck = ([roll(seed, purpose) for seed in range(4000)] for purpose in ("jobs", "deck"))
    assert 0 <= min(jobs) < max(jobs) < 1
    assert abs(fmean(jobs) - 0.5) < 0.02
    assert abs(correlation(jobs, deck)) < 0.05


def test_the_parts_of_a_purpose_do_not_run_together():
    assert len({roll(1, 12, 3), roll(1, 1, 23), roll(11, 2, 3)}) == 3


def test_anyone_can_check_the_fingerprint_with_sha256sum():
    assert fingerprint(123) == "a665a45920422f9d417e4867efdc4fb8a04a1f3fff1fa07e998e86f7f7a27ae3"
