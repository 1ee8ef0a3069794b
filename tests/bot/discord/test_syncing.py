import discord
from discord import app_commands

from bot.discord.syncing import sync_if_changed
from engine.store import open_store
from tests.loopback import Loopback


async def test_commands_are_synced_when_they_change_and_only_then(monkeypatch):
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = app_commands.CommandTree(client)

    @tree.command(description="Take a seat")
    async def join(interaction: discord.Interaction):
        pass

    async def syncs():
        await sync_if_changed(tree, store)
        return loopback.syncs

    async with Loopback(check_schema=False) as loopback, open_store(None, []) as store, client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"{loopback.url}/api/v10")
        await client.login(loopback.token)
        assert (await syncs(), await syncs()) == (1, 1)
        join.description = "Take a chair"
        loopback.trouble.fail("sync", 503)
        assert (await syncs(), await syncs(), await syncs()) == (1, 2, 2)
        assert loopback.commands[0]["description"] == "Take a chair"
