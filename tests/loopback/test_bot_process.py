"""A real discord.py process against the loopback."""

import asyncio
import signal

import pytest
import pytest_asyncio

from tests.loopback import Loopback, NotPossible, Unanswered

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]
TOY = ("tests.loopback.toybot",)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def served(tmp_path_factory):
    async with Loopback() as discord, discord.bot(tmp_path_factory.mktemp("toy"), command=TOY):
        yield discord


@pytest.fixture
def discord(served):
    served.deadline, served.patience = 30, 30  # A busy machine is not what these tests are about.
    served.faults.clear()
    served.staged.clear()
    yield served
    assert not served.faults


@pytest.fixture
def guild(discord):
    return discord.guild()


@pytest.fixture
def ada(guild):
    return guild.member("ada", admin=True, nick="Lady Ada")


async def take_faults(discord, count):
    await discord.until(lambda: len(discord.faults) >= count)
    taken = "\n".join(discord.faults)
    discord.faults.clear()
    return taken


async def test_a_deferred_command_gives_its_final_reply_to_its_user_alone(discord, guild, ada):
    reply = await ada.slash("echo", text="hush")
    assert (reply.text, reply.ephemeral) == ("hush", True)
    assert guild.general.seen_by(ada) == [reply]
    assert (guild.general.messages, guild.general.text) == ([], "")
    assert "ada in #general: /echo text:hush" in discord.transcript


async def test_options_resolve_and_permissions_reach_the_bots_cache(guild, ada):
    den = guild.channel("den")
    options = {"pace": "live", "channel": den, "who": ada, "role": guild.role("Patrons")}
    assert (await ada.slash("admin bind", **options)).text == "live den Lady Ada Patrons 3 True"
    den.deny("send_messages")
    assert (await ada.slash("admin bind", **options, days=9)).text.endswith("9 False")


async def test_a_user_can_send_only_what_the_synced_commands_allow(guild, ada):
    bob = guild.member("bob")
    good = {"pace": "live", "channel": guild.general, "who": ada, "role": guild.role("Patrons")}
    for wrong in ({"pace": "fast"}, {"days": 10}, {"days": "3"}, {"who": "ada"}, {"speed": 1}):
        with pytest.raises(NotPossible):
            await ada.slash("admin bind", **good | wrong)
    for command in ("admin", "admin bind", "nothing"):
        with pytest.raises(NotPossible):
            await ada.slash(command)
    assert "admin" not in ada.commands(ada.dm) + bob.commands()
    guild.commands_open_to_all = True
    assert (await bob.slash("admin bind", **good)).text.startswith("live")


async def test_autocomplete_gives_the_suggestions(ada):
    assert await ada.autocomplete("echo", ada.dm, text="ho") == {"ho0": "0", "ho1": "1"}


async def test_selects_and_modals_work_on_an_ephemeral_message(guild, ada):
    stall = await ada.slash("stall")
    assert (await ada.pick(stall, "Honey")).content == "honey"
    assert (await ada.pick(stall, ada)).content == "Lady Ada"
    modal = await ada.click(stall, "Order")
    with pytest.raises(NotPossible):
        await ada.submit(modal, "123456", "Honey")
    assert await ada.submit(modal, amount="1k", good="Honey") is stall
    assert [version.content for version in stall.versions] == ["Stall", "honey", "1k Honey"]
    with pytest.raises(NotPossible):
        await guild.member("bob").click(stall, "Order")


async def test_a_message_keeps_its_embed_and_file_through_an_edit(ada):
    chart = await ada.click(await ada.slash("chart"), "Count")
    assert chart.text == "Prices\nHoney\n12\nCount 1\nHoney rose"
    assert [(file.filename, file.data) for file in chart.attachments] == [("chart.png", b"\x89PNG")]


async def test_a_layout_has_text_buttons_and_pings(ada):
    layout = await ada.slash("layout")
    assert (layout.pings, list(layout.buttons)) == ({ada.id}, ["Count 0"])


async def test_a_post_pings_unless_it_says_not_to(guild, ada):
    role = guild.role("Patrons")
    text = f"@everyone <@{ada.id}> <@&{role.id}>"
    await ada.slash("post", text=text)
    await ada.slash("post", text=text, quiet=True)
    loud = await guild.general.wait_for("@everyone")
    quiet = await guild.general.wait_for("@everyone", after=loud)
    assert (loud.pings, quiet.pings) == ({"everyone", ada.id, role.id}, set())


async def test_dms_arrive_unless_they_are_closed(discord, guild, ada):
    shy = guild.member("shy", dms_open=False)
    await ada.slash("post", text="An omen", to="me")
    assert (await shy.slash("post", text="An omen", to="me")).text == "403 50007"
    assert (ada.dm.text, shy.dm.text, len(discord.staged)) == ("An omen", "", 1)


async def test_posts_fail_as_a_channel_is_barred_left_and_deleted(guild, ada):
    async def post():
        return (await ada.slash("post", ada.dm, text="hi", to=str(guild.general.id))).text

    guild.general.deny("send_messages")
    assert await post() == "403 50013"
    guild.general.allow("send_messages")
    guild.remove_bot()
    assert await post() == "403 50001"
    guild.add_bot()
    assert await post() == "sent"
    guild.general.delete()
    assert await post() == "404 10003"


async def test_an_injected_error_strikes_only_where_and_as_often_as_asked(discord, guild, ada):
    discord.trouble.fail("post", 200000, times=2, where=guild.general)
    assert (await ada.slash("post", text="hi", to="me")).text == "sent"
    replies = [(await ada.slash("post", text="hi")).text for _ in range(3)]
    assert replies == ["400 200000", "400 200000", "sent"]


async def test_a_lost_reply_doubles_a_follow_up_in_public_but_not_a_post(discord, guild, ada):
    discord.trouble.lose_reply("post")
    discord.trouble.lose_reply("follow_up")
    _, secret = await asyncio.gather(
        ada.slash("post", text="Dusk", nonce="dusk-1"), ada.slash("blunder", how="follow")
    )
    await guild.general.wait_for("Secret")
    assert secret.ephemeral
    assert [message.text for message in guild.general.messages] == ["Dusk", "Secret"]


async def test_a_lost_callback_reply_comes_back_as_a_staged_40060(discord, ada):
    discord.trouble.lose_reply("callback")
    assert (await ada.slash("stall")).content == "Stall"
    await discord.until(lambda: "40060" in "".join(discord.staged))


async def test_the_bot_waits_out_the_global_limit(discord, guild, ada, monkeypatch):
    monkeypatch.setattr(discord, "rate_limit", 4)
    await asyncio.gather(*(ada.slash("post", text=str(n)) for n in range(8)))
    assert len(guild.general.messages) == 8
    assert all("429" in fault for fault in discord.faults)
    discord.faults.clear()


async def test_a_late_answer_is_a_fault(discord, ada):
    discord.deadline = 0.2
    with pytest.raises(Unanswered):
        await ada.slash("blunder", how="late")
    assert "10062" in await take_faults(discord, 2)


async def test_an_answer_that_the_test_delayed_is_staged(discord, ada):
    discord.deadline = 1
    discord.trouble.delay("callback", 1.1)
    with pytest.raises(Unanswered):
        await ada.slash("stall")
    await discord.until(lambda: "10062" in "".join(discord.staged))
    discord.faults.clear()  # On a busy machine the bot may be late of its own accord too.


async def test_a_defer_with_no_reply_is_a_fault(discord, ada):
    discord.patience = 0.1
    with pytest.raises(Unanswered):
        await ada.slash("blunder", how="ponder")
    assert "deferred" in await take_faults(discord, 1)


@pytest.mark.parametrize(("how", "code"), [("twice", "40060"), ("early", "10015")])
async def test_answers_out_of_turn_are_faults(discord, ada, how, code):
    await ada.slash("blunder", how=how)
    assert code in await take_faults(discord, 1)


@pytest.mark.parametrize("resumable", [True, False])
async def test_the_bot_comes_back_after_a_dropped_gateway(discord, ada, resumable):
    identifies = discord.gateway.identifies
    await discord.gateway.drop(resumable=resumable)
    if not resumable:
        await discord.until(lambda: discord.gateway.connected)
    assert (await ada.slash("echo", text="back")).text == "back"
    assert discord.gateway.identifies == identifies + (not resumable)


async def test_two_shards_a_fixed_seed_and_a_button_that_outlives_a_kill(tmp_path):
    async with Loopback(shards=2) as discord:
        discord.deadline = 30
        discord.guild(shard=0)
        ada = discord.guild(shard=1).member("ada")
        async with discord.bot(tmp_path, command=TOY, seed=7) as bot:
            assert (await ada.slash("about")).text == "seed 7, guilds on [0, 1]"
            chart = await ada.slash("chart", ada.dm)
            await bot.restart(kill=True)
            assert "Count 1" in (await ada.click(chart, "Count 0")).buttons
            assert await bot.stop() == -signal.SIGTERM
        assert (discord.syncs, discord.gateway.identifies, discord.faults) == (1, 4, [])


async def test_a_rejected_token_ends_the_bot_and_shows_in_its_log(tmp_path):
    async with Loopback() as discord, discord.bot(tmp_path, command=TOY) as bot:
        await discord.reject_token()
        assert await bot.exited() == 1
        await bot.start(wait=False)
        assert await bot.exited() == 1
        assert "4004" in bot.log
        assert "LoginFailure" in bot.log
