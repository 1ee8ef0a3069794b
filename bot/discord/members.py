"""Whether someone in a DM is still in their forest's server. Whoever is not loses their seat.

Discord tells of a member's leaving only under a privileged intent, so the bot has to ask.
"""

import time
from contextlib import suppress

import aiohttp
import discord

from bot.discord import codes
from bot.discord.recent import Recent
from engine.core.world import Leave, Refusal
from engine.runtime import Runtime
from engine.runtime.right_of_way import stand_aside

_REMEMBERED = 20_000
# Seconds for which an answer holds. Each question is one of the 50 requests a second.
_FOR_CLICKS, _FOR_LETTERS = 10.0, 300.0

_GONE = (
    "You and the bot are no longer both in that server, so its forest is shut to you. "
    "`/forest` chooses another, and `/forget` erases you."
)
_UNSURE = "Discord would not say whether you are in that server. Try again, or play from there."


class Members:
    def __init__(self, client: discord.Client, runtime: Runtime) -> None:
        self._client = client
        self._runtime = runtime
        self._admitted: Recent[tuple[float, discord.Member | None]] = Recent(_REMEMBERED)
        self._seen: Recent[float] = Recent(_REMEMBERED)

    async def admit(
        self, interaction: discord.Interaction, forest: str, *, afresh: bool = False
    ) -> discord.Member:
        """Who is acting, as the forest's server knows them. Anyone else is refused."""
        key, now = f"{forest}/{interaction.user.id}", time.monotonic()
        if isinstance(interaction.user, discord.Member):
            self._seen.keep(key, now)
            return interaction.user
        if not (guild := self._client.get_guild(int(forest))):
            raise Refusal(_GONE if self._client.is_ready() else _UNSURE)
        until, member = self._admitted.get(key) or (now, None)
        if afresh or until <= now:
            stand_aside()  # discord.py may queue this behind a letter's question to that server
            try:
                member = await self._ask(guild, interaction.user.id)
            except (discord.HTTPException, aiohttp.ClientError, OSError):
                raise Refusal(_UNSURE) from None
            self._admitted.keep(key, (now + _FOR_CLICKS, member))
        if member is None:
            raise Refusal(_GONE)
        return member

    async def may_read(self, forest: str, user: int, *, afresh: bool = False) -> bool:
        """Whether to write to them. Discord's errors are the caller's."""
        seen = self._seen.get(f"{forest}/{user}")
        if not afresh and seen is not None and time.monotonic() - seen < _FOR_LETTERS:
            return True
        # Letters set out before the gateway has named the servers.
        guild = self._client.get_guild(int(forest)) or await self._client.fetch_guild(int(forest))
        return await self._ask(guild, user) is not None

    async def _ask(self, guild: discord.Guild, user: int) -> discord.Member | None:
        forest, key = str(guild.id), f"{guild.id}/{user}"
        try:
            member = await guild.fetch_member(user)
        except discord.NotFound as error:
            if error.code not in codes.NO_MEMBER:
                raise
        else:
            self._seen.keep(key, time.monotonic())
            return member
        self._seen.take(key)
        self._admitted.take(key)
        if patron := await self._runtime.patron(forest, str(user)):
            with suppress(Refusal):  # they had no seat
                await self._runtime.submit(forest, Leave(patron))
        return None
