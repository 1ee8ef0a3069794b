"""Brings the bot up, in the order that finds an operator's mistake soonest."""

import asyncio
import gc
import logging
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, contextmanager
from typing import TypeVar

import aiohttp
import discord

from bot.discord.client import Client
from bot.game import Games
from bot.monitor.meters import Meters
from bot.monitor.server import monitor
from bot.observatory.observatory import Observatory
from bot.running import open_runtime
from bot.settings import NEW_TOKEN, HostSettings
from deploy.local import ConsoleProgress, LocalCouncil
from engine.core.errors import SetupError
from engine.council import Council, CouncilFile
from engine.runtime import Limits, RightOfWay

T = TypeVar("T")

log = logging.getLogger(__name__)

_TOKEN_REFUSED = 4004  # the gateway's close code
_COLLECTIONS = (700, 4, 6000)  # Python 3.11's are 700, 10 and 10


async def serve(games: Games, settings: HostSettings, file: CouncilFile) -> None:
    """Run until cancelled. Seats play on instinct until their models are ready."""
    if settings.token is None:
        raise SetupError(f"There is no Discord token. {NEW_TOKEN} `wood play` needs none.")
    # The game has no voice channel, so the libraries for one are not missed.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        way, meters = RightOfWay(), Meters()
        council = await enter(Council(file))
        client = await enter(Client(games, way, meters))
        runtime = await enter(
            open_runtime(
                games,
                settings.database,
                council,
                client.delivery.deliver,
                revise=client.delivery.revise,
                give_way=way.give_way,
                line_up=client.delivery.line_up,
                when_idle=client.delivery.when_idle,
                tools=settings.tools,
                limits=Limits(keep_prompts_days=settings.keep_prompts_days),
            )
        )
        with _explained():
            await client.login(settings.token.get_secret_value())
        log.info("Logged in as %s. To invite it: %s", client.user, client.invite_link)
        address = settings.observatory_host, settings.observatory_port, settings.observatory_url
        observatory = await _if_possible(
            stack, Observatory(games, settings.database, *address, give_way=way.give_way)
        )
        link = observatory.link if observatory else None
        with _explained():
            await enter(client.attached(runtime, council.health, link))
        watched = monitor(settings.monitor_host, settings.monitor_port, meters, client.readings)
        await _if_possible(stack, watched)
        await enter(LocalCouncil(file, council, ConsoleProgress()))
        _collect_seldom()
        with _explained():
            await _stay_connected(client)


async def _stay_connected(client: Client) -> None:
    """discord.py swallows a cancellation that finds it reconnecting, so one may not be enough."""
    connection = asyncio.create_task(client.connect())
    try:
        await asyncio.shield(connection)
    finally:
        while connection.cancel():
            await asyncio.wait([connection], timeout=0.1)


def _collect_seldom() -> None:
    """A collection stops the loop: make the full ones rare.

    A full one walks every forest in memory and finds little, yet by default a busy bot makes one
    every few seconds.
    """
    gc.freeze()  # the libraries need never be walked again
    gc.set_threshold(*_COLLECTIONS)


async def _if_possible(stack: AsyncExitStack, server: AbstractAsyncContextManager[T]) -> T | None:
    try:
        return await stack.enter_async_context(server)
    except SetupError as error:
        log.warning("%s The bot runs on without it.", error)
        return None


@contextmanager
def _explained() -> Iterator[None]:
    refused = SetupError(f"Discord refuses the token. {NEW_TOKEN}")
    try:
        yield
    except discord.LoginFailure:
        raise refused from None
    except discord.ConnectionClosed as error:
        if error.code == _TOKEN_REFUSED:
            raise refused from None
        raise SetupError(
            f"Discord closed the connection with code {error.code}. Start the bot again."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound) as error:
        raise SetupError(f"Discord is in trouble ({error}). Try again in a few minutes.") from None
    except (aiohttp.ClientError, OSError):
        raise SetupError(
            "Discord cannot be reached. Check this machine's network, firewall and certificates."
        ) from None
