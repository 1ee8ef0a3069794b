import logging
import math
import sqlite3
import tracemalloc
from contextlib import closing

import pytest
from pydantic_core import from_json, to_json

from bot.games import GAMES
from engine.core.errors import SetupError
from engine.store import open_reader, open_store
from engine.store.migrations import STEPS, migrate
from engine.store.migrations.rewriting import Stored
from tests.faults.frozen import thaw


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone(), list(db.iterdump())


def message(kind, **fields):
    return {"type": kind, "fields": fields}


@pytest.fixture
def db():
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        migrate(db, 0)
        yield db


def log(db, command, receipt=None, world="wood"):
    values = (world, to_json(command), receipt and to_json(receipt))
    db.execute("INSERT INTO log VALUES (NULL, 'f', ?, 1, 1, NULL, ?, ?)", values)


def logged(db):
    rows = db.execute("SELECT command, receipt FROM log")
    return [[it and from_json(it) for it in row] for row in rows]


def test_a_message_and_its_field_are_renamed_in_one_world_and_inside_an_answer(db):
    tip, talk = message("Tip", to="p2"), message("Talk", about="Tip", to=-math.inf, seed=2**127)
    log(db, tip, tip)
    log(db, message("Answered", move=tip), talk)
    log(db, tip, world="moot")
    Stored(db, "wood").rename("Tip", "Hint")
    for fields in Stored(db, "wood").each("Hint"):
        fields["rival"] = fields.pop("to")
    hint = message("Hint", rival="p2")
    assert logged(db) == [[hint, hint], [message("Answered", move=hint), talk], [tip, None]]


def test_a_dropped_command_takes_its_line_and_a_dropped_receipt_does_not(db):
    log(db, message("Answered", move=message("Tip")))
    log(db, message("Join", hands=[{"a": 1, "b": 2}, None, {"b": 3}]), message("Tip"))
    for cell in Stored(db).cells("Tip"):
        cell.value = None
    for hand in Stored(db).each("Join.hands.*"):
        hand.pop("a", None)
    assert logged(db) == [[message("Join", hands=[{"b": 2}, None, {"b": 3}]), None]]


def test_a_value_that_is_no_json_is_left_and_the_rest_go_on(db):
    for _ in range(2):
        log(db, message("Tip"))
    db.execute("UPDATE log SET command = substr(command, 1, 16) WHERE id = 1")
    Stored(db).rename("Tip", "Hint")
    assert [b"Hint" in it for (it,) in db.execute("SELECT command FROM log")] == [False, True]


def test_rows_are_rewritten_once_and_one_at_a_time(db):
    for _ in range(500):
        log(db, message("Tip", text="x" * 10_000))
    tracemalloc.start()
    for tip in Stored(db).each("Tip"):
        tip["text"] *= 2
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 500_000
    assert {len(it["fields"]["text"]) for it, _ in logged(db)} == {20_000}


@pytest.fixture
def later():
    """Adds a step, for the length of a test."""
    steps = STEPS.copy()
    yield STEPS.append
    STEPS[:] = steps


async def test_a_step_reaches_every_kind_of_stored_value(tmp_path, later):
    @later
    def step(db):
        for place in ("state", "record", "Earlier", "Digest"):
            for value in Stored(db, "wood").each(place):
                value["mark"] = place
        for forest in Stored(db).each("forest"):
            forest["settings"]["observatory_key"], forest["clock"]["deadline"] = "new", 7.0

    async with open_store(thaw(tmp_path), GAMES.worlds) as store:
        assert await store.glance("new") and await store.due(7.0) == ["1001"]
    marked = {
        it.split('"')[1] for it in dump(tmp_path / "wood.db")[1] if b'"mark"'.hex().upper() in it
    }
    assert marked == {"states", "snapshots", "records", "log", "chronicle", "outbox"}


async def test_an_old_file_is_copied_first_and_once_and_a_new_one_never(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    before = dump(path := thaw(tmp_path))
    for each in (path, path, tmp_path / "new.db"):
        async with open_store(each, GAMES.worlds):
            assert dump(each)[0] == (len(STEPS),)
    [copy] = tmp_path.glob("*-before-*")
    assert dump(copy) == before and str(copy) in caplog.text


async def test_with_no_room_for_the_copy_there_is_no_upgrade(tmp_path, monkeypatch):
    before = dump(path := thaw(tmp_path))
    monkeypatch.setattr("engine.store.opening.kept_before", lambda *_: path / "copy.db")
    with pytest.raises(SetupError, match="cannot be written"):
        async with open_store(path, GAMES.worlds):
            pass
    assert dump(path) == before


@pytest.mark.parametrize("opener", [open_store, open_reader])
async def test_a_failing_step_leaves_the_file_as_it_was(tmp_path, later, opener):
    @later
    def step(db):
        for state in Stored(db, "wood").each("state"):
            del state["rules"]
        raise KeyError("rules")

    before = (path := thaw(tmp_path)).read_bytes()
    with pytest.raises(SetupError, match="is as it was"):
        async with opener(path, GAMES.worlds):
            pass
    assert path.read_bytes() == before
    assert not list(tmp_path.glob("*-before-*"))


async def test_a_reader_sees_an_old_file_upgraded_and_leaves_it_alone(tmp_path, later):
    later(lambda db: db.execute("UPDATE members SET dm_channel = '9'"))
    before = (path := thaw(tmp_path)).read_bytes()
    async with open_reader(path, GAMES.worlds) as reader:
        assert (await reader.dm_channel("1011"), await reader.check()) == ("9", [])
        assert (await reader.state("1001", "wood")).day == 5
    assert path.read_bytes() == before and not list(tmp_path.glob("*-before-*"))
