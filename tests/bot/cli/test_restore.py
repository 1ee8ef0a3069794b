"""`wood restore`, of a format-1 backup over the file that went on from it."""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from filelock import FileLock

from bot.games import GAMES
from engine.store import open_reader, open_store
from tests.engine.store.test_erasing import holding, reading
from tests.faults.frozen import thaw

FOREST, EVERYBODY = "1001", {"p1": "Ada", "p2": "Zebedee", "p3": "Cy"}


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; {script}")


def rows(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def ask(path, question, *args):
    async def work():
        async with open_reader(path, GAMES.worlds) as reader:
            return await getattr(reader, question)(FOREST, *args)

    return asyncio.run(work())


@pytest.fixture
def backup(tmp_path):
    sql(path := thaw(tmp_path / "safe"), "UPDATE members SET name = 'Zebedee' WHERE patron = 'p2'")
    return path


@pytest.fixture
def live(tmp_path, backup):
    """Since the backup, Zebedee has been forgotten and Dot has come."""
    (tmp_path / "data").mkdir()
    path = shutil.copy(backup, tmp_path / "data" / "wood.db")

    async def go_on():
        async with open_store(path, GAMES.worlds) as store:
            await store.erase_member(FOREST, "p2")
            await store.enrol(FOREST, "1014", "Dot")

    asyncio.run(go_on())
    return path


@pytest.mark.parametrize("dusk_is_due", [False, True])
def test_the_forgotten_stay_forgotten_and_nothing_else_happens(wood, backup, live, dusk_is_due):
    sql(backup, "UPDATE prompts SET written_at = 0")
    if dusk_is_due:
        sql(backup, "UPDATE notes SET value = 1e6 WHERE name = 'uptime'")
    before = backup.read_bytes()
    assert wood("restore", backup).code == 0
    assert backup.read_bytes() == before
    assert ask(live, "names") == {"p1": "Ada", "p3": "Cy"}
    assert not holding(live.parent, "Zebedee")
    state = ask(live, "state", "wood")
    assert (state.day, "p1" in state.renown, "p2" in state.renown) == (5, True, False)
    for kept in ("SELECT nonce FROM outbox WHERE audience != 'p2'", "SELECT record FROM prompts"):
        assert set(rows(live, kept)) >= set(rows(backup, kept)) > set()


def test_the_old_file_is_kept_and_can_be_restored_in_its_turn(wood, backup, live):
    said = wood("restore", backup).out
    [aside] = live.parent.glob("*-before-restore-*")
    assert str(aside) in said
    assert wood("restore", aside).code == 0
    assert ask(live, "names") == {"p1": "Ada", "p3": "Cy", "p5": "Dot"}
    assert len(list(live.parent.glob("*-before-restore-*.db"))) == 2


def test_no_old_link_opens_and_a_shut_observatory_stays_shut(wood, backup, live):
    def key(path):
        [(searched,)] = rows(path, "SELECT observatory_key FROM forests")
        assert searched == ask(path, "forest").settings.observatory_key
        return searched

    wood("restore", backup)
    assert key(live) not in (None, key(backup))
    sql(live, "UPDATE forests SET observatory_key = NULL")
    wood("restore", backup)
    assert key(live) is None


def hide_the_members(path):
    [(page,)] = rows(path, "SELECT rootpage FROM sqlite_master WHERE name = 'members'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096 + 3)
        file.write(bytes(2))  # the page's count of rows


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: shutil.rmtree(path.parent),
        lambda path: path.rename(f"{path}-wal"),
        lambda path: path.write_text("Dear diary, " * 100),
        lambda path: path.write_bytes(b""),
        hide_the_members,
    ],
)
def test_an_old_file_that_is_missing_or_damaged_is_no_hindrance(wood, backup, live, spoil):
    spoil(live)
    old = [live.read_bytes()] if live.exists() else []
    run = wood("restore", backup)
    assert run.code == 0 and "is back" in run.out
    assert ask(live, "names") == EVERYBODY
    assert [it.read_bytes() for it in live.parent.glob("*-before-restore-*.db")] == old


@pytest.mark.parametrize(
    "afresh",
    [
        "DELETE FROM forests",
        "UPDATE chapters SET opened_at = opened_at + 1e6",
        "UPDATE forests SET patrons = 1",
    ],
)
def test_nobody_is_erased_on_the_word_of_a_file_that_never_knew_them(wood, backup, live, afresh):
    sql(live, afresh)
    assert wood("restore", backup).code == 0
    assert ask(live, "names") == EVERYBODY


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "no database at"),
        (lambda path: path.write_bytes(b""), "is empty"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "is damaged"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "newer version"),
    ],
)
def test_a_bad_backup_changes_nothing(wood, backup, live, spoil, cause):
    spoil(backup)
    before = {it: it.read_bytes() for it in live.parent.glob("*.db")}
    run = wood("restore", backup)
    assert run.code == 2 and cause in run.err and str(backup) in run.err
    assert {it: it.read_bytes() for it in live.parent.glob("*.db")} == before


@pytest.mark.parametrize(
    ("beside", "cause"),
    [(lambda path: FileLock(f"{path}.lock"), "already running"), (reading, "another program")],
)
def test_it_refuses_beside_a_bot_or_a_reader(wood, backup, live, beside, cause):
    with beside(live):
        run = wood("restore", backup)
    assert run.code == 2 and cause in run.err
    assert "p5" in ask(live, "names")


def test_the_tools_that_read_leave_a_format_1_file_as_it_is(wood, tmp_path):
    before = (path := thaw(tmp_path / "data")).read_bytes()
    assert wood("backup", "copy.db").code == 0
    assert rows("copy.db", "PRAGMA user_version") == [(1,)]
    for where in ((), ("--database", "copy.db")):
        assert json.loads(wood("replay", "--json", *where).out)["verified"]
    assert "is whole (forests: 1)" in wood("doctor", "--council", "instinct").out
    assert path.read_bytes() == before
