import sqlite3
from contextlib import closing

import pytest
from pydantic_core import from_json

from bot.games import GAMES
from engine.core.record import Record
from engine.store import open_store, packs
from engine.store.codec import dump, load
from engine.store.rows import ForestRow
from tests.faults.frozen import FOREST, thaw

PACKED = """SELECT 'state', world, state FROM snapshots
    UNION SELECT 'command', world, command FROM log
    UNION SELECT 'event', world, receipt FROM log WHERE receipt NOTNULL
    UNION SELECT 'event', world, event FROM chronicle
    UNION SELECT 'record', world, record FROM records"""
NEVER_PACKED = """UNION SELECT 'state', world, state FROM states
    UNION SELECT 'event', world, event FROM outbox
    UNION SELECT 'forest', '', body FROM forests"""


def unread(stored, read, place):
    """The places of a stored value that today's classes pass over."""
    if isinstance(stored, list):
        stored, read = dict(enumerate(stored)), dict(enumerate(read))
    for key in stored if isinstance(stored, dict) else ():
        if key in read:
            yield from unread(stored[key], read[key], f"{place}.{key}")
        else:
            yield f"{place}.{key}"


@pytest.mark.parametrize("number", [1, 2])
async def test_nothing_that_a_release_stored_goes_unread(tmp_path, number):
    async with open_store(path := thaw(tmp_path, number), GAMES.worlds) as store:
        codec = store.codec
    again = {
        "state": lambda world, it: dump(codec.load_state(world, it)),
        "command": lambda world, it: codec.dump_message(world, codec.load_command(world, it)),
        "event": lambda world, it: codec.dump_message(world, codec.load_event(world, it)),
        "record": lambda _, it: dump(load(Record, it)),
        "forest": lambda _, it: dump(load(ForestRow, it)),
    }
    with closing(sqlite3.connect(path)) as db:
        stored = db.execute(f"{PACKED} {NEVER_PACKED}").fetchall()
        for place in packs.places(db, str(FOREST)):
            with packs.opened(db, place) as pack:
                stored += pack.execute(PACKED)
    for kind, world, data in stored:
        assert not [*unread(from_json(data), from_json(again[kind](world, data)), kind)]
