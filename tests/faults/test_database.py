"""What the operator and the Patrons are told when the database is in trouble."""

import asyncio
import json
import re
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.bot.discord.tables import Table, done, refusal, title
from tests.faults import stored
from tests.faults.audit import audit
from tests.loopback import BotProcess

pytestmark = pytest.mark.slow


@pytest.fixture
async def table(discord, bot):
    """Day 1, on which Bob has been told that a long is sealed."""
    await bot.start()
    table = await Table(discord).start(days=3)
    done(await table.patrons[1].slash("long", good="honey", amount="123"))
    await table.settle()
    return table


def snapped(reply):
    """The reply to a command that met a fault."""
    return reply.ephemeral and "undergrowth" in title(reply) and "`/ledger`" in reply.text


async def sealed(table):
    ledger = await table.ledger(table.patrons[1])
    return sorted(re.findall(r"Bet (\d+)", ledger.text.partition("Sealed")[2]))


@contextmanager
def full_disk(bot):
    """No file of the bot's may grow past the end of SQLite's log. Its own log is far shorter."""
    import resource

    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    size = (bot.data / "wood.db-wal").stat().st_size
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size, before[1]))
    yield
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize(
    ("trouble", "advice"),
    [
        pytest.param(
            full_disk,
            "Check the disk, its free space and its quota",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux has prlimit"),
            id="full",
        ),
        pytest.param(stored.locked, "locked by another program. Close that", id="locked"),
    ],
)
async def test_moves_fail_and_dusks_wait_until_it_can_be_written(
    discord, bot, thinking, table, trouble, advice
):
    bob = table.patrons[1]
    falling = await Table(discord).start()
    done(await falling.admin.slash("wood advance"))
    await discord.until(lambda: stored.in_mid_dusk(bot, falling))
    await discord.until(lambda: not stored.rows(bot, "SELECT 1 FROM outbox"))
    with trouble(bot):
        assert snapped(await bob.slash("short", good="acorns", amount="77"))
        assert await sealed(table) == ["123"]
        thinking.set()
        await discord.until(lambda: re.search(f"Dusk .* failed.*wood.db.*{advice}", bot.log))
    assert re.search(f"interaction in forest {table.guild.id} failed.*wood.db.*{advice}", bot.log)
    done(await bob.slash("short", good="acorns", amount="88"))
    await falling.dusk(1)
    assert "Paused" not in await falling.settle()

    await bot.restart(kill=True)
    assert await sealed(table) == ["123", "88"]
    for each in (table, falling):
        await audit(bot, each)


async def test_a_file_that_cannot_be_used_stops_the_start_and_is_left_alone(discord, bot, table):
    await bot.stop()
    path = bot.data / "wood.db"
    sound = path.read_bytes()

    async def refused():
        before, logged = path.read_bytes(), len(bot.log)
        await bot.start(wait=False)
        assert await bot.exited() == 2
        said = bot.log[logged:]
        assert said.startswith(f"Error: The database {path} ") and said.count("\n") == 1
        assert path.read_bytes() == before
        return said

    with stored.locked(bot):
        await bot.start(wait=False)  # reading the file here would drop this process's lock
        assert await bot.exited() == 2
    assert bot.log.endswith("is locked by another program. Close that program.\n")
    with stored.connect(bot) as db:
        db.execute("PRAGMA user_version = 99")
    assert re.search("newer version .format 99.*Upgrade the game", await refused())
    for damaged in (sound[: len(sound) // 2], bytes(100) + sound[100:]):
        path.write_bytes(damaged)
        assert re.search("is damaged.*Restore a backup", await refused())
    assert discord.gateway.identifies == 1

    path.write_bytes(sound)
    await bot.start()
    assert await sealed(table) == ["123"]


async def test_damage_deep_in_the_file_is_named_when_it_is_met(bot, table):
    await bot.stop()
    [(page, size)] = stored.rows(
        bot, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'states'"
    )
    with (bot.data / "wood.db").open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    await bot.start()
    assert snapped(await table.admin.slash("ledger"))
    assert re.search("wood.db is damaged.*Restore a backup", bot.log)


async def test_a_forest_that_cannot_be_read_pauses_alone_and_can_go_on(discord, bot, table):
    other = await Table(discord).start()
    await bot.stop()

    def rewrite(old, new):
        with stored.connect(bot) as db:
            sql = "UPDATE states SET state = CAST(replace(state, ?, ?) AS BLOB) WHERE forest = ?"
            db.execute(sql, (old, new, str(table.guild.id)))

    rewrite('"on":true', '"on":"revelry"')
    await bot.start()
    await bot.says("Connected.")
    assert snapped(await table.admin.slash("ledger"))
    done(await table.admin.slash("wood advance"))
    await table.channel.wait_for("Something broke, so the clock has stopped. No move is lost.")
    assert "Paused after a fault" in await table.status()
    assert f"in forest {table.guild.id} failed. The stored Forest.on cannot be read" in bot.log
    await other.advance(1)
    assert "Paused" not in await other.settle()

    await bot.stop()
    rewrite('"on":"revelry"', '"on":true')
    await bot.start()
    await bot.says("Connected.")
    assert "paused after a fault" in refusal(await table.admin.slash("ready"))
    assert await sealed(table) == ["123"]
    done(await table.admin.slash("wood resume"))
    await table.dusk(1)
    await table.settle()
    await audit(bot, table)


async def test_a_live_backup_is_restored_and_its_chapter_goes_on(
    discord, bot, table, nursery, tmp_path
):
    async def wood(*args):
        folder, data = tmp_path / args[0], {"WOOD_DATA_DIR": str(bot.data)}
        shutil.rmtree(folder, ignore_errors=True)
        command = BotProcess(discord, folder, command=("bot", *args), env=data, nursery=nursery)
        await command.start(wait=False)
        assert await command.exited() == 0, command.log
        return command.log.strip()

    ada, bob = table.patrons
    backing_up = asyncio.create_task(wood("backup"))
    for amount in range(10, 30):
        done(await ada.slash("long", good="berries", amount=str(amount)))
    backup = Path(await backing_up)
    done(await bob.slash("short", good="acorns", amount="77"))
    await bot.kill()

    assert (bot.data / "wood.db-wal").stat().st_size
    await wood("restore", str(backup))
    await bot.start()
    await bot.says("Connected.")
    assert await sealed(table) == ["123"]
    await table.hurry_until("Every secret")
    await audit(bot, table)

    lengths = []
    for where in (("--database", str(backup)), ()):
        [chapter] = json.loads(await wood("replay", "--json", *where))["chapters"]
        assert (chapter["forest"], chapter["fault"]) == (str(table.guild.id), "")
        lengths.append(chapter["commands"])
    assert 4 <= lengths[0] < lengths[1]
