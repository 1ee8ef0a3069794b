"""`/wood`, through the real bot process."""

import re

import aiohttp
import pytest

from tests.bot.discord.tables import Table, done, refusal

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]

ACTIONS = ("start", "advance", "pause", "resume", "end", "settings", "status", "moot")


async def test_every_action_is_refused_to_a_mere_patron(table):
    ada, bob = table.patrons
    await table.settle()
    before = table.channel.text
    for action in ACTIONS:
        assert "Manage Server" in refusal(await bob.slash(f"wood {action}"))
    assert "Manage Server" in refusal(await bob.slash("wood kick", patron=ada))
    assert "Manage Server" in refusal(await bob.slash("wood settings", days=3))
    await table.settle()
    assert table.channel.text == before


async def test_a_game_master_runs_the_game_but_cannot_pass_the_role_on(table):
    masters = table.guild.role("Masters")
    cy = table.guild.member("Cy", roles=[masters])
    refusal(await cy.slash("wood pause"))
    done(await table.admin.slash("wood settings", master_role=masters))
    done(await cy.slash("wood pause"))
    await table.channel.wait_for("**Cy** has stopped the clock")
    assert "Only someone" in refusal(await cy.slash("wood settings", clear="master_role"))
    asked = await cy.slash("wood end")
    done(await table.admin.slash("wood settings", clear="master_role"))
    assert "Manage Server" in refusal(await cy.click(asked, "End it now"))


async def test_start_names_what_the_bot_lacks_and_binds_nothing_until_it_can_post(discord):
    table = Table(discord)
    table.channel.deny("embed_links", "attach_files")
    assert "**Embed Links** and **Attach Files**" in refusal(await table.admin.slash("wood start"))
    assert "No game is on" in await table.status()
    general, table.channel = table.channel, table.guild.channel("den")
    await table.start()
    assert "on already" in refusal(await table.admin.slash("wood start", table.channel))
    assert "Embed Links" in refusal(await table.admin.slash("wood settings", channel=general))
    assert not general.messages


async def test_a_pause_stops_moves_and_each_action_is_announced(table):
    ada, bob = table.patrons
    done(await ada.slash("wood pause"))
    assert "paused" in refusal(await bob.slash("long", good="honey", amount="100"))
    assert "Paused by an admin" in await table.status()
    done(await ada.slash("wood resume"))
    done(await bob.slash("long", good="honey", amount="100"))
    await table.advance(1)
    for deed in ("stopped the clock", "started the clock"):
        assert f"**Ada** has {deed}" in table.channel.text
    assert "called by Ada" in table.last_post.text


async def test_ending_asks_first_and_cannot_end_the_rematch(table):
    ada, bob = table.patrons
    done(await ada.click(await ada.slash("wood end"), "Play on"))
    assert "Chapter 1, day 1" in await table.status()
    forgotten = await ada.slash("wood end")
    done(await ada.click(await ada.slash("wood end"), "End it now"))
    finale = await table.channel.wait_for("Rematch")
    done(await bob.click(finale, "Rematch"))
    assert "another has begun" in refusal(await ada.click(forgotten, "End it now"))
    assert "Chapter 2, day 1" in await table.status()


async def test_a_kick_takes_a_seat_and_is_announced(table):
    ada, bob = table.patrons
    assert "no seat" in refusal(await ada.slash("wood kick", patron=table.guild.member("Cy")))
    done(await ada.slash("wood kick", patron=bob))
    await table.channel.wait_for("**Bob** has been shown out")
    refusal(await bob.slash("long", good="honey", amount="100"))
    assert "no seat" in refusal(await ada.slash("wood kick", patron=bob))


async def test_settings_are_shown_announced_and_used_by_the_next_chapter(discord):
    table = Table(discord, patrons=("Ada", "Bob", "Cy"))
    ada, bob, cy = table.patrons
    den = table.guild.channel("den")
    assert "**Days:** 12" in (await ada.slash("wood settings")).text
    done(await ada.slash("wood settings", channel=den, pace="casual", days=4, table=2, house=0))
    shown = (await ada.slash("wood settings")).text
    for words in (f"<#{den.id}>", "15 minutes", "**Days:** 4", "up to 2", "Patrons:** none"):
        assert words in shown
    await den.wait_for("**Ada** has changed the settings")
    done(await ada.slash("wood start"))
    opening = await den.wait_for("after 4 days")
    done(await ada.click(opening, "Join"))
    done(await bob.click(opening, "Join"))
    assert "2" in refusal(await cy.click(opening, "Join"))


async def test_a_join_role_holds_for_commands_buttons_and_dms_until_it_is_cleared(discord):
    table = await Table(discord).start(join=False)
    ada, bob = table.patrons
    role = table.guild.role("Regulars")
    done(await ada.slash("wood settings", join_role=role))
    assert "Regulars" in refusal(await bob.slash("join"))
    assert "Regulars" in refusal(await bob.click(table.opening, "Join"))
    assert "Regulars" in refusal(await ada.slash("join", ada.dm))
    table.guild.member(ada, admin=True, roles=[role])
    done(await ada.slash("join", ada.dm))
    refusal(await ada.slash("wood settings", join_role=role, clear="join_role"))
    done(await ada.slash("wood settings", clear="join_role"))
    done(await bob.click(table.opening, "Join"))


async def test_the_status_is_the_same_whatever_the_patrons_have_sealed(table):
    def without_the_clock(status):
        return status.partition("<t:")[0]

    before = await table.settle()
    bob = table.patrons[1]
    done(await bob.slash("long", good="honey", amount="123"))
    done(await bob.slash("whisper", creature="oona", good="acorns", direction="fall"))
    assert without_the_clock(await table.settle()) == without_the_clock(before)
    assert "instinct" in before and ":R>" in before


async def test_a_server_that_removes_the_bot_is_paused_and_can_go_on(table):
    table.guild.remove_bot()
    table.guild.add_bot()
    await table.status_says("removed from this server")
    await table.channel.wait_for("removed from this server")
    done(await table.admin.slash("wood resume"))
    await table.advance(1)


async def test_the_observatorys_link_is_private_and_can_be_renewed_or_shut(table):
    ada, bob = table.patrons

    async def link():
        return re.search(r"<(http://127\.0\.0\.1:\S+)>", done(await ada.slash("observatory")).text)[
            1
        ]

    async def opens(address):
        async with aiohttp.ClientSession() as session, session.get(address) as reply:
            return reply.status == 200

    old = await link()
    assert await opens(old)
    done(await ada.slash("wood settings", observatory="renew"))
    new = await link()
    assert await opens(new) and not await opens(old)
    done(await ada.slash("wood settings", observatory="off"))
    assert "shut" in refusal(await bob.slash("observatory", bob.dm))
    assert not await opens(new)
    await table.channel.wait_for("observatory is shut")
    assert new.split("/")[-2] not in table.channel.text


async def test_a_command_that_the_bot_no_longer_has_says_so(discord, table):
    discord.commands.append({"id": "1", "name": "gamble", "description": "From an older version"})
    assert "Reload Discord" in (await table.admin.slash("gamble")).text


async def test_an_unpublished_observatory_gives_players_no_link_and_admins_the_cure(table):
    admins, players = [done(await it.slash("observatory")).text for it in table.patrons]
    assert "WOOD_OBSERVATORY_URL" in admins and "Anyone" not in admins
    assert "http" not in players
