"""Brings the bot up, in the order that finds an operator's mistake soonest."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager

import aiohttp
import discord

from bot.discord.client import Client
from bot.observatory import Observatory
from bot.settings import NEW_TOKEN, Settings
from bot.worlds import open_runtime
from deploy.local import ConsoleProgress, LocalCouncil
from engine.core.errors import SetupError
from engine.council import Council, CouncilFile
from engine.runtime import Limits

log = logging.getLogger(__name__)

_TOKEN_REFUSED = 4004  # the gateway's close code


async def serve(settings: Settings, file: CouncilFile) -> None:
    """Run until cancelled. Seats play on instinct until their models are ready."""
    if settings.token is None:
        raise SetupError(f"There is no Discord token. {NEW_TOKEN} `wood play` needs none.")
    # The game has no voice channel, so the libraries for one are not missed.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        council = await enter(Council(file))
        client = await enter(Client())
        runtime = await enter(
            open_runtime(
                settings.database,
                council,
                client.post.deliver,
                revise=client.post.revise,
                tools=settings.tools,
                limits=Limits(keep_prompts_days=settings.keep_prompts_days),
            )
        )
        with _explained():
            await client.login(settings.token.get_secret_value())
        log.info("Logged in as %s. To invite it: %s", client.user, client.invite_link)
        link = await _open_observatory(settings, stack)
        with _explained():
            await enter(client.attached(runtime, council.health, link))
        await enter(LocalCouncil(file, council, ConsoleProgress()))
        with _explained():
            await client.connect()


async def _open_observatory(
    settings: Settings, stack: AsyncExitStack
) -> Callable[[str], str] | None:
    """Its `link`, unless it cannot be opened."""
    address = settings.observatory_host, settings.observatory_port, settings.observatory_url
    try:
        observatory = await stack.enter_async_context(Observatory(settings.database, *address))
    except SetupError as error:
        log.warning("%s The bot runs on without it.", error)
        return None
    return observatory.link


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
