import sqlite3
from contextlib import closing

import pytest

from engine.core.errors import SetupError
from engine.store import Pause
from tests.engine.runtime.rig import until
from tests.engine.runtime.toy import Whisper


async def limit_pages(rig, pages):
    """SQLite reports reaching this limit just as it reports a full disk."""
    await rig.store._database.run(lambda db: db.execute(f"PRAGMA max_page_count = {pages}"))


async def test_on_a_full_disk_a_move_changes_nothing_and_can_be_made_again(rig):
    await rig.begin()
    await limit_pages(rig, 1)
    long_whisper = Whisper("p1", "o" * 50_000)
    with pytest.raises(SetupError, match="disk is full"):
        await rig.runtime.submit("f", long_whisper, "k")
    assert (await rig.state()).whispers == {}
    await limit_pages(rig, 10_000)
    await rig.runtime.submit("f", long_whisper, "k")
    assert list((await rig.state()).whispers.values()) == [1]


async def test_a_dusk_waits_out_a_full_disk_without_pausing(rig, caplog):
    await rig.begin()
    rig.world.house = [Whisper("house:careful", "o" * 50_000)]
    await limit_pages(rig, 1)
    await rig.runtime.advance("f")
    await until(lambda: "disk is full" in caplog.text)
    await limit_pages(rig, 10_000)
    rig.time.advance(5)
    await rig.runtime.settle("f")  # the wait is over, and the next tick tries again
    rig.time.advance(1)
    await rig.reaches(moment=("well", 1, 2), pause=None)


async def test_an_unreadable_state_pauses_its_forest_and_logs_none_of_it(rig, caplog):
    await rig.begin()
    await rig.stop()
    with closing(sqlite3.connect(rig.path)) as db, db:
        db.execute("""UPDATE states SET state = '{"seed": "hush"}'""")
    await rig.boot()
    await rig.reaches(pause=Pause.FAULT)
    assert "Well.seed cannot be read" in caplog.text
    assert "hush" not in caplog.text


async def test_an_unreadable_letter_is_set_aside_and_the_next_goes(rig):
    await rig.runtime.start("f", "well")
    await rig.stop()
    with closing(sqlite3.connect(rig.path)) as db, db:
        db.execute("""UPDATE outbox SET event = '{"type": "Gone", "fields": {}}'""")
    await rig.boot()
    await rig.runtime.configure("f", channel="#f")
    await rig.runtime.settle("f")
    assert (rig.post.read("#f"), (await rig.status()).set_aside) == (["settings"], 1)
