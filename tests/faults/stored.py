"""Looks into a bot's database from outside, as another program would."""

import json
import sqlite3
from contextlib import closing, contextmanager


def connect(bot, mode="rw"):
    uri = f"{(bot.data / 'wood.db').as_uri()}?mode={mode}"
    return closing(sqlite3.connect(uri, uri=True, timeout=30, isolation_level=None))


def rows(bot, sql, *values):
    """Read-only, so that the log which a killed bot leaves is still there for the next."""
    with connect(bot, "ro") as db:
        return db.execute(sql, values).fetchall()


def clock(bot, table):
    """The day in progress as it is stored, or None between games."""
    found = rows(bot, "SELECT body FROM forests WHERE id = ?", str(table.guild.id))
    return json.loads(found[0][0])["clock"] if found else None


def in_mid_dusk(bot, table):
    return bool((day := clock(bot, table)) and day["dusk"])


@contextmanager
def locked(bot):
    with connect(bot) as db:
        db.execute("BEGIN IMMEDIATE")
        yield
