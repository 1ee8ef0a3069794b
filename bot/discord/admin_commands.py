"""`/wood`. Each docstring is the description that Discord shows."""

from typing import Any, Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.cards.notices import PACES
from bot.commands import times
from bot.discord.admins import Action, Admin, Admins
from bot.discord.replies import Replies
from bot.discord.tables import Tables, Wishes
from bot.game import Game
from engine.store import Openers, Pace, Wording, new_key
from engine.store.settings import MOST_PATRONS

_PACE = f"A day lasts {PACES}"
_DAYS = "How many days a chapter lasts"
_ZONE = "The wood's time zone, by its city, such as Europe/London"
_MOST_SUGGESTED = 25

PaceName = Literal["live", "casual", "slow"]
Typed = Range[str, 1, 100]


def admin_commands(admins: Admins, tables: Tables, replies: Replies) -> app_commands.Group:
    # No default_permissions: Discord would hide these from a game master who lacks them.
    wood = app_commands.Group(
        name="wood",
        description="Run the game (admins)",
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
    )
    main, *others = admins.games
    fewest, most = main.days[0], main.days[-1]

    async def answer(interaction: discord.Interaction, action: Action) -> None:
        await replies.answer(interaction, admins.act(interaction, action))

    def add(name: str, about: str, action: Action) -> None:
        @wood.command(name=name, description=about)
        async def without_options(interaction: discord.Interaction) -> None:
            await answer(interaction, action)

    def add_opening(game: Game) -> None:
        @wood.command(name=game.name, description=game.about)
        async def without_options(interaction: discord.Interaction) -> None:
            await replies.answer(interaction, tables.open(interaction, game, Wishes()))

    for game in others:
        add_opening(game)

    @wood.command(description=main.about)
    @app_commands.describe(
        pace=_PACE,
        days=_DAYS,
        at="When it begins by itself, such as: in 30 minutes, 8pm, or Friday 20:00",
        ping="A role to ping when it opens, and again at that time",
        time_zone=_ZONE,
    )
    @app_commands.autocomplete(time_zone=_zones)
    async def start(
        interaction: discord.Interaction,
        pace: PaceName | None = None,
        days: Range[int, fewest, most] | None = None,
        at: Typed | None = None,
        ping: discord.Role | None = None,
        time_zone: Typed | None = None,
    ) -> None:
        wishes = Wishes(at, Pace(pace) if pace else None, days, time_zone, ping)
        await replies.answer(interaction, tables.open(interaction, main, wishes))

    @wood.command(description="Start the clock of the lobby that you opened")
    async def begin(interaction: discord.Interaction) -> None:
        await replies.answer(interaction, tables.begin(interaction, None))

    add("advance", "Bring dusk now", Admin.advance)
    add("pause", "Stop the clock", Admin.pause)
    add("resume", "Start the clock again, with the time that was left", Admin.resume)
    add("end", "Finish the game now. You are asked first", Admin.ask_to_end)

    @wood.command()
    @app_commands.describe(patron="Who must leave")
    async def kick(interaction: discord.Interaction, patron: discord.User) -> None:
        """Take a Patron's seat away"""
        await answer(interaction, lambda it: it.kick(patron))

    add("status", "See the clock, each model's health and any undelivered messages", Admin.status)

    _add_settings(wood, admins, replies)
    return wood


def _add_settings(wood: app_commands.Group, admins: Admins, replies: Replies) -> None:
    fewest, most = admins.games.main.days[0], admins.games.main.days[-1]

    @wood.command()
    @app_commands.describe(
        channel="The channel or thread where the game posts",
        pace=_PACE,
        day_length="Any other length of day, such as 90s, 5 minutes or 2 hours",
        dusk_at="One dusk a day, at this hour, such as 20:00 or 8pm",
        time_zone=_ZONE,
        days=_DAYS,
        table="The most Patrons who may play",
        house="House Patrons fill the table to this many",
        words="Whether Patrons may write their own pitches, defences, testimony and tips",
        openers="Who may open a table. Whoever played may always open the rematch",
        join_role="A role that is needed to join",
        master_role="A role whose members may use /wood",
        clear="Do without one of the two roles",
        observatory="Renew its link, which ends the old one, or turn it off",
    )
    @app_commands.autocomplete(time_zone=_zones)
    async def settings(
        interaction: discord.Interaction,
        channel: discord.TextChannel | discord.Thread | None = None,
        pace: PaceName | None = None,
        day_length: Typed | None = None,
        dusk_at: Typed | None = None,
        time_zone: Typed | None = None,
        days: Range[int, fewest, most] | None = None,
        table: Range[int, 1, MOST_PATRONS] | None = None,
        house: Range[int, 0, MOST_PATRONS] | None = None,
        words: Literal["own", "ready-made"] | None = None,
        openers: Literal["admins", "anyone"] | None = None,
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
        if words:
            changes["words"] = Wording(words)
        if openers:
            changes["openers"] = Openers(openers)
        if observatory:
            changes["observatory_key"] = new_key() if observatory == "renew" else None
        timing = {"day_length": day_length, "dusk_at": dusk_at, "time_zone": time_zone}
        work = admins.act(interaction, lambda it: it.settings(changes, timing, clear))
        await replies.answer(interaction, work)


async def _zones(_interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=it, value=it) for it in times.zones_like(typed)[:_MOST_SUGGESTED]]
