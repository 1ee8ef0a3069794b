"""The gateway's side: what Discord tells the bot, and who hears of it."""

import logging
from collections.abc import Callable, Sequence

import discord
from discord import app_commands

from bot.cards import admin
from bot.desk import Desk
from bot.discord import syncing
from bot.discord.access import BOT_PERMISSIONS
from bot.discord.admin_commands import WoodCommands
from bot.discord.admins import Admins
from bot.discord.controls import Control, Origin
from bot.discord.easel import Easel
from bot.discord.player_commands import player_commands
from bot.discord.players import Players
from bot.discord.post import Post
from bot.discord.replies import Answer, Replies, plainly
from bot.worlds import WOOD
from engine.council import ModelHealth
from engine.runtime import Runtime

log = logging.getLogger(__name__)


class Client(discord.AutoShardedClient):
    """The runtime is built on `post.deliver`, and then handed to `attach` before connecting."""

    def __init__(self) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self._easel = Easel()
        self.post = Post(self, self._easel)
        self._replies = Replies(self._easel, self.post.missed)
        self._tree = _Tree(self, self._replies)
        self.add_dynamic_items(Control)

    async def attach(
        self,
        runtime: Runtime,
        health: Callable[[], Sequence[ModelHealth]],
        link: Callable[[str], str] | None,
    ) -> None:
        """`link` gives the observatory's address for a key, if there is an observatory."""
        self._runtime = runtime
        self._players = Players(runtime, link)
        self._admins = Admins(runtime, health)
        self._tree.add_command(WoodCommands(self._admins, self._replies))
        for command in player_commands(self._players, self._replies):
            self._tree.add_command(command)
        self.post.logged_in.set()
        await syncing.sync_if_changed(self._tree, runtime.store)

    @property
    def invite_link(self) -> str:
        assert self.application_id, "it is known from logging in"
        return discord.utils.oauth_url(self.application_id, permissions=BOT_PERMISSIONS)

    async def close(self) -> None:
        self._easel.close()
        await super().close()

    async def on_step(self, interaction: discord.Interaction, origin: Origin, step: str) -> None:
        match step.split("/"):
            case ["page", _, _]:
                await self._replies.turn_page(interaction, step)
                return
            case ["forest", forest]:
                work, in_place = self._players.choose_forest(interaction, forest), True
            case ["end", word] if origin.moment:
                sure = word == "now"
                work, in_place = self._admins.end(interaction, origin.moment, sure=sure), True
            case ["rematch"]:
                work, in_place = self._admins.start(interaction, WOOD.name), False
            case _:
                work, in_place = self._players.step(interaction, origin, step), Desk.replaces(step)
        await self._replies.answer(interaction, work, in_place=in_place)

    async def on_ready(self) -> None:
        for forest in await self._runtime.store.forests():
            if forest.isdecimal() and not self.get_guild(int(forest)):
                await self._runtime.removed(forest)
        log.info("Connected. Servers: %d.", len(self.guilds))
        await syncing.clear_copies(self._tree, self.guilds)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Catch up with what happened while the bot was away."""
        forest = str(guild.id)
        await self._runtime.returned(forest)
        row = await self._runtime.store.forest(forest)
        if row and (channel := row.settings.channel) and not guild.get_channel(int(channel)):
            await self._runtime.channel_lost(forest, channel)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        await syncing.clear_copies(self._tree, [guild])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._runtime.removed(str(guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._runtime.channel_lost(str(channel.guild.id), str(channel.id))


class _Tree(app_commands.CommandTree):
    def __init__(self, client: discord.Client, replies: Replies) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._replies = replies

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """A command that never reached its callback comes from an outdated client."""
        if isinstance(error, app_commands.CommandInvokeError):
            await super().on_error(interaction, error)
            return

        async def outdated() -> Answer:
            return plainly(admin.OUTDATED)

        log.info("A command could not be read: %s", error)
        await self._replies.answer(interaction, outdated())
