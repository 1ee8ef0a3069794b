import asyncio
import random
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from engine.core.errors import SetupError
from engine.runtime import replay
from engine.store import Pause
from tests.engine.runtime.rig import Rig, until
from tests.engine.runtime.toy import Drop, Whisper

ROOT = Path(__file__).parents[3]
KILLS = 12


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
    rig.time.advance(6)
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


async def run_and_kill(path, step, chance):
    victim = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.engine.runtime.victim", path, str(step)),
        cwd=ROOT,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(60):
            said = [await victim.stdout.readline() for _ in range(chance.randint(1, 25))]
        await asyncio.sleep(chance.uniform(0, 0.005))
    finally:
        victim.kill()
    rest, _ = await victim.communicate()
    return [line.split("\t") for line in b"".join([*said, rest]).decode().splitlines()]


@pytest.mark.slow
async def test_kills_lose_no_acknowledged_move_or_letter_and_double_none(tmp_path):
    rig, chance, said, acknowledged = Rig(tmp_path / "wood.db"), random.Random(11), [], 0
    for _ in range(KILLS):
        said += await run_and_kill(rig.path, acknowledged, chance)
        acknowledged = sum(line[0] == "done" for line in said)

    await rig.boot()
    try:
        await rig.runtime.settle("f")
        drops, games = [], (await rig.store.chapters("f"))[::-1]
        for game in games:
            assert not (await replay(rig.store, "f", "well", game.chapter)).fault
            _, log, _ = await rig.store.history("f", "well", game.chapter)
            drops += [entry.key for entry in log if isinstance(entry.command, Drop)]
    finally:
        await rig.stop()

    expected = [f"step {step}" for step in range(acknowledged) if step % 3 != 2]
    assert drops in (expected, [*expected, f"step {acknowledged}"])
    letters = {line[1]: (int(line[2]), line[3]) for line in said if line[0] == "letter"}
    letters |= {it.id: (it.moment.chapter, it.event.text) for it in rig.post.letters}
    story = ["opened", "welcome", "finale", "omen 2", "omen 3", "omen 4"]
    story += [f"digest {day}" for day in range(1, 5)]
    assert len(games) > 2
    for game in games[:-1]:
        told = [text for chapter, text in letters.values() if chapter == game.chapter]
        assert sorted(told) == sorted(story)
