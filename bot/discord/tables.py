"""Opening a table and beginning it, which is not only for admins."""

import time
from dataclasses import dataclass

import discord

from bot.cards import admin
from bot.commands import times
from bot.discord import access
from bot.discord.controls import Origin
from bot.discord.replies import Outgoing
from bot.game import Game, Games
from engine.core.world import Refusal
from engine.runtime import Runtime
from engine.store import Lobby, Moment, Openers, Pace


@dataclass(frozen=True, slots=True)
class Wishes:
    """The options of `/wood start`. All but `at` outlast the game or wake people."""

    at: str | None = None
    pace: Pace | None = None
    days: int | None = None
    time_zone: str | None = None
    ping: discord.Role | None = None


@dataclass(frozen=True)
class Tables:
    runtime: Runtime
    games: Games

    async def open(
        self, interaction: discord.Interaction, game: Game, wishes: Wishes, *, played: bool = False
    ) -> Outgoing:
        guild, user = access.server_of(interaction), interaction.user
        forest = str(guild.id)
        status = await self.runtime.status(forest)
        settings = status.settings
        bound = None if status.channel_lost else settings.channel
        invited = played or settings.openers is Openers.ANYONE
        trusted = access.is_admin(interaction, settings)
        if not (invited and bound):
            access.require_admin(interaction, settings)
        if not trusted and wishes != Wishes(wishes.at):
            raise Refusal("Only an admin may give more than `at`. Leave the other options out.")
        if (
            not trusted
            and isinstance(user, discord.Member)
            and (why := access.barred(user, settings))
        ):
            raise Refusal(why)

        channel = bound or str(interaction.channel_id)
        await access.require_channel(guild, channel)
        if wishes.ping:
            access.require_pingable(wishes.ping, guild)
        zone = times.zone(wishes.time_zone) if wishes.time_zone else settings.time_zone
        begins_at = times.moment(wishes.at, zone, time.time()) if wishes.at else None
        enrol = self.runtime.enrol_admin if trusted else self.runtime.enrol
        opener = await enrol(forest, str(user.id), user.display_name)
        role = str(wishes.ping.id) if wishes.ping else None
        lobby = Lobby(opener, role, begins_at) if game.verb("join") else None
        day = await self.runtime.start(
            forest,
            game.name,
            channel=channel,
            pace=wishes.pace,
            days=wishes.days,
            time_zone=zone,
            lobby=lobby,
        )
        return Outgoing([admin.started(self.games.title(day), channel, lobby)], Origin(forest))

    async def rematch(self, interaction: discord.Interaction, last: Moment | None) -> Outgoing:
        forest = str(access.server_of(interaction).id)
        patron = await self.runtime.patron(forest, str(interaction.user.id))
        games = await self.runtime.store.chapters(forest)
        latest = next((it.chapter for it in games if last and it.world == last.world), None)
        played = (
            last
            and last.chapter == latest
            and patron
            and await self.runtime.store.has_moved(forest, *last[:2], patron)
        )
        return await self.open(interaction, self.games.main, Wishes(), played=bool(played))

    async def begin(self, interaction: discord.Interaction, day: Moment | None) -> Outgoing:
        forest = str(access.server_of(interaction).id)
        status = await self.runtime.status(forest)
        lobby = status.roll.lobby if status.roll else None
        patron = await self.runtime.patron(forest, str(interaction.user.id))
        if lobby and lobby.opener != patron and not access.is_admin(interaction, status.settings):
            raise Refusal("Whoever opened this table begins it, or else an admin.")
        await self.runtime.begin(forest, day)
        return Outgoing([admin.BEGUN], Origin(forest))
