import asyncio
import sys

import pytest

from tests.bot.discord.tables import patient
from tests.loopback import Loopback
from tests.loopback.nursery import Nursery
from tests.mock_models import MockModels

pytest.register_assert_rewrite("tests.faults.audit")


@pytest.fixture(scope="session")
def nursery():
    if sys.platform == "win32":
        pytest.skip("Windows cannot fork")
    with Nursery() as nursery:
        yield nursery


@pytest.fixture
async def discord():
    async with Loopback() as discord:
        patient(discord)
        yield discord
        assert not discord.faults


@pytest.fixture
async def bot(discord, nursery, tmp_path):
    """Not yet started. No fault may show the operator a traceback."""
    bot = discord.bot(tmp_path, seed=1, nursery=nursery)
    yield bot
    await bot.kill()
    assert "Traceback" not in bot.log


@pytest.fixture
def thinking(models):
    """The model answers only while this is set, so it can hold a hearing or a dusk."""
    models.set(gate=(gate := asyncio.Event()))
    return gate


@pytest.fixture
async def models(bot, tmp_path):
    """Seats two creatures on a mock."""
    async with MockModels() as models:
        council = tmp_path / "council.toml"
        council.write_text(
            f'[models.mock]\nbase_url = "{models.url}"\nmodel = "mock"\n'
            '[seats]\ndefault = "instinct"\noona = "mock"\ngorse = "mock"\n'
        )
        bot.env["WOOD_COUNCIL"] = str(council)
        yield models
