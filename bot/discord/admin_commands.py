"""`/wood`. Each docstring is the description that Discord shows."""

from typing import Any, Literal, cast

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.cards.posts.notices import PACES
from bot.discord.admins import Admins
from bot.discord.replies import Answer, Replies
from bot.worlds import MOOT, WOOD
from engine.core.world import Refusal
from engine.store import Pace, SettingsChange, new_key
from engine.wood.rulebook import Rulebook

_RULES = Rulebook()
_FEWEST_DAYS, _MOST_DAYS, _MOST_PATRONS = _RULES.fewest_days, _RULES.most_days, _RULES.most_patrons
_PACE = f"A day lasts {PACES}"
_DAYS = "How many days a chapter lasts"

PaceName = Literal["live", "casual", "slow"]


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
class WoodCommands(app_commands.Group):
    def __init__(self, admins: Admins, replies: Replies) -> None:
        # No default_permissions: Discord would hide these from a game master who lacks them.
        super().__init__(name="wood", description="Run the game (admins)")
        self._admins = admins
        self._answer = replies.answer

    @app_commands.command()
    @app_commands.describe(pace=_PACE, days=_DAYS)
    async def start(
        self,
        interaction: discord.Interaction,
        pace: PaceName | None = None,
        days: Range[int, _FEWEST_DAYS, _MOST_DAYS] | None = None,
    ) -> None:
        """Open a chapter. The first one makes this the game's channel"""
        chosen = Pace(pace) if pace else None
        await self._answer(interaction, self._admins.start(interaction, WOOD.name, chosen, days))

    @app_commands.command()
    async def moot(self, interaction: discord.Interaction) -> None:
        """Between chapters, call a Moot: a short show of ducks among geese"""
        await self._answer(interaction, self._admins.start(interaction, MOOT.name))

    @app_commands.command()
    async def advance(self, interaction: discord.Interaction) -> None:
        """Bring dusk now"""
        await self._answer(interaction, self._admins.advance(interaction))

    @app_commands.command()
    async def pause(self, interaction: discord.Interaction) -> None:
        """Stop the clock"""
        await self._answer(interaction, self._admins.pause(interaction))

    @app_commands.command()
    async def resume(self, interaction: discord.Interaction) -> None:
        """Start the clock again, with the time that was left"""
        await self._answer(interaction, self._admins.resume(interaction))

    @app_commands.command()
    async def end(self, interaction: discord.Interaction) -> None:
        """Finish the game now. You are asked first"""
        await self._answer(interaction, self._admins.ask_to_end(interaction))

    @app_commands.command()
    @app_commands.describe(patron="Who must leave")
    async def kick(self, interaction: discord.Interaction, patron: discord.User) -> None:
        """Take a Patron's seat away"""
        await self._answer(interaction, self._admins.kick(interaction, patron))

    @app_commands.command()
    async def status(self, interaction: discord.Interaction) -> None:
        """See the clock, each model's health and any undelivered messages"""
        await self._answer(interaction, self._admins.status(interaction))

    @app_commands.command()
    @app_commands.describe(
        channel="Where the game posts",
        pace=_PACE,
        days=_DAYS,
        table="The most Patrons who may play",
        house="House Patrons fill the table to this many",
        join_role="A role that is needed to join",
        master_role="A role whose members may use /wood",
        clear="Do without one of the two roles",
        observatory="Renew its link, which ends the old one, or turn it off",
    )
    async def settings(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        pace: PaceName | None = None,
        days: Range[int, _FEWEST_DAYS, _MOST_DAYS] | None = None,
        table: Range[int, 1, _MOST_PATRONS] | None = None,
        house: Range[int, 0, _MOST_PATRONS] | None = None,
        join_role: discord.Role | None = None,
        master_role: discord.Role | None = None,
        clear: Literal["join_role", "master_role"] | None = None,
        observatory: Literal["renew", "off"] | None = None,
    ) -> None:
        """Change the settings. With no options, see them"""
        picked = {"channel": channel, "join_role": join_role, "master_role": master_role}
        typed = {"pace": pace and Pace(pace), "days": days, "table": table, "house": house}
        changes: dict[str, Any] = {name: str(it.id) for name, it in picked.items() if it}
        changes |= {name: value for name, value in typed.items() if value is not None}
        if observatory:
            changes["observatory_key"] = new_key() if observatory == "renew" else None
        await self._answer(interaction, self._configure(interaction, changes, clear))

    async def _configure(
        self, interaction: discord.Interaction, changes: dict[str, Any], clear: str | None
    ) -> Answer:
        if clear in changes:
            raise Refusal(f"That would both set and clear `{clear}`. Choose one.")
        cleared = {clear: None} if clear else {}
        return await self._admins.settings(interaction, cast(SettingsChange, changes | cleared))
