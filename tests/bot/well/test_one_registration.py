"""A game that no front has heard of plays through all of them."""

import io
import re

import aiohttp
import pytest
from rich.console import Console

from bot.game import Games
from bot.games import GAMES
from bot.terminal.asides import Asides
from bot.terminal.screen import Screen
from bot.terminal.table import TableSetup, play
from engine.council import Council, load_council
from tests.bot.discord.tables import Table, done, patient
from tests.bot.well import GAME
from tests.loopback import Loopback


async def test_it_plays_in_the_terminal():
    async def typed():
        for line in ("drop half", "ledger", "help well", "ready", "ready", "ready"):
            yield line

    shown = io.StringIO()
    async with Council(load_council("instinct")) as minds:
        screen = Screen(Console(file=shown))
        await play(TableSetup(Games(*GAMES, GAME), GAME), minds, screen, typed(), Asides())
    for words in ("500 in hand", "Drop them in.", "digest 2", "It held 500 pebbles."):
        assert words in shown.getvalue()


@pytest.mark.slow
async def test_it_plays_on_discord_and_shows_in_the_observatory(tmp_path):
    async with Loopback() as discord, discord.bot(tmp_path, command=("tests.bot.well",)) as bot:
        patient(discord)
        table = Table(discord, patrons=["Ada"])
        ada, channel = table.admin, table.channel
        assert "Well 1" in done(await ada.slash("wood well", channel)).text
        opening = await channel.wait_for("opened")
        done(await ada.slash("join", channel))
        await ada.dm.wait_for("welcome")
        assert "993 left" in (await ada.click(await ada.click(opening, "Drop"), "Seven")).text
        done(await ada.slash("drop", channel, amount="30"))
        await table.hurry_until("It held 37 pebbles.")
        link = re.search(r"<(http\S+)>", (await ada.slash("observatory", channel)).text)[1]
        async with aiohttp.ClientSession(raise_for_status=True) as http:
            for page, words in {
                "": "It held 37 pebbles.",
                "chapters": "Well 1",
                "well/1/timeline?kind=splash": "digest 2",
                "well/1/brain/oona/1": "found a worm",
                "well/1/council": "instinct",
                "well/1/trace.jsonl": '"world": "well"',
            }.items():
                assert words in await (await http.get(link + page)).text(), page
        assert "Traceback" not in bot.log
