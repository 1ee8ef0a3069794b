"""A database of format 2, which every later version must open and play on.

It was played on the `cpu` council. It holds a packed chapter, one of whose Patrons was forgotten,
a Moot, and day 6 of 9 of a second chapter: with sealed moves in own words, and letters undelivered.
"""

import pytest

from bot.games import GAMES
from engine.runtime import replay
from engine.store import open_reader
from engine.store.codec import dump
from tests.bot.discord.tables import done
from tests.bot.observatory.glade import glade
from tests.engine.wood.playing import balanced
from tests.faults.frozen import FOREST, its_table, thaw

FLATTERY = "Only a toad of your genius would see it, sire."  # whispered on the day in progress


async def test_its_games_replay(tmp_path):
    async with open_reader(thaw(tmp_path, 2), GAMES.worlds) as store:
        assert await store.check() == []
        games = await store.chapters(str(FOREST))
        replays = [await replay(store, str(FOREST), it.world, it.chapter) for it in games]
    assert [(it.world, it.over) for it in games] == [
        ("wood", False),
        ("moot", True),
        ("wood", True),
    ]
    assert [it.fault for it in replays] == ["", "", ""]


async def test_its_pages_keep_their_stories_and_secrets(tmp_path):
    thaw(tmp_path, 2)
    async with glade(tmp_path) as other:
        it = await other.neighbour(str(FOREST))
        pages = await it.crawl("wood/1/story.html")
    assert {path for path, page in pages.items() if page.status != 200} == set()
    story = pages["wood/1/story.html"].text
    assert "Between us, the hives are bursting." in story and "granite a model" in story
    assert not any(FLATTERY in page.text or "Dee" in page.text for page in pages.values())


@pytest.mark.slow
async def test_the_bot_delivers_its_letters_and_finishes_its_chapter(discord, bot):
    thaw(bot.data, 2)
    table = its_table(discord)
    cy = table.patrons[2]
    await bot.start()
    await cy.dm.wait_for("Day 6")
    assert "123 on" in (await table.ledger(cy)).text

    await table.hurry_until("Every secret")
    assert "0 set aside" in await table.settle()
    done(await cy.slash("secrets", chapter="1"))
    async with open_reader(bot.data / "wood.db", GAMES.worlds) as store:
        state = await store.state(str(FOREST), "wood", 2)
        assert not (await replay(store, str(FOREST), "wood", 2)).fault
    assert balanced(state.books) and FLATTERY.encode() in dump(state)
    assert [state.renown[patron].chapters for patron in ("p1", "p2", "p3")] == [2, 2, 2]
    # This Discord never saw the DM channels or the post that the database remembers.
    discord.faults[:] = [it for it in discord.faults if "Unknown" not in it]
