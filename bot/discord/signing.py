"""One DM serves all of a Patron's forests, so what is said there names its server."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.cards.card import Card
from bot.cards.text import bare


def server_name(client: discord.Client, forest: str) -> str:
    guild = client.get_guild(int(forest)) if forest.isdecimal() else None
    return bare(guild.name or "", 60) if guild else ""


def signed(cards: Sequence[Card], client: discord.Client, forest: str) -> Sequence[Card]:
    if not cards:
        return cards
    speaker = " · ".join(filter(None, [server_name(client, forest), cards[0].speaker]))
    return [replace(cards[0], speaker=speaker), *cards[1:]]
