"""A forest of house Patrons that plays itself, for an observatory with no Discord."""

import asyncio
from contextlib import suppress

from bot.worlds import MOOT, WOOD
from engine.core.world import Refusal
from engine.runtime import Letter, Runtime
from engine.store import Pace

FOREST = "simulation"


async def unread(_letter: Letter) -> None:
    """There is no channel to post in."""


async def simulate(runtime: Runtime, days: int | None, seconds: float) -> None:
    """A chapter, a Moot and another chapter, with `seconds` before each dusk."""
    for world in (WOOD, MOOT, WOOD):
        await runtime.start(FOREST, world.name, channel=FOREST, pace=Pace.SLOW, days=days)
        while moment := (await runtime.status(FOREST)).moment:
            await asyncio.sleep(seconds)
            with suppress(Refusal):  # the day ran out by itself
                await runtime.advance(FOREST, meant_for=moment)
            await runtime.settle(FOREST)
        await asyncio.sleep(3 * seconds)
