"""A database of format 1, which every later version must open and play on.

It holds a finished chapter, a Moot, and day 5 of 8 of a second chapter: with sealed orders and
schemes, positions, loans, deals, wagers and a case in court, and that dawn's letters undelivered.
"""

import asyncio
import random
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from bot.games import GAMES
from engine.runtime import replay
from engine.store import open_reader, open_store
from tests.bot.discord.tables import done
from tests.bot.observatory.glade import glade
from tests.engine.wood.playing import balanced
from tests.faults.frozen import FOREST, its_table, thaw


async def test_all_that_it_holds_can_be_read(tmp_path):
    forest = str(FOREST)
    async with open_store(thaw(tmp_path), GAMES.worlds) as store:
        assert await store.check() == []
        games = await store.chapters(forest)
        assert [(it.world, it.over) for it in games] == [
            ("wood", False),
            ("moot", True),
            ("wood", True),
        ]
        for game in games:
            before, log, after = await store.history(forest, game.world, game.chapter)
            states = [store.codec.load_state(game.world, data) for data in (before, after)]
            assert log and [it.chapter for it in states] == [game.chapter - 1, game.chapter]
            records = await store.records(forest, game.world, game.chapter)
            assert any(record.decision.messages for record in records)
        assert any(told.line for told in await store.chronicle(forest))

        state = await store.state(forest, "wood")
        assert balanced(state.books) and state.cases and state.renown
        for part in ("positions", "loans", "words"):
            assert any(getattr(patron, part) for patron in state.patrons.values()), part


async def test_its_pages_keep_their_stories_and_secrets(tmp_path):
    thaw(tmp_path)
    async with glade(tmp_path) as other:
        it = await other.neighbour(str(FOREST))
        days = [("wood/1", day) for day in range(1, 8)] + [("wood/2", day) for day in range(1, 5)]
        paths = ["", "chapters", "wood/1/", "moot/1/", "wood/2/"]
        paths += [f"{game}/{page}{day}" for game, day in days for page in ("day/", "timeline?day=")]
        paths += [
            f"{game}/{page}"
            for game in ("wood/1", "moot/1")
            for page in ("timeline", "council", "brain/oona/1", "trace.jsonl")
        ]
        pages = {path: await it.get(path) for path in paths}
    assert {path for path, page in pages.items() if page.status != 200} == set()
    for path, words in (
        ("wood/1/", "Schemer (house)"),
        ("wood/1/day/1", "Long 750 on honey"),
        ("wood/1/day/1", "They staked 468"),
        ("wood/1/day/4", "Bob is summoned over a bent price (berries, firewood, honey)."),
        ("wood/1/day/4", "Mind the puddles, neighbour."),
        ("wood/1/timeline?day=5", "Bob is fined 60 pebbles. Ada and Cy gave evidence."),
        ("wood/2/", "Flourish (house)"),
    ):
        assert words in pages[path].text, path
    assert not any("Long " in page.text for path, page in pages.items() if "wood/2" in path)


@pytest.mark.slow
async def test_the_bot_delivers_its_letters_and_finishes_its_chapter(discord, bot):
    thaw(bot.data)
    table = its_table(discord)
    await bot.start()
    await table.dusk(4)
    for patron in table.patrons:
        await patron.dm.wait_for("Day 5 of 8")
        await patron.dm.wait_for("under the new rules")
    assert "1,000" in (await table.ledger(table.patrons[0])).text
    await table.channel.wait_for("The rules have changed")
    await bot.says("Connected.")
    done(await table.patrons[1].slash("why", creature="oona"))

    await table.hurry_until("Every secret")
    assert "0 set aside" in await table.settle()
    for day in range(4, 9):
        assert sum(f"Dusk, day {day} of 8" in it.text for it in table.channel.messages) == 1
    await table.start()
    assert "Chapter 3" in await table.status()
    async with open_reader(bot.data / "wood.db", GAMES.worlds) as store:
        state = await store.state(str(FOREST), "wood", 2)
        assert balanced(state.books)
        assert [state.renown[patron].chapters for patron in ("p1", "p2", "p3")] == [2, 2, 2]
        replays = [await replay(store, str(FOREST), "wood", chapter) for chapter in (2, 3)]
        assert [(it.fault, it.earlier_rules) for it in replays] == [("", True), ("", False)]


def contents(path):
    """Without the columns that hold the time or a nonce, which differ from run to run."""
    tables = [
        "members",
        "states",
        "chapters",
        "snapshots",
        "log",
        "records",
        "prompts",
        "chronicle",
    ]
    queries = [*(f"SELECT * FROM {it}" for it in tables), "SELECT audience, event FROM outbox"]
    with closing(sqlite3.connect(path)) as db:
        return [db.execute(sql).fetchall() for sql in ("PRAGMA user_version", *queries)]


@pytest.mark.slow
async def test_a_kill_in_mid_upgrade_leaves_the_old_file_and_the_next_start_upgrades_it_once(
    bot, tmp_path
):
    before = contents(thaw(tmp_path))
    began = time.monotonic()
    async with open_store(tmp_path / "wood.db", GAMES.worlds):
        seconds = time.monotonic() - began
    after, dice, caught = contents(tmp_path / "wood.db"), random.Random(1), 0

    for _ in range(40):
        shutil.rmtree(bot.data, ignore_errors=True)
        path = thaw(bot.data)
        await bot.start(wait=False)
        await bot.says("Upgrading")
        await asyncio.sleep(dice.uniform(0, seconds / 2))
        await bot.kill()
        if (found := contents(path))[0] == before[0]:
            assert found == before
            async with open_store(path, GAMES.worlds):
                assert contents(path) == after
            if (caught := caught + 1) == 10:
                return
    pytest.fail(f"Only {caught} kills came before the upgrade's end.")
