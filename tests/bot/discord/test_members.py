"""Someone who has left the server still has the bot in their DMs."""

import math

import pytest

from tests.bot.discord.tables import done, omen, refusal

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]

GONE = "no longer both in that server"


@pytest.fixture
def bob(discord, table):
    """He shares another server with the bot, so Discord would still deliver its DMs."""
    return discord.guild("Elsewhere").member(table.patrons[1])


async def test_whoever_leaves_the_server_loses_the_seat_and_all_sight_of_the_forest(table, bob):
    letter = await bob.dm.wait_for("Tomorrow night")
    table.guild.remove(bob)
    assert not await bob.autocomplete("tip", bob.dm, patron="")
    await table.channel.wait_for("At the table:** Ada.")
    assert GONE in refusal(await bob.click(letter, "Ready"))
    assert GONE in refusal(await bob.slash("long", bob.dm, good="honey", amount="100"))
    for command in ("join", "ledger", "market", "standings", "observatory"):
        assert GONE in refusal(await bob.slash(command, bob.dm))
    done(await bob.pick(done(await bob.slash("help", bob.dm)), "Bets"))
    done(await bob.click(await bob.slash("forget", bob.dm), "Forget me"))
    assert "no forest" in refusal(await bob.slash("ledger", bob.dm))


async def test_a_letter_that_is_refused_finds_out_who_has_left(table):
    await table.settle()
    table.guild.remove(table.patrons[1])
    await table.advance(1)
    await table.channel.wait_for("has left the wood")
    await table.settle()
    assert not [message for message in table.channel.messages if message.pings]


async def test_a_burst_of_clicks_asks_discord_once(discord, table, bob):
    await table.settle()
    asked = len(discord.requests)
    for _ in range(3):
        done(await bob.slash("ledger", bob.dm))
    await table.advance(1)
    await table.settle()
    assert [it.route for it in discord.requests[asked:]].count("get_member") == 1


@pytest.mark.parametrize("code", [503, 10004])
async def test_when_discord_will_not_say_nobody_is_let_in_or_unseated(discord, table, bob, code):
    mishap = discord.trouble.fail("get_member", code, times=math.inf)
    assert "would not say" in refusal(await bob.slash("ledger", bob.dm))
    done(await bob.slash("forget", bob.dm))
    mishap.cancel()
    assert omen(done(await bob.slash("ledger", bob.dm)))


async def test_autocomplete_does_not_wait_for_a_slow_answer(discord, table, bob):
    discord.trouble.delay("get_member", 10)
    discord.deadline = 8
    assert not await bob.autocomplete("tip", bob.dm, patron="")
