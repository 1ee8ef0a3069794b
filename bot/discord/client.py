"""The gateway's side: what Discord tells the bot, and who hears of it."""

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager
from functools import partial

import discord
from discord import app_commands

from bot.cards import admin
from bot.commands import Dispatcher
from bot.discord import access, controls, modals, syncing
from bot.discord.admin_commands import admin_commands
from bot.discord.admins import Admin, Admins
from bot.discord.controls import Origin
from bot.discord.delivery import Delivery
from bot.discord.job_queue import JobQueue
from bot.discord.members import Members
from bot.discord.player_commands import player_commands
from bot.discord.players import Players
from bot.discord.rate_limiter import RateLimiter
from bot.discord.rendering import ChartRenderer
from bot.discord.replies import Replies
from bot.discord.shards import Shards
from bot.discord.tables import Tables
from bot.game import Games
from bot.monitor.meters import Meters, Readings
from engine.council import ModelHealth
from engine.runtime import RightOfWay, Runtime
from engine.tasks import Tasks

log = logging.getLogger(__name__)


class Client(discord.AutoShardedClient):
    """The runtime is built on `delivery`, and then handed to `attached` before connecting."""

    def __init__(self, games: Games, way: RightOfWay, meters: Meters) -> None:
        self._games = games
        limiter = RateLimiter(meters)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=limiter.trace,
        )
        self._renderer = ChartRenderer()
        self.delivery = Delivery(self, games, self._renderer, limiter, way.give_way)
        self._replies = Replies(self._renderer, self.delivery.missed, way, meters)
        self._tree = _Tree(self, self._replies)
        self._shards = Shards()
        self._before_outage: dict[int, list[discord.Guild]] = {}  # by shard
        self._news, self._tidying = JobQueue(), JobQueue()

    @asynccontextmanager
    async def attached(
        self,
        runtime: Runtime,
        health: Callable[[], Sequence[ModelHealth]],
        link: Callable[[str], str] | None,
    ) -> AsyncIterator[None]:
        """Nothing touches the runtime outside this. `link` is the observatory's, if it runs."""
        self._runtime, self._health = runtime, health
        members, dispatcher = Members(self, runtime), Dispatcher(runtime, self._games)
        self._dispatcher = dispatcher
        self._players = Players(
            runtime, dispatcher, members, link, self._games, self.delivery.give_way
        )
        self._admins = Admins(runtime, self._games, health)
        self._tables = Tables(runtime, self._games)
        self._tree.add_command(admin_commands(self._admins, self._tables, self._replies))
        for command in player_commands(dispatcher.commands, self._players, self._replies):
            self._tree.add_command(command)
        self.delivery.attach(runtime, members)
        await syncing.sync_if_changed(self._tree, runtime.store)
        async with aclosing(Tasks()) as tasks, aclosing(self._replies):
            tasks.spawn(self._news.work())
            tasks.spawn(self._tidying.work())
            yield

    @property
    def invite_link(self) -> str:
        assert self.application_id, "it is known from logging in"
        return discord.utils.oauth_url(self.application_id, permissions=access.BOT_PERMISSIONS)

    async def readings(self) -> Readings:
        shards = self._shards.connected(self.shard_count)
        return Readings(
            await self._runtime.vitals(), shards, self._health(), self._renderer.left_out
        )

    async def close(self) -> None:
        self._renderer.close()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if not (control := controls.used(interaction)):
            return
        origin, step = control
        if interaction.type is not discord.InteractionType.modal_submit:
            await self._on_step(interaction, origin, step)
            return
        answers = modals.answers(interaction)
        if self._dispatcher.blank(step):
            work = self._players.step(interaction, origin, step, answers.get(modals.LINE, ""))
        else:
            work = self._players.hand_in(interaction, origin, step, answers)
        await self._replies.answer(interaction, work, in_place=Dispatcher.replaces(step))

    async def _on_step(self, interaction: discord.Interaction, origin: Origin, step: str) -> None:
        match step.split("/"):
            case ["page", _, _]:
                await self._replies.turn_page(interaction, step)
                return
            case _ if blank := self._dispatcher.blank(step):
                await self._replies.ask(interaction, modals.for_blank(blank, step), origin)
                return
            case ["forest", forest]:
                work, in_place = self._players.choose_forest(interaction, forest), True
            case ["end", word] if origin.moment:
                end = partial(Admin.end, moment=origin.moment, sure=word == "now")
                work, in_place = self._admins.act(interaction, end, in_place=True), True
            case ["rematch"]:
                work, in_place = self._tables.rematch(interaction, origin.moment), False
            case ["keepsake"]:
                work, in_place = self._players.keepsake(interaction, origin), False
            case ["begin"]:
                work, in_place = self._tables.begin(interaction, origin.moment), False
            case _:
                work = self._players.step(interaction, origin, step)
                in_place = Dispatcher.replaces(step)
        await self._replies.answer(interaction, work, in_place=in_place)

    async def on_shard_connect(self, shard: int) -> None:
        """A new session. discord.py replaces each server that it names, and keeps the rest too."""
        self._shards.came_up(shard)
        for guild in self._before_outage.pop(shard, ()):
            if self.get_guild(guild.id) is guild:
                await self.on_guild_remove(guild)

    async def on_shard_resumed(self, shard: int) -> None:
        self._shards.came_up(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        if not self.is_closed():
            self._shards.went_down(shard)
            self._before_outage[shard] = [it for it in self.guilds if it.shard_id == shard]

    # News of servers is taken in order, lest a return be heard before the removal.

    async def on_ready(self) -> None:
        self._news.add(self._notice_removals)
        for guild in self.guilds:
            self._tidying.add(syncing.clear_copies, self._tree, guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._news.add(self._catch_up, guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._news.add(self._catch_up, guild)
        self._tidying.add(syncing.clear_copies, self._tree, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._news.add(self._runtime.removed, str(guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._news.add(self._runtime.channel_lost, str(channel.guild.id), str(channel.id))

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        self._news.add(self._runtime.channel_lost, str(thread.guild_id), str(thread.thread_id))

    async def _notice_removals(self) -> None:
        """Discord does not mention the servers that removed the bot while it was down."""
        for forest in await self._runtime.store.forests():
            if forest.isdecimal() and not self.get_guild(int(forest)):
                await self._runtime.removed(forest)
        log.info("Connected. Servers: %d.", len(self.guilds))

    async def _catch_up(self, guild: discord.Guild) -> None:
        forest = str(guild.id)
        await self._runtime.returned(forest)
        row = await self._runtime.store.forest(forest)
        channel = row and not row.channel_lost and row.settings.channel
        if channel and not await access.find_channel(guild, channel):
            await self._runtime.channel_lost(forest, channel)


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
        log.info("A command could not be read: %s", error)
        await self._replies.say(interaction, admin.OUTDATED)
