"""What the machine does to a bot: it moves the clock, and asks it to stop."""

import re
import time

import pytest

from tests.bot.discord.tables import Table, done
from tests.deploy.local.conftest import FakeLlama
from tests.deploy.local.support import alive
from tests.faults import stored
from tests.faults.audit import audit

pytestmark = pytest.mark.slow

HOUR = 3600
SLOW_DAY = 12 * HOUR


async def test_a_jump_of_the_wall_clock_neither_ends_nor_stretches_a_day(discord, bot, tmp_path):
    def set_clock(ahead):
        (tmp_path / "next").write_text(str(ahead))
        (tmp_path / "next").replace(tmp_path / "clock")

    def beat():
        return stored.rows(bot, "SELECT value FROM notes WHERE name = 'uptime'")[0][0]

    set_clock(0)
    bot.env["LOOPBACK_CLOCK"] = str(tmp_path / "clock")
    await bot.start()
    table = await Table(discord).start()
    for day, jump in enumerate((72 * HOUR, -72 * HOUR), 1):
        set_clock(jump)
        for restarted in (False, True):
            done(await table.admin.slash("long", good="honey", amount="123"))
            status = await table.settle()
            assert f"day {day}" in status and "The clock is running" in status
            dusk = int(re.search(r"<t:(\d+)", status)[1])
            assert dusk - (time.time() + jump) == pytest.approx(SLOW_DAY, abs=HOUR / 4)
            if not restarted:
                await bot.restart(kill=True)
                await bot.says("Connected.")
        await table.advance(day)
    await table.settle()
    assert 0 < beat() < HOUR / 4
    await audit(bot, table)


async def test_sigterm_in_mid_dusk_exits_0_and_leaves_no_model_server(
    discord, bot, thinking, tmp_path
):
    llama = FakeLlama(tmp_path)
    model, council = tmp_path / "tiny.gguf", tmp_path / "council.toml"
    model.write_text("sound")
    council.write_text(
        f"{council.read_text()}murk = 'tiny'\n"
        f"[models.tiny]\nserve = 'llama.cpp'\nmodel = '{model}'\n"
    )
    bot.env |= {
        "PATH": str(llama.program.parent),
        "FAKE_STARTS": str(tmp_path / "starts.jsonl"),
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
    }

    await bot.start()
    table = await Table(discord).start()
    await table.status_says("**tiny:** ready")
    done(await table.admin.slash("long", good="honey", amount="123"))
    done(await table.admin.slash("wood advance"))
    await discord.until(lambda: stored.in_mid_dusk(bot, table))
    assert alive(llama.starts[0]["pid"])
    assert await bot.stop() == 0
    assert stored.in_mid_dusk(bot, table) and not alive(llama.starts[0]["pid"])

    thinking.set()
    await bot.start()
    await table.dusk(1)
    assert "Your bet: 123 on" in (await table.ledger(table.admin)).text
    await bot.says("Connected.")
    await table.status_says("**tiny:** ready")
    await table.settle()
    assert await bot.stop() == 0
    assert [alive(start["pid"]) for start in llama.starts] == [False, False]
    assert "ERROR" not in bot.log and not (bot.data / "wood.db-wal").exists()
    await audit(bot, table)
