"""Takes a Patron's words out of all that is stored. `engine.core.words` says how they are known."""

import logging
import sqlite3
from typing import Any

from pydantic_core import from_json, to_json

from engine.core.words import ERASED
from engine.core.world import PatronId
from engine.store import packs

log = logging.getLogger(__name__)

_MOST_SWEPT = 64 << 20  # bytes
_COLUMNS = (
    ("states", "state"),
    ("snapshots", "state"),
    ("log", "command"),
    ("log", "receipt"),
    ("records", "record"),
    ("chronicle", "event"),
    ("outbox", "event"),
)
_PROMPTS = """DELETE FROM prompts WHERE record IN
    (SELECT id FROM records WHERE forest = ? AND instr(record, ?))"""


def erase_words(db: sqlite3.Connection, forest: str, patron: PatronId) -> bool:
    """Whether they had any."""
    packed = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'packs'").fetchone()
    places = packs.places(db, forest) if packed else []  # a copy from before an upgrade has none
    return any([_erase_rows(db, forest, patron), *(erase_packed(db, it, patron) for it in places)])


def erase_packed(db: sqlite3.Connection, place: packs.Place, patron: PatronId) -> bool:
    with packs.opened(db, place) as pack:
        return _erase_rows(pack, place.forest, patron)


def _erase_rows(db: sqlite3.Connection, forest: str, patron: PatronId) -> bool:
    mark, before = _mark(patron), db.total_changes
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    db.execute(_PROMPTS, (forest, mark))
    for table, column in (it for it in _COLUMNS if it[0] in tables):
        sql = f"SELECT rowid, {column} FROM {table} WHERE forest = ? AND instr({column}, ?)"
        for row, data in db.execute(sql, (forest, mark)).fetchall():
            if (erased := without_words(data, patron)) != data:
                db.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (erased, row))
    return db.total_changes > before


def sweep(db: sqlite3.Connection) -> None:
    """SQLite overwrites what is deleted, but not always the place that a row was moved from.

    Only writing the file afresh clears those. Every forest waits meanwhile, hence the limit.
    """
    [(size,)] = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    if size > _MOST_SWEPT:
        log.info("Stray bytes may outlast an erasure in a file this large, until a VACUUM.")
        return
    try:
        db.executescript("PRAGMA temp_store = MEMORY; VACUUM")
    except sqlite3.OperationalError as error:  # such as a full disk. The erasure itself is done
        log.warning("Stray bytes may outlast an erasure, until a VACUUM succeeds (%s).", error)
    finally:
        db.execute("PRAGMA temp_store = DEFAULT")


def without_words(data: bytes, patron: PatronId) -> bytes:
    """Any stored JSON."""
    if _mark(patron) not in data:
        return data
    _erase(value := from_json(data), patron)
    return to_json(value)


def _mark(patron: PatronId) -> bytes:
    return b'"owner":' + to_json(patron)


def _erase(value: Any, patron: PatronId) -> None:
    if isinstance(value, dict):
        if value.get("owner") == patron and value["line"]:
            value["line"] = ERASED
        if "facts" in value and value["answer"].get("owner") == patron:  # a Decision
            value["facts"] = [(value["facts"][0][0], ERASED), *value["facts"][1:]]
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            _erase(part, patron)
