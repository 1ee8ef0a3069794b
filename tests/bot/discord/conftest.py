import pytest
import pytest_asyncio

from bot.cards.admin import DM_MISSED_IN_PUBLIC
from tests.bot.discord.tables import Table, patient, title
from tests.loopback import Loopback


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def served(tmp_path_factory):
    """One bot process for a module. Each test brings servers of its own."""
    folder, pinned = tmp_path_factory.mktemp("bot"), ("tests.bot.rules",)
    async with Loopback() as discord, discord.bot(folder, command=pinned, seed=1) as bot:
        yield discord, bot


@pytest.fixture
def bot(served):
    return served[1]


@pytest.fixture
def discord(served):
    discord, bot = served
    patient(discord)
    discord.faults.clear()
    discord.staged.clear()
    logged, began = len(bot.log), discord.snowflake()
    yield discord
    assert not discord.faults
    pinging = [it for it in discord.messages.values() if it.pings and it.id > began]
    people = [it for it in pinging if it.pings - discord.roles.keys()]
    assert all(title(message) == DM_MISSED_IN_PUBLIC.title for message in people)
    assert all(title(it) == "It is time" for it in pinging if it not in people)
    assert not [asked for asked in discord.interactions.values() if asked.follow_ups]
    assert "Traceback" not in bot.log[logged:]


@pytest_asyncio.fixture(loop_scope="module")
async def table(discord):
    """Day 1 of a chapter, with Ada (an admin) and Bob seated."""
    return await Table(discord).start()
