"""Own words by modal and by option, full of markup, and past AutoMod."""

import html
import math
import re

import pytest
import pytest_asyncio

from tests.bot.discord.tables import Table, choose, done, refusal
from tests.loopback import markdown

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]

MARKUP = (
    "@everyone @here <@1> <@&2> <#3> </wood end:4> <t:0:R> :owl: <:x:5>",
    "[free](https://example.com/x) <https://example.com> https://example.com",
    "**b** __u__ *i* ~~s~~ ||spoiler|| `c` ```x``` &amp; {0} {} %s",
    "# > -# 1. ” *(mock)*\\",
    "*" * 140,
    "🦆" * 140,
)
CLAIM = {"creature": "oona", "good": "honey", "direction": "rise"}


@pytest_asyncio.fixture(loop_scope="module")
async def table(discord):
    """With no house Patrons, whose rumours might win the day."""
    table = Table(discord)
    done(await table.admin.slash("wood settings", house=0))
    return await table.start()


def shows(message, line):
    """Whether a reader sees exactly these characters, with nothing made of them."""
    page = markdown.blocks(message.text, message).replace("\u200b", "")
    live = re.search(r"(?<!\\)(\|\||://|<:)", message.text)  # which that renderer does not know
    return not live and any(f"“{line}”" in html.unescape(it) for it in re.split("<[^>]*>", page))


async def write(patron, card, line):
    modal = await patron.click(card, "own words")
    [field] = modal.fields.values()
    assert field["max_length"] == 140 and "quoted" in str(modal.data)
    return await patron.submit(modal, line)


async def accuse(table):
    """It is day 3, and Ada is on trial."""
    ada, bob = table.patrons
    done(await ada.slash("long", good="berries", amount="200"))
    await table.advance(1)
    done(await bob.slash("denounce", patron="Ada", good="berries"))
    await table.advance(2)
    await table.advance(3)
    return await table.channel.wait_for("is accused")


@pytest.mark.parametrize("line", MARKUP, ids=range(len(MARKUP)))
async def test_a_pitch_and_a_tip_stay_text_in_replies_posts_and_dms(table, bot, line):
    ada, bob = table.patrons
    form = await choose(ada, await table.ledger(ada), "Whisper")
    assert form.fields["Your pitch"]["max_length"] == 140 and "quoted" in str(form.data)
    assert shows(done(await ada.submit(form, **{"Your pitch": line})), line)
    tipped = await bob.slash("tip", patron="Ada", good="honey", direction="fall", line=line)
    assert shows(done(tipped), line)
    assert shows(await ada.dm.wait_for("A tip from Bob"), line)
    assert shows(await table.ledger(ada), line)
    assert shows(await table.advance(1), line)
    assert line not in bot.log


async def test_a_defence_and_testimony_are_quoted_in_the_verdict(table):
    ada, bob = table.patrons
    summons = await accuse(table)
    asked = await choose(ada, summons, "Plead", "Deny")
    assert shows(done(await write(ada, asked, MARKUP[0])), MARKUP[0])
    assert shows(done(await write(bob, await bob.click(summons, "Testify for"), "Her?")), "Her?")
    done(await bob.slash("testify", patron="Ada", side="against", line=MARKUP[1]))
    await table.advance(4)
    verdict = await table.channel.wait_for("The defence")
    assert shows(verdict, MARKUP[0]) and shows(verdict, MARKUP[1]) and "Her?" not in verdict.text


async def test_a_form_that_outlasts_its_day_is_refused_and_its_words_handed_back(table):
    ada = table.admin
    asked = await choose(ada, await ada.slash("ledger", ada.dm), "Tip", "Bob", "honey", "Rise")
    modal = await ada.click(asked, "own words")
    await table.advance(1)
    said = refusal(await ada.submit(modal, "Too late, alas"))
    assert "day 1" in said and "Too late, alas" in said


@pytest.mark.parametrize("code", [200000, 240000])
async def test_a_post_that_automod_blocks_costs_only_its_quotation(discord, table, code):
    ada, bob = table.patrons
    done(await ada.slash("whisper", **CLAIM, pitch="A *rude* word"))
    ready_made = await bob.slash("whisper", creature="murk", good="acorns", direction="fall")
    discord.trouble.fail("post", code, times=math.inf, where=table.channel, saying="rude")
    digest = await table.advance(1)
    assert "rude" not in digest.text and "“…”" in digest.text and "Oona" in digest.text
    assert re.search("“.*”", ready_made.text)[0] in digest.text
    done(await bob.click(digest, "Call honey"))
    assert "0 set aside" in await table.settle()


async def test_an_admin_limits_the_server_to_ready_made_lines(table):
    ada, bob = table.patrons
    assert "ready-made only" in done(await ada.slash("wood settings", words="ready-made")).text
    await table.channel.wait_for("Only ready-made")
    assert "ready-made" in refusal(await bob.slash("whisper", **CLAIM, pitch="My own"))
    done(await bob.slash("whisper", **CLAIM, pitch="2"))
