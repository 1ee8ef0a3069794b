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


@pytest.mark.slow
def test_a_study_states_its_calls_and_writes_a_table_json_and_a_plot(wood, tmp_path):
    run = wood("study", "poverty", "--council", "instinct", "--pairs", 10, "--json")
    found, stem = json.loads(run.out), tmp_path / "studies" / "poverty"
    assert run.code == 0
    assert "0 model calls" in run.err
    assert found["low"] <= found["effect"] <= found["high"]
    assert json.loads(stem.with_suffix(".json").read_text()) == found
    assert f"{found['effect']:+.2f}" in stem.with_suffix(".txt").read_text()
    assert stem.with_suffix(".png").read_bytes().startswith(b"\x89PNG")


def test_a_folder_that_cannot_be_made_is_named(wood, tmp_path):
    (tmp_path / "taken").touch()
    run = wood("study", "goals", "--council", "instinct", "--folder", "taken")
    assert run.code != 0
    assert "Cannot use taken" in run.err
