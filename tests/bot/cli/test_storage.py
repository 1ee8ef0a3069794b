"""`wood backup` and `wood replay`, on games of the real worlds."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.backup import backup
from bot.cli.replay import replay
from engine import moot
from engine import wood as market
from engine.core.errors import SetupError
from tests.engine.runtime.rig import Rig
from tests.faults.frozen import thaw

app = typer.Typer()
app.command()(backup)
app.command()(replay)


def wood(*args):
    return CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)


async def play(path):
    """A whole chapter of the wood and the start of a moot, with a restart every day."""
    rig = Rig(path)
    rig.world, rig.other, rig.minds.cold = market.Wood(), moot.Moot(), True
    await rig.boot()
    try:
        await rig.runtime.start("1234", "wood", channel="#wood", days=4)
        while (await rig.status("1234")).moment:
            await rig.dusk("1234")
            await rig.boot()
        await rig.runtime.start("1234", "moot")
        await rig.dusk("1234")
    finally:
        await rig.stop()


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    path = tmp_path_factory.mktemp("played") / "wood.db"
    asyncio.run(play(path))
    return path


@pytest.fixture(autouse=True)
def database(played, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WOOD_DATA_DIR", str(tmp_path))
    return shutil.copy(played, tmp_path)


@pytest.mark.parametrize(
    ("args", "pattern"),
    [((), "backups/wood-*.db"), (("v1.2/",), "v1.2/wood-*.db"), (("may.db",), "may.db")],
)
def test_a_backup_goes_where_it_is_told_and_replays(args, pattern):
    copy = Path(wood("backup", *args).stdout.strip())
    assert copy.match(pattern)
    result = wood("replay", "--database", copy, "--json")
    document = json.loads(result.stdout)
    assert (result.exit_code, document["verified"]) == (0, True)
    assert [each["world"] for each in document["chapters"]] == ["wood", "moot"]


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (("backup", "x" * 300), "too long"),
        (("backup", "wood.db-wal"), "belongs to a database"),
        (("replay", "--database", "x" * 300), "Give --database"),
        (("replay", "--database", "~no-such-user/wood.db"), "Give --database"),
    ],
)
def test_a_path_that_cannot_be_used_is_explained(args, said):
    with pytest.raises(SetupError, match=said):
        wood(*args)


def test_a_data_folder_that_cannot_be_looked_into_is_explained(monkeypatch):
    monkeypatch.setenv("WOOD_DATA_DIR", "x" * 300)
    with pytest.raises(SetupError, match="Cannot use"):
        wood("replay")


def test_a_chapter_with_a_hole_in_its_log_fails_and_the_others_pass(database):
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("DELETE FROM log WHERE id = (SELECT max(id) FROM log)")
    result = wood("replay")
    assert result.exit_code == 1
    assert "Forest 1234, moot 1: The state differs in: game" in result.stdout
    assert wood("replay", "--forest", " 1234", "--world", "Wood", "--chapter", 1).exit_code == 0


def test_chapters_played_under_earlier_rules_are_not_called_damaged(tmp_path):
    old = thaw(tmp_path / "old")
    result = wood("replay", "--database", old)
    assert result.exit_code == 0 and result.stdout.count("played under earlier rules") == 2
    chapters = json.loads(wood("replay", "--database", old, "--json").stdout)["chapters"]
    assert [(it["world"], it["earlier_rules"], it["commands"] > 0) for it in chapters] == [
        ("wood", True, False),
        ("moot", False, True),
        ("wood", True, False),
    ]


@pytest.mark.parametrize("args", [("--chapter", 2), ("--forest", 5), ("--world", "pond")])
def test_replaying_nothing_is_an_error_and_not_a_pass(args):
    with pytest.raises(SetupError, match="no such chapter"):
        wood("replay", *args)
