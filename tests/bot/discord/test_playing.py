"""Whole games through the real bot process, on instinct."""

import re
from importlib.resources import files
from itertools import chain

import pytest

from engine.wood.schemes import scheme
from tests.bot.discord.tables import (
    Table,
    choose,
    done,
    labels,
    latest_dawn,
    omen,
    refusal,
    see_through,
    title,
)

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]

DAYS = 6
SECRETS = re.compile(r"won't move|Sealed|[\d,]+ on \S+ to (rise|fall)|Tip |foresaw")


async def keeping_quiet(table, moves):
    """Nothing that Patrons do by day may show in the channel."""
    await table.settle()
    before = but_who_is_awaited(table)
    await moves
    await table.settle()
    assert but_who_is_awaited(table) == before


def but_who_is_awaited(table):
    shown = table.channel.text.splitlines()
    return {
        it for it in shown if not re.search("[Dd]usk falls|At the table|^My day|presses Begin", it)
    }


async def finale_after_no_leak(table, bot):
    finale = await table.channel.wait_for("is over")
    assert not (omen(table.channel) or SECRETS.search(table.channel.text))
    posts = [it.text.partition("\n")[0] for it in table.channel.messages]
    assert sum("Dusk, day" in it for it in posts) == DAYS
    assert all(
        re.search("Chapter|Dusk, day|Magistrate|by-laws|your door|It is time", it) for it in posts
    ), posts
    for news in ("True\\.|A lie!", "Backed", "Called", "(?i)guilty"):
        assert re.search(news, table.channel.text)
    assert "chart-0.png" in str(finale.attachments) or "A chart took over" in bot.log
    return finale


async def test_a_whole_chapter_by_buttons_and_forms_alone_from_the_channel_with_dms_closed(
    discord, bot
):
    table = await Table(discord, patrons=("Ada", "Bob", "Cy")).start(DAYS, join=False)
    ada, bob, cy = table.patrons
    typed = sum(bool(asked.command) for asked in discord.interactions.values())
    for patron in table.patrons:
        patron.dms_open = False
        done(await patron.click(table.opening, "Join"))
    done(await ada.click(table.opening, "Begin"))
    schemes = ["Lend", "Haggle", "Tip", "Ally", "Bend", "Denounce", "Bribe"]
    assert {it.lower() for it in schemes} == set(scheme.SCHEMES)
    ways = {ada: ("Oona", "Whisper", "Back"), bob: ("Gorse", "Lie", "Call")}
    ways[cy] = ("Murk", "Whisper", "Back")

    async def play(post):
        for patron, (ear, telling, answer) in ways.items():
            card = done(await patron.click(post, "My day")).versions[-1]
            for label in labels(card, answer):
                done(await patron.click(post if patron is cy else card, label))
            for label in labels(card, telling, "Bluff"):
                form = await patron.click(card, label)
                done(await patron.submit(form, **{"Whisper it to": ear}))
            for label in labels(card, "Plead", "Testify"):
                done(await see_through(patron, await patron.click(card, label)))
            if schemes:
                asked = await choose(patron, card, "Ledger", schemes.pop(0))
                assert done(await see_through(patron, asked)) is asked
                assert "left this chapter" in asked.text
            done(await patron.click(card, "Ready"))

    await discord.until(lambda: "My day" in table.opening.buttons, "the lobby to give way")
    post = table.opening
    for day in range(1, DAYS + 1):
        await play(post)
        post = (await table.dusk(day)).versions[0]
    finale = await finale_after_no_leak(table, bot)
    assert SECRETS.search(done(await cy.click(finale, "Every secret")).text)
    [saved] = done(await cy.click(finale, "Save the story")).attachments
    assert saved.filename == "wood-1.html" and b"Who fleeced whom" in saved.data
    assert re.search(
        r"(?s)Bob.*lied in \d.*judged \d", done(await cy.click(finale, "Records")).text
    )
    commands = [asked.command for asked in discord.interactions.values() if asked.command]
    assert not schemes and not commands[typed:]
    assert not any(patron.dm.messages for patron in table.patrons)


async def test_a_whole_chapter_by_slash_commands_alone_with_every_scheme(discord, bot):
    table = Table(discord, patrons=("Ada", "Bob", "Cy"))
    ada, bob, cy = table.patrons
    done(await ada.slash("wood settings", house=0))
    clicks = sum(bool(asked.source) for asked in discord.interactions.values())
    await table.start(DAYS)
    honey, acorns = ({"good": good, "direction": "rise"} for good in ("honey", "acorns"))
    days = [
        [
            (ada, "long", {"good": "honey", "amount": "250 pebbles"}),
            (ada, "whisper", {"creature": "murk", **honey}),
            (ada, "swear", {}),
            (ada, "tip", {"patron": " bob", **honey}),
            (bob, "whisper", {"creature": "oona", **acorns, "pitch": "2"}),
            (bob, "lend", {"creature": "gorse", "amount": "100", "rate": "1%", "days": "2"}),
            (cy, "haggle", {"creature": "vesper", "amount": "100", **honey}),
            (cy, "short", {"good": "berries", "amount": "half"}),
        ],
        [
            (ada, "close", {"good": "honey"}),
            (ada, "denounce", {"patron": "Cy", "good": "berries"}),  # which brings a trial
            (bob, "call", {"good": "honey"}),
            (bob, "bend", {"good": "honey", "direction": "fall"}),
            (bob, "long", {"good": "acorns", "amount": "10%"}),
            (bob, "withdraw", {"what": "acorns"}),
            (cy, "back", {"good": "acorns"}),
            (cy, "bribe", {"creature": "oona", "amount": "30"}),
        ],
        [(cy, "ally", {"first": "oona", "second": "gorse"})],
        [(cy, look, {}) for look in ("ledger", "market", "standings", "help")],
        [(cy, look, {"creature": "oona"}) for look in ("creature", "why")],
        [],
    ]
    assert {command for moves in days for _, command, _ in moves} >= set(scheme.SCHEMES)

    def at_court():
        for accused in (it for it in table.patrons if "Plead" in latest_dawn(it).buttons):
            yield accused, "plead", {"plea": "deny", "defence": "2"}
            for witness in (it for it in table.patrons if it is not accused):
                yield witness, "testify", {"patron": accused.name, "side": "for"}

    async def play(moves):
        for number, (patron, command, options) in enumerate(moves):
            done(await patron.slash(command, patron.dm if number % 2 else table.channel, **options))

    for day, moves in enumerate(days, 1):
        await keeping_quiet(table, play(chain(moves, at_court())))
        await play((patron, "ready", {}) for patron in table.patrons)
        await table.dusk(day)
    await finale_after_no_leak(table, bot)
    assert "A tip from Ada" in bob.dm.text
    for news in ("swore", "pricked", "exposed", "The defence", "spoke for"):
        assert news in table.channel.text
    assert sum(bool(asked.source) for asked in discord.interactions.values()) == clicks


async def test_autocomplete_offers_what_can_be_typed(table):
    bob = table.patrons[1]
    assert "200" in (await bob.autocomplete("long", bob.dm, good="honey", amount=".2k")).values()
    [(label, value)] = (await bob.autocomplete("tip", patron="ad")).items()
    assert label.startswith("Ada")
    done(await bob.slash("tip", patron=value, good="honey", direction="rise"))
    assert await table.guild.member("Cy").autocomplete("long", good="honey", amount="") == {}


async def test_a_patron_of_two_forests_is_asked_which_once_and_can_change_it(discord):
    glade, fen = Table(discord, "Glade"), Table(discord, "Fen")
    bob = glade.patrons[1]
    fen.patrons.append(fen.guild.member(bob))
    await glade.start()
    await fen.start()
    asked = await bob.slash("long", bob.dm, good="honey", amount="123")
    assert sorted(asked.options) == ["Fen", "Glade"]
    assert "123 on" in (await bob.pick(asked, "Fen")).text
    ledger = await bob.slash("ledger", bob.dm)
    assert "123 on" in ledger.text and ledger.text.startswith("-# Fen")
    assert "123 on" not in (await glade.ledger(bob)).text

    done(await bob.pick(await bob.slash("forest", bob.dm), "Glade"))
    assert "123 on" not in (await bob.slash("ledger", bob.dm)).text
    letter = await bob.dm.wait_for(re.compile(r"Fen\n### Welcome"))
    assert "123 on" in (await bob.click(letter, "Ledger")).text


async def test_a_stranger_in_a_dm_gets_help_and_is_told_where_to_join(discord):
    stranger = discord.user("Dee")
    done(await stranger.slash("help"))
    for command in ("join", "ledger", "forest"):
        assert "no forest" in refusal(await stranger.slash(command))


async def test_forget_asks_first_and_then_leaves_no_trace_of_the_user(discord, bot):
    table = await Table(discord, patrons=("Ada", "Quillfeather")).start()
    quill = table.patrons[1]
    await table.settle()
    asked = await quill.slash("forget", quill.dm)
    await table.ledger(quill)
    assert title(await quill.click(asked, "Forget me")) == "Forgotten"
    refusal(await quill.slash("ledger"))
    assert "Quillfeather" not in (await table.advance(1)).text
    stored = b"".join(file.read_bytes() for file in bot.data.glob("wood.db*"))
    assert str(table.admin.id).encode() in stored
    assert b"Quillfeather" not in stored and str(quill.id).encode() not in stored


async def test_a_moot_by_buttons(discord):
    table = Table(discord)
    ada, bob = table.patrons
    done(await ada.slash("wood moot"))
    opening = await table.channel.wait_for("secretly ducks")
    guess = await choose(bob, opening, "Guess the ducks", "Oona", "Gorse")
    assert title(guess) == "Your guess is sealed"
    assert title(await see_through(bob, await bob.click(opening, "Whisper"))) == "Whispered"
    assert "on already" in refusal(await ada.slash("wood start"))
    ending = await table.hurry_until("Moot 1 is over")
    assert "**Bob** named" in ending.text and "**Bob** set" in ending.text
    assert "Who was at" in table.channel.text and " against " in table.channel.text
    earlier = "".join(message.text for message in table.channel.messages[:-1])
    assert "Bob" not in earlier.replace("Waiting for Bob", "")
    done(await bob.click(ending, next(iter(ending.buttons))))


async def test_help_gives_a_stranger_the_whole_privacy_policy(discord):
    stranger = discord.user("Stranger")
    shown = done(await stranger.pick(await stranger.slash("help", stranger.dm), "privacy")).text
    page = files("bot.cards").joinpath("privacy.md").read_text("utf-8")
    page, shown = (" ".join(re.sub("[#*]", "", it).split()) for it in (page, shown))
    assert page in shown
