"""Each released format's database, which every later version must open. Never make one again."""

import lzma
from pathlib import Path

from tests.bot.discord.tables import Table

FOREST, CHANNEL, USERS = 1001, 1002, {"Ada": 1011, "Bob": 1012, "Cy": 1013}


def thaw(folder, number=1):
    frozen = Path(__file__).with_name(f"format-{number}.db.xz")
    folder.mkdir(exist_ok=True)
    (folder / "wood.db").write_bytes(lzma.decompress(frozen.read_bytes()))
    return folder / "wood.db"


def its_table(discord):
    """A server with the ids that the database knows."""
    table = Table(discord, patrons=USERS)
    guild = table.guild
    for known, thing, number in (
        (discord.guilds, guild, FOREST),
        (discord.roles, guild.roles[0], FOREST),
        (discord.channels, table.channel, CHANNEL),
        *((discord.users, user, USERS[user.name]) for user in table.patrons),
    ):
        known.pop(thing.id, None)
        known[number], thing.id = thing, number
    return table
