"""A finished game's rows, as one compressed database of their own.

It has the same tables as the big one, so the same SQL reads it, erases from it and migrates it.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

_HERE = "forest = ?1 AND world = ?2 AND chapter = ?3"
# The ending stays outside, with all that follows it, for the list of games and the next event's id.
_ENDING = f"""(SELECT max(id) FROM chronicle WHERE {_HERE}
    AND json_extract(CAST(event AS TEXT), '$.type') != 'Announcement')"""
_ROWS = {
    "prompts": f"record IN (SELECT id FROM records WHERE {_HERE})",
    "records": _HERE,
    "log": _HERE,
    "snapshots": _HERE,
    "chronicle": f"{_HERE} AND id < {_ENDING}",
}


class Place(NamedTuple):
    forest: str
    world: str
    chapter: int


class Pack(NamedTuple):
    oldest_prompt: float | None
    data: bytes


def gather(db: sqlite3.Connection, place: Place) -> Pack:
    """This only reads, and is the slow half."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as pack:
        for table, condition in _ROWS.items():
            [(shape,)] = db.execute("SELECT sql FROM sqlite_master WHERE name = ?", (table,))
            pack.execute(shape)
            rows = db.execute(f"SELECT * FROM {table} WHERE {condition} ORDER BY rowid", place)
            blanks = ", ".join("?" * len(rows.description))
            pack.executemany(f"INSERT INTO {table} VALUES ({blanks})", rows)
        return _closed(pack)


def stow(db: sqlite3.Connection, place: Place, pack: Pack) -> None:
    """Put a pack in the place of its rows, unless they have gone meanwhile."""
    sql = f"INSERT INTO packs SELECT forest, world, chapter, ?4, ?5 FROM snapshots WHERE {_HERE}"
    if db.execute(sql, (*place, *pack)).rowcount:
        for table, condition in (*_ROWS.items(), ("pinned", _HERE)):
            db.execute(f"DELETE FROM {table} WHERE {condition}", place)


def places(
    db: sqlite3.Connection, forest: str, world: str | None = None, chapter: int | None = None
) -> list[Place]:
    sql = """SELECT forest, world, chapter FROM packs
        WHERE forest = ? AND world = coalesce(?, world) AND chapter = coalesce(?, chapter)"""
    return [Place(*row) for row in db.execute(sql, (forest, world, chapter))]


@contextmanager
def opened(db: sqlite3.Connection, place: Place) -> Iterator[sqlite3.Connection]:
    """Whatever is changed in it is written back, leaving no trace of what it was."""
    [(data,)] = db.execute(f"SELECT data FROM packs WHERE {_HERE}", place)
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as pack:
        pack.deserialize(zlib.decompress(data))
        yield pack
        if pack.total_changes:
            pack.executescript("PRAGMA temp_store = MEMORY; VACUUM")
            sql = f"UPDATE packs SET oldest_prompt = ?4, data = ?5 WHERE {_HERE}"
            db.execute(sql, (*place, *_closed(pack)))


def _closed(pack: sqlite3.Connection) -> Pack:
    [(oldest,)] = pack.execute("SELECT min(written_at) FROM prompts")
    return Pack(oldest, zlib.compress(pack.serialize()))
