"""Keeps Discord's list of commands the same as ours, with as few writes as can be."""

import asyncio
import hashlib
import json
import logging

import aiohttp
import discord
from discord.app_commands import CommandTree

from engine.store import Store

log = logging.getLogger(__name__)

_NOTE = "discord commands"
_BETWEEN_SERVERS = 0.2  # seconds: a tenth of the requests that Discord allows


async def sync_if_changed(tree: CommandTree, store: Store) -> None:
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    listing = json.dumps([tree.client.application_id, ours], sort_keys=True)
    digest = hashlib.sha256(listing.encode()).hexdigest()
    try:
        # Another program with this token may have replaced them since.
        theirs = {command.name for command in await tree.fetch_commands()}
        if digest == await store.note(_NOTE) and theirs == {command["name"] for command in ours}:
            return
        await tree.sync()
    except discord.HTTPException as error:
        log.warning("Discord did not take the commands (%s). Restart to try again.", error)
        return
    await store.set_note(_NOTE, digest)
    log.info("Discord has the %d commands. A client may need reloading to see them.", len(ours))


async def clear_copies(tree: CommandTree, guild: discord.Guild) -> None:
    """Remove commands that were registered for one server, where they would be listed twice."""
    try:
        if await tree.fetch_commands(guild=guild):
            await tree.sync(guild=guild)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.info("The commands of server %d could not be checked: %s", guild.id, error)
    await asyncio.sleep(_BETWEEN_SERVERS)
