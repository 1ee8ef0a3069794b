import pytest_asyncio

from tests.bot.observatory.glade import HOSTILE, Minds, glade


@pytest_asyncio.fixture(scope="package", loop_scope="package")
async def storied(tmp_path_factory):
    """A finished chapter and Moot, and a chapter after its first dusk. Tests only look at it."""
    minds = Minds(line=HOSTILE, secret=f"</pre>{HOSTILE}")
    async with glade(tmp_path_factory.mktemp("storied"), minds) as it:
        await it.start(house=3, patrons=("Ada", HOSTILE))
        await it.intrigue()
        await it.finish()
        await it.start("moot")
        await it.finish()
        await it.start(house=3, patrons=("Ada", HOSTILE))
        await it.intrigue()
        await it.dusk()
        yield it
