"""What admins may do. Each action checks who is asking as it runs, and the runtime announces it."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.cards import admin
from bot.cards.card import Card
from bot.commands import times
from bot.discord import access
from bot.discord.controls import Origin
from bot.discord.replies import Outgoing
from bot.game import Games
from engine.core.world import PatronId, Refusal
from engine.council import ModelHealth
from engine.runtime import Runtime, Status
from engine.store import Moment

Action = Callable[["Admin"], Awaitable[Card]]

_READERS: dict[str, Callable[[str], object]] = {
    "day_length": times.length,
    "dusk_at": times.hour,
    "time_zone": times.zone,
}


@dataclass(frozen=True)
class Admins:
    runtime: Runtime
    games: Games
    health: Callable[[], Sequence[ModelHealth]]

    async def act(
        self, interaction: discord.Interaction, action: Action, *, in_place: bool = False
    ) -> Outgoing:
        guild = access.server_of(interaction)
        forest, user, runtime = str(guild.id), interaction.user, self.runtime
        before = await runtime.status(forest)
        access.require_admin(interaction, before.settings)
        by = await runtime.enrol_admin(forest, str(user.id), user.display_name)
        it = Admin(runtime, self.games, self.health(), interaction, guild, forest, by, before)
        return Outgoing([await action(it)], Origin(forest, before.moment), in_place)


@dataclass(frozen=True)
class Admin:
    """Someone who has been found to be one, for the length of one interaction."""

    runtime: Runtime
    games: Games
    models: Sequence[ModelHealth]
    interaction: discord.Interaction
    guild: discord.Guild
    forest: str
    by: PatronId
    before: Status

    async def advance(self) -> Card:
        # Naming the day keeps two admins who act together from ending two days.
        await self.runtime.advance(self.forest, self.by, self.before.moment)
        return admin.ADVANCED

    async def pause(self) -> Card:
        await self.runtime.pause(self.forest, self.by)
        return admin.PAUSED

    async def resume(self) -> Card:
        if channel := self.before.settings.channel:
            await access.require_channel(self.guild, channel)
        await self.runtime.resume(self.forest, self.by)
        return admin.RESUMED

    async def ask_to_end(self) -> Card:
        if (now := self.before.moment) is None:
            raise Refusal("No game is on, so there is none to end.")
        return admin.really_end(self.games.title(now), self.games[now.world].untitled)

    async def end(self, moment: Moment, *, sure: bool) -> Card:
        if sure:
            await self.runtime.end(self.forest, self.by, moment[:2])
        return admin.ENDED if sure else admin.NOT_ENDED

    async def kick(self, user: discord.abc.User) -> Card:
        if not await self.runtime.kick(self.forest, str(user.id), str(self.interaction.id)):
            raise Refusal(f"{user.mention} has no seat here.")
        return admin.kicked(user.mention)

    async def settings(
        self, changes: dict[str, Any], typed: Mapping[str, str | None], clear: str | None
    ) -> Card:
        changes = changes | {name: _READERS[name](it) for name, it in typed.items() if it}
        if clear in changes:
            raise Refusal(f"That would both set and clear `{clear}`. Choose one.")
        changes = changes | ({clear: None} if clear else {})
        if "master_role" in changes and not access.manages_server(self.interaction):
            raise Refusal("Only someone with Manage Server may change the game-master role.")
        if "channel" in changes:
            await access.require_channel(self.guild, changes["channel"])
        if changes:
            await self.runtime.configure(self.forest, self.by, **changes)
        status = await self.runtime.status(self.forest)
        return admin.settings(status, self.games.main.usual_days, saved=bool(changes))

    async def status(self) -> Card:
        when = self.games.date(now) if (now := self.before.moment) else ""
        return admin.status(self.before, when, self.models)
