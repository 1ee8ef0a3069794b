"""What an operator sees of a running bot, and how it treats Discord's rate limit."""

import asyncio
import json
import re
import sqlite3
from contextlib import closing

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.bot.discord.tables import Table, done, patient
from tests.loopback import Loopback
from tests.mock_models import MockModels

pytestmark = pytest.mark.slow


async def fetch(bot, path):
    port = re.search(r"The monitor listens on 127.0.0.1, port (\d+)", bot.log)[1]
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def health_becomes(bot, status):
    async with asyncio.timeout(60):
        while (health := await fetch(bot, "/healthz"))[0] != status:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return health[1]


def seating(models, folder):
    entry = f'[models.mock]\nbase_url = "{models.url}"\nmodel = "mock"\n'
    (folder / "council.toml").write_text(f'{entry}[seats]\ndefault = "mock"\n')
    return {"WOOD_COUNCIL": "council.toml"}


def samples(text):
    families = text_string_to_metric_families(text)
    return {(it.name, *it.labels.values()): it.value for f in families for it in f.samples}


async def test_metrics_health_and_a_json_log_tell_of_the_game_and_hold_no_secret(tmp_path):
    async with Loopback() as discord, MockModels() as models:
        patient(discord)
        settings = {"WOOD_LOG_FORMAT": "JSON", **seating(models, tmp_path)}
        async with discord.bot(tmp_path, env=settings) as bot:
            playing, paused = await Table(discord).start(), await Table(discord).start()
            ada, bob = playing.patrons
            bob.dms_open = False
            done(await ada.slash("whisper", creature="oona", good="honey", direction="rise"))
            await playing.advance(1)
            done(await paused.admin.slash("wood pause"))
            await playing.settle()
            assert await health_becomes(bot, 200) == "ok\n"

            _, text = await fetch(bot, "/metrics")
            now = samples(text)
            assert now["wood_forests", "playing"] == now["wood_forests", "paused_admin"] == 1
            assert now["wood_forests", "between"] == now["wood_interaction_faults_total",] == 0
            assert now["wood_gateway_up", "0"] == now["wood_model_ready", "mock"] == 1
            assert now["wood_answer_seconds_count",] == len(discord.interactions)
            assert now["wood_model_calls_total", "model", "mock"] >= 20
            refused = now["wood_discord_requests_total", "403"]
            assert now["wood_letters", "set_aside"] == refused > 0

            with closing(sqlite3.connect(bot.data / "wood.db", timeout=30)) as rival:
                rival.execute("BEGIN IMMEDIATE")
                assert "has taken no write" in await health_becomes(bot, 503)
            await health_becomes(bot, 200)
            await discord.gateway.drop(resumable=False)
            assert await health_becomes(bot, 503) == "Shard 0 is not connected to Discord.\n"

    entries = [json.loads(line) for line in bot.log.splitlines()]
    assert str(playing.guild.id) in [it.get("forest") for it in entries]
    for secret in (discord.token, "token-", "honey", "Ada", str(ada.id), str(bob.id), "p2"):
        assert secret not in bot.log and secret not in text
    assert str(playing.guild.id) not in text


async def test_dusks_that_fall_together_keep_within_fifty_requests_a_second(tmp_path):
    async with Loopback(rate_limit=50, check_schema=False) as discord, discord.bot(tmp_path):
        patient(discord)
        tables = [Table(discord, patrons="ABCDEFGHIJKL") for _ in range(6)]
        await asyncio.gather(*(table.start() for table in tables))
        await asyncio.gather(*(table.advance(1) for table in tables))
        for patron in (patron for table in tables for patron in table.patrons):
            await patron.dm.wait_for("Day 2:")
        assert sum(it.route in ("post", "open_dm") for it in discord.requests) > 200
        opened = sorted(it.at for it in discord.requests if it.route == "open_dm")
        assert len(opened) == 72
        assert (
            min(later - earlier for earlier, later in zip(opened, opened[12:], strict=False)) > 2.9
        )
        assert not discord.faults


async def test_a_bot_that_stops_leaves_nobody_waiting_on_a_creature(tmp_path):
    async with Loopback() as discord, MockModels(mode="hung") as models:
        patient(discord)
        async with discord.bot(tmp_path, env=seating(models, tmp_path)) as bot:
            table = await Table(discord).start()
            loan = {"creature": "oona", "amount": "50", "rate": "2", "days": "2"}
            lending = asyncio.create_task(table.admin.slash("lend", **loan))
            await discord.until(lambda: list(discord.interactions.values())[-1].deferred)
            assert await bot.stop() == 0
            assert "whether your move was made" in (await lending).text
