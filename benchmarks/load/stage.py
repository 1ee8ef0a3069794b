"""What each load benchmark sets up: the bot on a planted database, its models and its meters."""

import asyncio
import os
import re
import sqlite3
import time
from bisect import bisect_left
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import tomli_w

from benchmarks.load.planting import Server, plant
from tests.loopback import BotProcess, Loopback
from tests.mock_models import MockModels, gullible

DISCORDS_LIMIT = 50
MODEL_SECONDS = 0.25
_SCRAPE = 5


def strict_discord(shards: int = 1) -> Loopback:
    """Checking bodies against the OpenAPI description would cost more than the bot does."""
    return Loopback(shards=shards, rate_limit=DISCORDS_LIMIT, check_schema=False)


@dataclass(frozen=True)
class Stage:
    discord: Loopback
    bot: BotProcess
    models: MockModels
    planted_records: int

    @property
    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.bot.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    @property
    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.bot.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) * 1024 / 1e6

    def requests(self) -> str:
        """Those that count toward Discord's limit."""
        limited = [it for it in self.discord.requests if it.route not in ("callback", "edit_reply")]
        times = sorted(it.at for it in limited)
        busiest = max(bisect_left(times, at + 1) - n for n, at in enumerate(times))
        refused = sum(it.status == 429 for it in limited)
        return f"{len(times):,} requests, at most {busiest} in a second, {refused} refused"

    async def metric(self, name: str) -> float:
        port = re.search(r"The monitor listens on \S+, port (\d+)", self.bot.log)[1]
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
            return float(re.search(rf"(?m)^{re.escape(name)} (.+)", await response.text())[1])

    async def overdue(self, seconds: float) -> list[tuple[float, float]]:
        """Every few seconds, the Unix time and how late the oldest unfinished dusk then was."""
        readings, until = [], time.time() + seconds
        while time.time() < until:
            late = await self.metric("wood_dusk_overdue_seconds")
            readings.append((time.time(), late))
            await asyncio.sleep(_SCRAPE)
        return readings

    def decisions(self) -> str:
        """Those of this run. One that instinct made was too late from its model."""
        sql = """SELECT count(*), sum(CAST(record AS TEXT) ->> '$.decision.answer.mind' = 'mock')
            FROM records WHERE id > ?"""
        with closing(sqlite3.connect(self.bot.data / "wood.db")) as db:
            made, by_model = db.execute(sql, (self.planted_records,)).fetchone()
        return f"{made:,}, of which the model made {by_model / made:.1%}"

    def troubles(self) -> list[str]:
        logged = re.findall(r".*(?:WARNING|ERROR).*", self.bot.log)
        return [fault.partition("\n")[0] for fault in self.discord.faults] + logged


@asynccontextmanager
async def stage(discord: Loopback, servers: Sequence[Server], folder: Path) -> AsyncIterator[Stage]:
    """All twenty creatures and the narrator think on the mock server."""
    async with MockModels(latency=MODEL_SECONDS, reply=gullible) as models:
        bot = discord.bot(folder, env={"WOOD_COUNCIL": "council.toml"})
        await plant(bot.data / "wood.db", servers)
        with closing(sqlite3.connect(bot.data / "wood.db")) as db:
            (planted,) = db.execute("SELECT coalesce(max(id), 0) FROM records").fetchone()
        entry = {"base_url": models.url, "model": "mock"}
        council = {"models": {"mock": entry}, "seats": {"default": "mock"}}
        (folder / "council.toml").write_text(tomli_w.dumps(council))
        async with bot:
            await discord.until(lambda: "Connected." in bot.log, timeout=120)
            yield Stage(discord, bot, models, planted)
