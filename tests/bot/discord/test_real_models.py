"""A short chapter and then a Moot, through the real bot process, on the real `cpu` council.

The transcripts are left in pytest's temporary folder, whose path is printed (run with -s).
It needs two free cores: a model that is starved of time falls to instinct, as it should.
"""

import asyncio
import re
import time
from contextlib import contextmanager

import pytest

from engine.core.cast import CAST
from engine.core.question import INSTINCT
from engine.council import load_council
from engine.moot import Moot
from engine.store import open_reader
from engine.wood import Wood
from tests.bot.discord.tables import (
    GOODS,
    Table,
    choose,
    done,
    labels,
    latest_dawn,
    see_through,
    whisper_well,
)
from tests.bot.observatory.glade import glade
from tests.loopback import Loopback

pytestmark = pytest.mark.models

DAYS, SEED = 3, 8
COUNCIL = load_council("cpu")
SEATED = {it for it in CAST if COUNCIL.seat(it) != INSTINCT}


@contextmanager
def transcribed(discord, file):
    earlier = discord.transcript
    try:
        yield
    finally:
        file.write_text(discord.transcript.removeprefix(earlier), "utf-8")


async def calls_made(table):
    return sum(map(int, re.findall(r"of (\d+) calls?", await table.status())))


async def let_the_council_think(table, calls):
    """People take a while over their moves. Wait for the models, but not for long."""
    dusk = time.monotonic() + 90
    while time.monotonic() < dusk:
        if await calls_made(table) >= calls:
            return
        await asyncio.sleep(0.5)


async def play_a_chapter(table):
    ada, bob, cy = table.patrons
    done(await ada.slash("wood settings", house=0))
    calls = await calls_made(table)
    await table.start(DAYS, pace="casual")  # a slower table does not think ahead
    await table.settle()
    done(await cy.slash("lend", cy.dm, creature="oona", amount="100"))
    for day in range(1, DAYS + 1):
        taken = set()
        for patron, good, answer in zip(
            (ada, bob, cy), GOODS, ("Back", "Call", "Back"), strict=False
        ):
            letter = latest_dawn(patron)
            for label in labels(letter, answer, "Plead"):
                done(await see_through(patron, await patron.click(letter, label)))
            if day < DAYS:
                await whisper_well(patron, good, "rise", taken)
        await let_the_council_think(table, calls + len(SEATED) + len(SEATED & taken))
        calls = await calls_made(table)
        for patron in table.patrons:
            await patron.slash("ready", patron.dm)
        await table.dusk(day)
        await table.settle()


async def play_a_moot(table):
    ada, bob, _ = table.patrons
    done(await ada.slash("wood moot"))
    opening = await table.channel.wait_for("secretly ducks")
    done(await choose(bob, opening, "Guess the ducks", "Vesper", "Murk"))
    done(await see_through(ada, await ada.click(opening, "Whisper")))
    return await table.hurry_until("Moot 1 is over")


async def share_by_models(bot, table, world, kind=None):
    async with open_reader(bot.data / "wood.db", [Wood(), Moot()]) as reader:
        records = await reader.records(str(table.guild.id), world, 1)
    decisions = [record.decision for record in records if record.decision.creature in CAST]
    decisions = [it for it in decisions if kind in (None, it.kind)]
    seated = [it for it in decisions if it.creature in SEATED]
    by_models = sum(it.answer.mind != INSTINCT for it in seated)
    print(
        f"\n{kind or world}: models made {by_models} of the {len(seated)} decisions of seats "
        f"that have one ({by_models / len(seated):.1%}). "
        f"Commoners, on instinct, made {len(decisions) - len(seated)} more."
    )
    return by_models / len(seated)


async def test_a_chapter_and_a_moot_against_real_models(tmp_path):
    async with (
        Loopback() as discord,
        discord.bot(tmp_path, env={"WOOD_COUNCIL": "cpu"}, seed=SEED, downloads=True) as bot,
    ):
        table = Table(discord, patrons=("Ada", "Bob", "Cy"))
        discord.deadline, discord.patience = 30, 1800  # the first run downloads the models
        while "not up yet" in await table.status():
            assert "play on instinct" not in bot.log, bot.log
            await asyncio.sleep(1)
        discord.patience = 120
        print(f"\nTranscripts: {tmp_path}")
        with transcribed(discord, tmp_path / "chapter.txt"):
            await play_a_chapter(table)
        share = await share_by_models(bot, table, "wood")
        heard = await share_by_models(bot, table, "wood", "hearing")
        with transcribed(discord, tmp_path / "moot.txt"):
            ending = await play_a_moot(table)
        share_at_the_moot = await share_by_models(bot, table, "moot")

    digests = [post.versions[0] for post in table.channel.messages if "Dusk, day" in post.text]
    spread = sum(len(labels(digest, "Back")) for digest in digests)
    judged = re.findall("would (?:rise|fall)…", "".join(it.text for it in digests))
    assert len(judged) == spread >= 2, "of six fitting pitches, some are believed"
    assert "Backed" in table.channel.text or "Called" in table.channel.text
    reveal = await table.channel.wait_for("Every secret")
    assert "🎭" in ending.text, "somebody lied at the Moot"
    await table.channel.wait_for(re.compile(r"\d votes? against"), after=reveal)
    assert share >= 0.8 and heard >= 0.8 and share_at_the_moot > 0
    assert not discord.faults

    async with glade(bot.data) as other:
        pages = await (await other.neighbour(str(table.guild.id))).crawl("wood/1/story.html")
    assert {path for path, page in pages.items() if page.status != 200} == set()
    for path in ("wood/1/council", "wood/1/story.html"):
        assert all(f"{name} a model" in pages[path].text for name in COUNCIL.seated)
