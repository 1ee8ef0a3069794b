"""The faults that game bots have shipped, and each of Discord's error codes."""

import asyncio
import math
import re

import pytest

from engine.wood.trade.goods import MAKES
from tests.bot.discord.tables import (
    GOODS,
    REFUSED,
    Table,
    choose,
    done,
    labels,
    omen,
    refusal,
    title,
)
from tests.loopback import Unanswered
from tests.loopback.messages import walk

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]

HOSTILE = (
    "@everyone",
    "@here",
    "<@1> <@&2> <#3> </wood end:4>",
    "*" * 32,
    "_~|`" * 8,
    "```",
    "[free](https://example.com/x)",
    "\u202eevil\u2067\u05e9\u05dc\u05d5\u05dd",
    "# > -# 1. " * 4,
    "🦆" * 32,
    "Z" + "\u0351" * 31,
    "\\" * 32,
)


async def test_of_two_bets_of_the_whole_limit_at_once_one_succeeds(table):
    bob = table.patrons[1]
    spends = [bob.slash("long", good=good, amount="300") for good in ("honey", "acorns")]
    assert [title(reply) for reply in await asyncio.gather(*spends)].count(REFUSED) == 1


async def test_a_button_clicked_twice_makes_one_move(table):
    bob = table.patrons[1]
    asked = await choose(bob, await table.ledger(bob), "Tip", "Ada", "honey", "Rise")
    await asyncio.gather(bob.click(asked, "Without"), bob.click(asked, "Without"))
    assert "5 schemes left" in (await table.ledger(bob)).text
    await table.settle()
    assert table.admin.dm.text.count("A tip from Bob") == 1


async def test_amounts_are_read_as_typed_or_refused_with_the_reason(table):
    bob = table.patrons[1]
    wrong = {"-100a": "below zero", "-5": "below zero", "0": "above 0", "1.000": "could mean"}
    for amount, reason in wrong.items():
        assert reason in refusal(await bob.slash("long", good="honey", amount=amount))
    assert "Sealed" not in (await table.ledger(bob)).text
    for amount in ("200 pebbles", "0.2k"):
        assert "200 on" in done(await bob.slash("long", good="honey", amount=amount)).text


async def test_a_suggestions_label_is_as_good_as_its_value(table):
    bob = table.patrons[1]
    for label, value in (await bob.autocomplete("long", good="honey", amount="")).items():
        reply = done(await bob.slash("long", good="honey", amount=label))
        assert f"{int(value):,} on" in reply.text


async def test_every_command_and_option_is_described(discord):
    described = list(discord.commands)
    for it in described:
        described += it.get("options", ())
    assert len(described) > 60
    assert not [it["name"] for it in described if len(it["description"]) < 5]


async def test_nobody_can_tip_or_denounce_themselves(table):
    bob = table.patrons[1]
    refusal(await bob.slash("tip", patron="Bob", good="honey", direction="rise"))
    refusal(await bob.slash("denounce", patron=f"<@{bob.id}>", good="honey"))
    assert "6 schemes left" in (await table.ledger(bob)).text


async def test_a_stale_button_explains_itself(table):
    bob = table.patrons[1]
    asked = await choose(bob, await table.ledger(bob), "Long ▲", "honey")
    await table.advance(1)
    assert "meant for day 1" in refusal(await bob.click(asked, next(iter(asked.buttons))))


async def test_twelve_hostile_names_and_four_rumours_break_no_message_and_ping_nobody(discord):
    table = Table(discord, "@everyone **" * 8, [f"user{number}" for number in range(12)])
    for patron, name in zip(table.patrons, HOSTILE, strict=True):
        table.guild.member(patron, admin=patron is table.admin, nick=name.ljust(32, "x")[:32])
    await table.start(days=3)
    digest = table.opening
    for day in (1, 2, 3):
        rumours = labels(digest, "Back", "Call")
        assert len(rumours) == 8 * (day > 1)
        for seat, patron in enumerate(table.patrons):
            for label in rumours[seat % 2 :: 2]:
                await patron.click(digest, label)  # which its own teller is refused
            if day < 3:
                claim = {"good": GOODS[seat % 5], "direction": "rise"}
                done(await patron.slash("whisper", creature=list(MAKES)[seat % 5], **claim))
            if day == 1:
                rivals = list((await patron.autocomplete("tip", patron="")).values())
                assert len(rivals) == 11
                done(await patron.slash("tip", patron=rivals[seat - 1], **claim))
        done(await table.admin.slash("standings"))
        if day == 2:
            done(await choose(table.admin, await table.ledger(table.admin), "Denounce"))
        done(await table.admin.slash("ready"))
        await table.advance(day)
        await table.settle()
        digest = await table.dusk(day)
    await table.channel.wait_for("Rematch")
    assert "0 set aside" in await table.settle()
    parts = (it for message in table.channel.messages for it in walk(message.components))
    shown = "\n".join(it.get("content", "") for it in parts)
    assert "@everyone" in shown.replace("\u200b", "")
    for live in ("@everyone", "<@1>", "](https:", "```", "\u202e"):
        assert live not in shown


# Letters


def pinging(table):
    return [message for message in table.channel.messages if message.pings]


def dusk_at(text):
    return int(re.search(r"<t:(\d+):R>", text)[1])


@pytest.mark.parametrize(
    ("route", "code"),
    [("post", 50007), ("post", 20009), ("post", 40004), ("open_dm", 20026), ("open_dm", 40003)],
)
async def test_a_patron_whose_dms_are_refused_is_pointed_to_the_channel(discord, route, code):
    table = Table(discord)
    ada, bob = table.patrons
    discord.trouble.fail(route, code, times=math.inf, where=bob.dm)
    done(await ada.slash("wood settings", house=0))  # or one might write him a tip
    await table.start()
    await table.advance(1)
    assert "2 set aside" in (status := await table.settle())
    assert abs(dusk_at(status) - dusk_at((await ada.dm.wait_for("Day 2:")).text)) <= 1
    [call] = pinging(table)
    assert str(bob.id) in str(call.pings) and not omen(call)
    ledger = done(await bob.click(call, "My day"))
    assert "day 2" in ledger.text.lower() and "has your omens" in ledger.text
    assert "could not reach" not in (await table.ledger(bob)).text


async def test_closed_dms_are_called_once_a_game_and_never_for_a_tip(discord, table):
    ada, bob = table.patrons
    await table.settle()
    bob.dms_open, asked = False, len(discord.requests)
    done(await ada.slash("tip", patron="Bob", good="honey", direction="rise"))
    assert "1 set aside" in await table.settle() and not pinging(table)
    for day in (1, 2):
        await table.advance(day)
        await table.settle()
    assert len(pinging(table)) == 1
    assert "open_dm" not in [it.route for it in discord.requests[asked:]]


async def test_a_dm_that_keeps_failing_calls_its_reader_and_still_arrives(discord, table):
    bob = table.patrons[1]
    await table.settle()
    discord.trouble.fail("post", 503, times=3, where=bob.dm)
    digest = await table.advance(1)
    dawn = await bob.dm.wait_for("Day 2:")
    assert len(pinging(table)) == 1
    assert abs(dusk_at(await table.settle()) - dusk_at(digest.text)) <= 1
    assert abs(dusk_at(dawn.text) - dusk_at(digest.text)) <= 1


async def test_a_kept_dm_channel_that_is_gone_is_opened_anew(discord, table):
    await table.settle()
    discord.trouble.fail("post", 10003, where=table.admin.dm)
    asked = len(discord.requests)
    await table.advance(1)
    assert "0 set aside" in await table.settle()
    assert [it.route for it in discord.requests[asked:]].count("open_dm") == 1


@pytest.mark.parametrize(("route", "code"), [("open_dm", 40003), ("post", 503)])
async def test_a_dm_that_fails_for_now_is_tried_again(discord, route, code):
    table = Table(discord)
    mishap = discord.trouble.fail(route, code, where=table.admin.dm)
    await table.start()
    assert "0 set aside" in await table.settle()
    assert (mishap.struck, len(table.admin.dm.messages)) == (1, 1)


async def test_posts_keep_their_order_and_come_once_when_replies_are_lost(discord, table):
    await table.settle()
    last = table.last_post
    discord.trouble.lose_reply("post", where=table.channel, status=503)
    done(await table.admin.slash("wood pause"))
    done(await table.admin.slash("wood resume"))
    await table.settle()
    posts = [title(message) for message in table.channel.messages if message.id > last.id]
    assert posts == ["The wood holds still", "The wood stirs"]


@pytest.mark.parametrize("code", [10003, 10004, 50001, 50013, 50083])
async def test_a_channel_that_refuses_posts_pauses_the_game_and_loses_none(discord, table, code):
    await table.settle()
    discord.trouble.fail("post", code, where=table.channel)
    done(await table.admin.slash("wood settings", days=5))
    await table.status_says("could not post in its channel")
    done(await table.admin.slash("wood resume"))
    await table.channel.wait_for("Days in a chapter: **5**")


async def test_a_deleted_channel_pauses_the_chapter_until_an_admin_moves_or_ends_it(table):
    ada = table.admin
    for day, way_on in enumerate(("move", "end"), 1):
        await table.settle()
        table.channel.delete()
        table.channel = table.guild.channel("den")
        assert f"day {day}" in await table.status_says("could not post in its channel")
        assert "/wood settings channel" in refusal(await ada.slash("wood resume", table.channel))
        if way_on == "move":
            done(await ada.slash("wood settings", table.channel, channel=table.channel))
            done(await ada.slash("wood resume", table.channel))
            await table.advance(day)
    done(await ada.click(await ada.slash("wood end", table.channel), "End it now"))
    await table.start()
    assert "Every secret" in table.channel.text


async def test_without_attach_files_a_post_comes_without_its_portraits(table):
    table.channel.deny("attach_files")
    done(await table.admin.slash("whisper", creature="oona", good="honey", direction="rise"))
    digest = await table.advance(1)
    assert not digest.attachments and labels(digest, "Back")
    done(await table.admin.slash("ready"))
    await table.channel.wait_for("Waiting for Bob")
    assert not digest.attachments and "Paused" not in await table.status()


@pytest.mark.parametrize("code", [400001, 40005])
async def test_a_post_whose_picture_is_refused_goes_without_it(discord, table, code):
    done(await table.admin.slash("whisper", creature="oona", good="honey", direction="rise"))
    await table.settle()
    discord.trouble.fail("post", code, where=table.channel)
    digest = await table.advance(1)
    assert not digest.attachments and labels(digest, "Back")


@pytest.mark.parametrize("code", [200000, 240000])
async def test_a_post_that_a_filter_blocks_is_stood_in_for_or_set_aside(discord, code):
    table = Table(discord)
    discord.trouble.fail("post", code, where=table.channel)
    done(await table.admin.slash("wood start", pace="slow"))
    stand_in = await table.channel.wait_for("AutoMod")
    discord.trouble.fail("post", code, times=2, where=table.channel)
    done(await table.admin.click(stand_in, "Join"))
    done(await table.admin.slash("wood settings", days=5))
    assert "1 set aside" in await table.settle()
    await table.advance(1)


async def test_one_servers_trouble_does_not_delay_another(discord):
    troubled, calm = Table(discord), Table(discord)
    mishap = discord.trouble.fail("post", 503, times=math.inf, where=troubled.channel)
    done(await troubled.admin.slash("wood start", pace="slow"))
    await discord.until(lambda: mishap.struck)
    await calm.start()
    await calm.advance(1)
    assert "day 1" in await troubled.status() and not troubled.channel.messages
    refusal(await troubled.admin.slash("ledger"))
    mishap.cancel()
    await troubled.channel.wait_for("The market is open")


# Replies


async def test_an_answer_that_comes_too_late_took_effect_once(discord, table):
    bob = table.patrons[1]
    discord.deadline = 1
    discord.trouble.delay("callback", 1.1, where=table.channel)
    with pytest.raises(Unanswered):
        await bob.slash("whisper", creature="oona", good="acorns", direction="rise")
    await discord.until(lambda: "10062" in "".join(discord.staged))
    discord.faults.clear()  # On a busy machine the bot may be late of its own accord too.
    discord.deadline = 30
    assert (await table.ledger(bob)).text.count("Whisper to") == 1


async def test_a_reply_whose_receipt_is_lost_is_shown_once(discord, table):
    bob = table.patrons[1]
    seen = len(table.channel.seen_by(bob)) - len(table.channel.messages)
    discord.trouble.lose_reply("callback", where=table.channel)
    done(await bob.slash("whisper", creature="oona", good="acorns", direction="rise"))
    await discord.until(lambda: "40060" in "".join(discord.staged))
    assert len(table.channel.seen_by(bob)) - len(table.channel.messages) == seen + 1


async def slow_join(discord):
    """A join from a DM, which must wait for Discord to say who its sender is."""
    table = await Table(discord).start(join=False)
    discord.trouble.delay("get_member", 1.5)
    return table, asyncio.create_task(table.admin.slash("join", table.admin.dm))


async def test_slow_work_is_deferred_in_private_even_if_the_defer_seems_lost(discord):
    table, joining = await slow_join(discord)
    discord.trouble.lose_reply("callback", where=table.admin.dm)
    done(await joining)
    assert "40060" in "".join(discord.staged)
    assert "edit_reply" in [request.route for request in discord.requests[-6:]]


@pytest.mark.parametrize("code", [10008, 50027])
async def test_a_reply_that_is_gone_or_expired_costs_no_move(discord, bot, code):
    table, joining = await slow_join(discord)
    discord.trouble.fail("edit_reply", code, where=table.admin.dm)
    await discord.until(lambda: f"(error code: {code})" in bot.log)
    joining.cancel()
    assert omen(await table.ledger(table.admin))


async def test_an_edit_that_is_told_to_wait_is_made_later(discord):
    table, joining = await slow_join(discord)
    mishap = discord.trouble.fail("edit_reply", 30046, where=table.admin.dm)
    done(await joining)
    assert mishap.struck
