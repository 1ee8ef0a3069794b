"""A connection that drops, a Discord that is gone, and a forest on another shard."""

import asyncio

import pytest

from tests.bot.discord.tables import Table, choose, done
from tests.faults import stored
from tests.faults.audit import audit
from tests.loopback.trouble import outage

pytestmark = pytest.mark.slow

LOST, BACK = "connection to Discord is lost", "connection to Discord is back"


async def test_a_dropped_gateway_is_resumed_or_else_begun_afresh(discord, bot):
    await bot.start()
    await bot.says("Connected.")
    table, gateway = await Table(discord).start(), discord.gateway
    bob = table.patrons[1]

    dropping = asyncio.create_task(gateway.drop())
    await asyncio.sleep(0)
    assert not gateway.connected
    done(await bob.slash("long", good="honey", amount="123"))
    await dropping
    assert (gateway.identifies, gateway.resumes) == (1, 1)
    await discord.until(lambda: (bot.log.count(LOST), bot.log.count(BACK)) == (1, 1))

    await gateway.drop(resumable=False)
    await discord.until(lambda: bot.log.count("Connected.") == 2)
    assert (gateway.identifies, gateway.resumes) == (2, 1)
    assert "123 on" in (await table.ledger(bob)).text
    await table.advance(1)
    assert "Paused" not in await table.settle()
    await audit(bot, table)
    assert await bot.stop() == 0
    assert (bot.log.count(LOST), bot.log.count(BACK)) == (2, 2)


async def test_sigterm_stops_a_bot_that_is_reconnecting(discord, bot):
    await bot.start()
    await bot.says("Connected.")
    discord.gateway.greets = False
    await discord.gateway.drop()
    await discord.until(lambda: discord.gateway.sockets == 2)
    assert await bot.stop() == 0


async def test_while_discord_is_gone_dusk_falls_and_its_letters_wait(discord, bot, thinking):
    await bot.start()
    table = await Table(discord).start()
    done(await table.admin.slash("wood advance"))
    await discord.until(lambda: stored.in_mid_dusk(bot, table))
    async with outage(discord):
        thinking.set()
        await discord.until(lambda: LOST in bot.log and "Discord cannot be reached" in bot.log)
        await discord.until(lambda: stored.clock(bot, table)["moment"][2] == 2)
        assert "Dusk, day 1" not in table.channel.text and BACK not in bot.log
    await table.dusk(1)
    await discord.until(lambda: BACK in bot.log and discord.gateway.connected)
    await discord.until(lambda: not stored.rows(bot, "SELECT 1 FROM outbox"))
    done(await table.admin.slash("long", good="honey", amount="123"))
    await audit(bot, table)
    assert bot.log.count(LOST) == 1


async def test_a_dm_on_shard_0_reaches_a_forest_on_shard_1(discord, bot, monkeypatch):
    discord.shards = 2
    near, far = Table(discord, "Glade", shard=0), Table(discord, "Fen", shard=1)
    bob = far.patrons[1]
    await bot.start()
    await bot.says("Connected.")
    await near.start()
    await far.start()
    letter = await bob.dm.wait_for("Tomorrow night")
    done(await bob.click(await bob.slash("leave"), "Leave the table"))

    carried, dispatch = [], discord.gateway.dispatch

    def note_shard(event, data, shard):
        carried.append(shard)
        dispatch(event, data, shard)

    monkeypatch.setattr(discord.gateway, "dispatch", note_shard)
    done(await bob.slash("join", bob.dm))  # for which the bot must find him in the far server
    assert "Fen" in done(await bob.slash("long", bob.dm, good="honey", amount="123")).text
    done(await bob.submit(await choose(bob, letter, "Ledger", "Whisper")))
    done(await choose(bob, letter, "Ledger", "Tip", "Ada", "honey", "Rise", "Without"))
    assert set(carried) == {0}

    ledger = (await far.ledger(bob)).text.partition("Sealed")[2].lower()
    assert carried[-1] == 1
    assert "123 on" in ledger and "whisper to" in ledger
    assert "Fen" in (await far.admin.dm.wait_for("A tip from Bob")).text
    assert "Sealed" not in (await near.ledger(near.patrons[1])).text


async def test_a_removal_is_noticed_though_its_session_was_lost(discord, bot):
    discord.shards = 2
    gone, *others = [Table(discord, shard=shard) for shard in (1, 1, 0)]
    await bot.start()
    await bot.says("Connected.")
    for table in (gone, *others):
        await table.start()
        await table.settle()

    def removed():
        return stored.rows(bot, "SELECT id FROM forests WHERE removed_at IS NOT NULL")

    await discord.gateway.drop(shard=1, resumable=False)
    gone.guild.remove_bot()
    assert await discord.until(removed) == [(str(gone.guild.id),)]
    gone.guild.add_bot()
    await discord.until(lambda: not removed())
    await gone.status_says("removed from this server")
    for table in others:
        await table.status_says("The clock is running")


async def test_a_restart_opens_no_dm_again_and_writes_to_nobody_who_has_left(discord, bot):
    await bot.start()
    table = await Table(discord, patrons=("Ada", "Bob", "Cy")).start()
    ada, bob, cy = table.patrons
    await table.settle()
    table.guild.remove(discord.guild("Elsewhere").member(cy))
    await bot.restart()
    await bot.says("Connected.")
    await table.advance(1)
    await table.channel.wait_for("has left the wood")
    await table.settle()
    assert ["Day 2:" in it.dm.text for it in (ada, bob, cy)] == [True, True, False]
    assert [it.route for it in discord.requests].count("open_dm") == 3
