"""What is erased is in no file that the game wrote."""

import sqlite3
from contextlib import AsyncExitStack, closing, contextmanager

import pytest

from bot.games import GAMES
from engine.store import open_reader, open_store
from tests.faults.frozen import thaw

USER, NAME = "880088008800", "Zebedee"


def holding(folder, *texts):
    """The files in which any of the texts can be found."""
    files = (it for it in folder.iterdir() if it.is_file())
    return {it.name for it in files if any(text.encode() in it.read_bytes() for text in texts)}


@contextmanager
def reading(path):
    """As a backup does."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        db.executescript("BEGIN; SELECT * FROM members")
        yield


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("whole_forest", [False, True])
async def test_an_erasure_is_finished_once_a_reader_is_done(tmp_path, whole_forest, restart):
    path = tmp_path / "wood.db"
    async with AsyncExitStack() as bot:
        store = await bot.enter_async_context(open_store(path, []))
        patron = await store.enrol("f", USER, NAME)
        with reading(path):
            await (store.erase_forest("f") if whole_forest else store.erase_member("f", patron))
            await store.beat(1)
            if restart:
                await bot.aclose()
                store = await bot.enter_async_context(open_store(path, []))
                await store.beat(2)
        assert holding(tmp_path, USER, NAME)
        await store.beat(3)
        assert not holding(tmp_path, USER, NAME)


async def test_an_erasure_reaches_the_copy_from_before_an_upgrade(tmp_path):
    with closing(sqlite3.connect(path := thaw(tmp_path))) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        db.execute("UPDATE members SET user = ?, name = ? WHERE patron = 'p2'", (USER, NAME))
    (tmp_path / "wood-before-restore-20260101-1.db").write_text("Damaged. " * 100)
    async with open_store(path, GAMES.worlds) as store:
        [copy] = tmp_path.glob("wood-before-upgrade-*")
        assert copy.name in holding(tmp_path, NAME)
        await store.erase_member("1001", "p2")
        assert not holding(tmp_path, USER, NAME)
        async with open_reader(copy) as kept:
            assert await kept.names("1001") == {"p1": "Ada", "p3": "Cy"}
            assert {it for _, it in await kept.queues()} & {"p1", "p2"} == {"p1"}
        await store.erase_forest("1001")
        assert not holding(tmp_path, "Ada", "oona")
