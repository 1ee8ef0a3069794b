"""`wood study`."""

import json

import pytest


@pytest.mark.slow
def test_balance_gives_each_strategys_share_of_the_chapters(wood):
    run = wood("study", "balance", "--chapters", 3, "--seed", 5, "--json")
    rates = json.loads(run.out)["win_rate"]
    assert run.code == 0
    assert rates["idle"] == 0
    assert sum(rates.values()) == pytest.approx(1)


def test_too_few_chapters_are_refused(wood):
    run = wood("study", "balance", "--chapters", 0)
    assert run.code == 2
    assert "--chapters" in run.err
