"""`wood serve` as a process: starting, stopping, dying and coming back."""

import asyncio
import re

import pytest

from tests.bot.discord.tables import Table, choose, done, patient, refusal, see_through
from tests.loopback import BotProcess, Loopback

pytestmark = pytest.mark.slow

LONG_WINDED = ("tests.bot.discord.long_winded",)


@pytest.fixture
async def discord():
    async with Loopback(shards=2) as discord:
        patient(discord)
        yield discord
        assert not discord.faults


async def last_words(bot):
    await bot.start(wait=False)
    assert await bot.exited() == 2
    assert bot.log.startswith("Error: ") and bot.log.count("\n") == 1, bot.log
    return bot.log


@pytest.mark.parametrize(
    ("name", "value", "cause", "cure"),
    [
        ("DISCORD_TOKEN", None, "no Discord token", "Reset Token"),
        ("DISCORD_TOKEN", "a.stale.token", "refuses the token", "Reset Token"),
        ("WOOD_COUNCIL", "broken.toml", "broken.toml", "line 1"),
        ("WOOD_DATA_DIR", "broken.toml/data", "cannot be written", "WOOD_DATA_DIR"),
    ],
)
async def test_a_mistake_is_one_message_and_exit_2(discord, tmp_path, name, value, cause, cure):
    (tmp_path / "broken.toml").write_text("[models\n")
    said = await last_words(discord.bot(tmp_path, env={name: value}))
    assert cause in said and cure in said
    assert "a.stale.token" not in said and not discord.gateway.identifies


async def test_a_bot_outlasts_a_taken_port_and_a_rival_but_not_a_reset_token(discord, tmp_path):
    ada = discord.guild().member("Ada")
    taken = {"WOOD_OBSERVATORY_PORT": discord.url.rpartition(":")[2]}
    async with discord.bot(tmp_path, env=taken) as bot:
        assert "is in use" in bot.log and "not running" in refusal(await ada.slash("observatory"))
        assert f"client_id={discord.me.id}&scope=bot+applications.commands" in bot.log
        assert discord.gateway.intents == 1 and discord.token not in bot.log
        same_data = {"WOOD_DATA_DIR": str(bot.data)}
        second = BotProcess(discord, tmp_path / "second", env=same_data)
        assert "already running" in await last_words(second)
        await discord.reject_token()
        assert await bot.exited() == 2
        assert "refuses the token" in bot.log and "Traceback" not in bot.log


async def test_a_day_and_its_buttons_outlive_a_restart_and_a_kill(discord, tmp_path):
    tables = [Table(discord, shard=number) for number in range(3)]
    table, left, unhoused = tables
    ada, bob = table.patrons
    async with discord.bot(tmp_path, seed=1) as bot:
        for each in tables:
            await each.start()
            await each.settle()
        asked = await choose(bob, await bob.dm.wait_for("Tomorrow night"), "Ledger", "Long")
        cy = table.guild.member("Cy", admin=True)
        await cy.slash("wood status")
        lookup = discord.trouble.delay("get_member", 1)
        joining = asyncio.create_task(cy.slash("join", cy.dm))
        await discord.until(lambda: lookup.struck)
        assert await bot.stop() == 0
        done(await joining)

        left.guild.remove_bot()
        unhoused.channel.delete()
        unhoused.channel = unhoused.guild.channel("den")
        await bot.start()
        done(await see_through(bob, asked))
        await unhoused.status_says("could not post in its channel")
        await discord.until(lambda: bot.log.count("Connected.") == 2)
        discord.trouble.lose_reply("post", where=ada.dm, status=503, times=3)
        done(await choose(bob, await table.ledger(bob), "Tip", "Ada", "honey", "Rise", "Without"))
        await ada.dm.wait_for("A tip from Bob")
        before = await table.ledger(bob)
        await bot.kill()

        left.guild.add_bot()
        await bot.start()
        assert (await table.ledger(bob)).text.split("<t:")[0] == before.text.split("<t:")[0]
        await left.status_says("removed from this server")
        await table.advance(1)
        assert "Your bet:" in (await bob.click(bob.dm.messages[0], "Ledger")).text
        await table.settle()
        assert ada.dm.text.count("A tip from Bob") == 1
        assert sum("The market is open" in it.text for it in table.channel.messages) == 1
    assert discord.syncs == 1 and "Traceback" not in bot.log


async def test_commands_are_listed_once_and_long_replies_are_paged(discord, tmp_path):
    guild = discord.guild()
    ada = guild.member("Ada")
    copy = {"id": "1", "application_id": "1", "name": "join", "description": "An old copy"}
    discord.guild_commands[guild.id] = [copy]
    published = {"WOOD_OBSERVATORY_URL": "https://wood.example.org"}
    async with discord.bot(tmp_path, command=LONG_WINDED, env=published) as bot:
        assert "<https://wood.example.org/f/" in (await ada.slash("observatory")).text
        await discord.until(lambda: not discord.guild_commands[guild.id])
        assert len(ada.commands()) == len(set(ada.commands()))
        assert set(ada.commands()) ^ set(ada.commands(ada.dm)) == {"wood", "forest"}

        page = await ada.slash("help")
        while any("More" in label for label in page.buttons):
            assert await ada.click(page, "More") is page
        shown = "".join(version.text for version in page.versions)
        assert re.findall(r"Row (\d+)\.", shown) == list(map(str, range(30)))

        await bot.stop()
        everything, syncs = [command["name"] for command in discord.commands], discord.syncs
        del discord.commands[1:]
        await bot.start()
        assert "Ask again" in (await ada.click(page, "Back")).text
        assert [command["name"] for command in discord.commands] == everything
        assert discord.syncs == syncs + 1
