"""`wood simulate`, on the real worlds and the real workshop."""

import asyncio
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
import tomli_w

from tests.faults.frozen import thaw
from tests.mock_models import LINE, MockModels

INSTINCT = ("simulate", "--council", "instinct")
PROMISED = {"chapter", "day", "creature", "model", "messages", "raw", "choice", "outcome"}


def read_trace(path="trace.jsonl"):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


async def apart(*args, **environment):
    """The command's output from a process of its own."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", *map(str, args)),
        stdout=subprocess.PIPE,
        env=os.environ | environment,
    )
    out, _ = await process.communicate()
    assert process.returncode == 0
    return out.decode()


def test_the_account_tells_each_day_the_standings_and_who_decided(wood):
    run = wood(*INSTINCT, "--days", 2, "--patrons", 3)
    assert run.code == 0
    assert (run.out.count("  Day "), run.out.count(" pebbles")) == (2, 3)
    assert "1. House " in run.out and "(100%)" in run.out.split("instinct: ")[1]


@pytest.mark.parametrize("world", ["wood", "Moot"])
def test_the_trace_has_a_line_for_each_decision_that_the_json_counts(wood, world):
    Path("trace.jsonl").write_text("an older run\n")
    options = ("--world", world, "--days", 1, "--chapters", 2, "--trace", "trace.jsonl", "--json")
    document, lines = json.loads(wood(*INSTINCT, *options).out), read_trace()
    assert document["decisions"]["by_mind"] == {"instinct": len(lines)}
    assert document["decisions"]["longest_prompt_tokens"] is None
    assert all(line.keys() >= PROMISED and line["messages"] for line in lines)
    assert {line["chapter"] for line in lines} == {1, 2}
    assert len({chapter["seed"] for chapter in document["chapters"]}) == 2


def test_a_moot_is_told_to_its_end(wood):
    assert "The ducks were" in wood(*INSTINCT, "--world", "moot").out


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("--days", 0), "equal to 1"),
        (("--days", 31), "equal to 30"),
        (("--patrons", 0), "equal to 1"),
        (("--patrons", 13), "equal to 12"),
        (("--chapters", 0), "equal to 1"),
        (("--seed", -1), "--seed"),
        (("--seed", "acorn"), "--seed"),
        (("--world", "pond"), "pond"),
        (("--council", "instinkt"), "instinkt"),
        (("--trace", "nowhere/trace.jsonl"), "cannot be written: No such file"),
        (("--trace", "."), "cannot be written"),
    ],
)
def test_a_bad_value_is_refused_before_any_model_loads(wood, monkeypatch, args, message):
    monkeypatch.setattr("bot.cli.simulate.open_council", None)
    Path("trace.jsonl").write_text("an older run\n")
    run = wood("simulate", "--json", "--trace", "trace.jsonl", *args)
    assert (run.code, run.out) == (2, "")
    assert message in run.err
    assert Path("trace.jsonl").read_text() == "an older run\n"


@pytest.mark.parametrize(
    "name",
    [
        "data/wood.db",
        "data/wood.db-wal",
        "data/wood.db.lock",
        "link",
        "safe/wood.db",
        ".env",
        "my.toml",
    ],
)
def test_a_trace_replaces_no_database_and_no_settings(wood, tmp_path, name):
    def files():
        return {it: it.read_bytes() for it in tmp_path.rglob("*") if it.is_file()}

    thaw(tmp_path / "data"), thaw(tmp_path / "safe")
    Path("link").hardlink_to("data/wood.db")
    for settings in (".env", "my.toml"):
        Path(settings).write_text("# mine\n")
    before = files()
    assert wood(*INSTINCT, "--days", 1, "--trace", name).code == 2
    assert files() == before


@pytest.mark.slow
async def test_a_seed_fixes_the_output_and_the_trace_from_one_process_to_the_next(tmp_path):
    async def run(seed, hashing):
        trace = tmp_path / f"{seed}-{hashing}.jsonl"
        options = ("--seed", seed, "--days", 5, "--chapters", 2, "--trace", trace)
        out = await apart(*INSTINCT, *options, PYTHONHASHSEED=hashing)
        return out, trace.read_text()

    first = await run(7, "1")
    assert first == await run(7, "2")
    assert first[1] != (await run(8, "1"))[1]


@pytest.mark.slow
async def test_models_are_credited_only_with_what_they_decided(tmp_path):
    council, trace = tmp_path / "council.toml", tmp_path / "trace.jsonl"
    async with MockModels() as server:
        server.set("babbler", mode="garbage")
        models = {name: {"base_url": server.url, "model": name} for name in ("sound", "babbler")}
        seats = {"oona": "sound", "murk": "babbler"}
        council.write_text(tomli_w.dumps({"models": models, "seats": seats}))
        options = ("simulate", "--council", council, "--days", 3, "--patrons", 1)
        decisions = json.loads(await apart(*options, "--trace", trace, "--json"))["decisions"]
        account = await apart(*options)
    lines = read_trace(trace)
    asked = Counter(line["creature"] for line in lines)
    assert decisions["by_mind"] == {"sound": asked["oona"], "instinct": len(lines) - asked["oona"]}
    assert decisions["by_seat"]["babbler"] == {"dropped": asked["murk"]}
    fit = decisions["model_lines_fit_to_show"]
    assert fit["share"] == 1 and 0 < fit["of"] < asked["oona"]  # on most days, none is asked for
    assert decisions["longest_prompt_tokens"] == max(line["prompt_tokens"] for line in lines) > 0
    assert f'Oona (sound): "{LINE}"' in account and f"dropped {asked['murk']}" in account
