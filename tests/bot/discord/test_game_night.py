"""An evening as a host and their friends have it, through the real bot process."""

import re
import time

import pytest

from engine.wood.rumours.pitches import APPEALS
from tests.bot.discord.tables import Table, done, labels, latest_dawn, refusal
from tests.bot.games.reading import HOSTILE

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]


def presses(discord, patron):
    return sum(it.user is patron and bool(it.source) for it in discord.interactions.values())


async def test_the_lobby_is_one_post_that_fills_and_waits_for_whoever_opened_it(discord):
    table = await Table(discord, patrons=("Ada", "Bob", "Cy")).start(join=False)
    ada, bob, cy = table.patrons
    assert "Join" in refusal(await ada.click(table.opening, "Begin"))
    for patron in (bob, cy):
        done(await patron.click(table.opening, "Join"))
        done(await patron.slash("ready"))
    await table.channel.wait_for("Bob and Cy")
    assert table.channel.messages == [table.opening] and "<t:" not in table.opening.text
    assert "admin" in refusal(await bob.click(table.opening, "Begin"))
    done(await ada.click(table.opening, "Begin"))
    await table.dusk(1)


async def test_a_first_whisper_takes_three_presses_and_an_ordinary_day_at_most_six(discord):
    table = await Table(discord, patrons=("Ada", "Bob", "Cy", "Dee")).start(join=False)
    for patron in table.patrons:
        card = await patron.click(table.opening, "Join")
        form = await patron.click(card, labels(card, "Whisper", "Bluff")[0])
        assert "It runs from dusk" in done(await patron.submit(form)).text
        assert presses(discord, patron) == 3
    post = await table.advance(1)
    await table.settle()
    assert "Waiting for Ada, Bob, Cy and Dee" in post.text
    for patron, where in zip(table.patrons, (None, post) * 2, strict=True):
        before, letter = presses(discord, patron), latest_dawn(patron)
        for label in labels(letter, "Call"):
            done(await patron.click(where or letter, label))
        form = await patron.click(where or letter, labels(where or letter, "Whisper", "Bluff")[0])
        assert "You are done" in done(await patron.submit(form, **{"Your pitch": "Hm"})).text
        assert presses(discord, patron) - before <= 6
    await discord.until(lambda: "Waiting" not in post.text, "nobody to be awaited")
    assert int(re.search(r"<t:(\d+)", post.text)[1]) < time.time() + 301


async def test_a_start_can_be_set_for_a_time_with_a_role_to_ping(discord):
    table = Table(discord)
    ada, bob = table.patrons
    shy, keen = table.guild.role("Shy"), table.guild.role("Keen", mentionable=True)
    assert "@mention" in refusal(await ada.slash("wood start", ping=shy))
    assert "time_zone" in refusal(await ada.slash("wood start", at="8pm"))
    done(await ada.slash("wood start", at="in 6 seconds", ping=keen))
    lobby = await table.channel.wait_for("It begins")
    done(await bob.click(lobby, "Join"))
    begun = await table.channel.wait_for("has begun")
    assert lobby.versions[0].pings == begun.pings == {keen.id}
    assert not any(it.pings for it in lobby.versions[1:])


async def test_whoever_played_may_open_the_rematch_and_a_setting_lets_anyone_open_a_table(discord):
    table = await Table(discord).start(3)
    ada, bob, eve = (*table.patrons, table.guild.member("Eve"))
    finale = await table.hurry_until("is over")
    assert "Manage Server" in refusal(await eve.click(finale, "Rematch"))
    done(await bob.click(finale, "Rematch"))
    lobby = await table.channel.wait_for("until Bob presses Begin")
    done(await eve.click(lobby, "Join"))
    done(await bob.click(lobby, "Begin"))
    done(await ada.click(await ada.slash("wood end"), "End it"))
    await table.channel.wait_for("The table is cleared")

    assert "Manage Server" in refusal(await bob.click(finale, "Rematch")), "that one is old"
    assert "Manage Server" in refusal(await eve.slash("wood start"))
    done(await ada.slash("wood settings", openers="anyone"))
    assert "admin" in refusal(await eve.slash("wood start", days=30))
    done(await eve.slash("wood start"))


async def test_an_admin_sets_any_length_of_day_or_a_daily_hour(discord):
    table = Table(discord)
    ada = table.admin
    assert "4 minutes 30 seconds" in done(await ada.slash("wood settings", day_length="4.5m")).text
    assert "unit" in refusal(await ada.slash("wood settings", day_length="5"))
    assert "Asia/Kolkata" in await ada.autocomplete("wood settings", time_zone="kolk")
    done(await ada.slash("wood settings", dusk_at="8:15pm", time_zone="kolkata"))
    await table.start(pace=None)
    dusk = int(re.search(r"<t:(\d+)", (await table.ledger(ada)).text)[1])
    assert time.strftime("%H:%M:%S", time.gmtime(dusk)) == "14:45:00"
    assert "No more" in done(await ada.slash("reminders", setting="off")).text


async def test_the_game_can_live_in_a_thread_even_one_that_falls_asleep(discord, bot):
    table = Table(discord)
    parent = table.channel
    table.channel = parent.thread("game night")
    parent.deny("send_messages_in_threads")
    assert "in Threads" in refusal(await table.admin.slash("wood start", table.channel))
    parent.allow("send_messages_in_threads")
    parent.deny("send_messages")
    await table.start()
    table.channel.archive()
    await bot.restart()
    await table.advance(1)
    assert not parent.messages
    table.channel.delete()
    table.channel = parent
    await table.status_says("could not post")


async def test_twelve_long_names_and_pitches_full_of_markup_break_no_limit(discord):
    table = await Table(discord, patrons=HOSTILE).start(3)
    pitch = ("*_`[]<@1>|~#" * 12)[:140]
    for day in (1, 2, 3):
        await table.settle()
        for seat, patron in enumerate(table.patrons):
            letter = latest_dawn(patron)
            for label in labels(letter, ("Back", "Call")[seat % 2]):
                done(await patron.click(letter, label))
            for label in labels(letter, "Whisper", "Bluff"):
                form = await patron.click(letter, label)
                claim = form.fields["Tomorrow night…"]["options"][seat % 10]["label"]
                answers = {"Your pitch": f"{seat}{day} {pitch}"[:140], "Tomorrow": claim}
                done(await patron.submit(form, **answers))
        await table.advance(day)
    await table.channel.wait_for("is over")
    assert (
        not any(it in table.channel.text for it in APPEALS) and "\\<@\u200b1" in table.channel.text
    )
    assert len(table.channel.messages) <= 2 + 3 + 2 + 1
    assert not any(version.pings for it in table.channel.messages for version in it.versions)
