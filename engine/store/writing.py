"""Writes a change into the tables."""

import sqlite3
from dataclasses import replace

from pydantic_core import to_json

from engine.core.world import EVERYONE
from engine.store.codec import Codec, dump
from engine.store.rows import Changeset, Filed, ForestRow, Posted

_OUTBOX = """outbox (forest, audience, told, event, world, chapter, day,
    read_on, queued_at, at_dawn)"""


def write_change(db: sqlite3.Connection, codec: Codec, change: Changeset) -> list[Filed | None]:
    beat(db, change.uptime)
    _write_forest(db, change.forest)
    _write_state(db, change)
    _write_log(db, codec, change)
    _write_records(db, change)
    return [_write_post(db, codec, change, post) for post in change.posts]


def beat(db: sqlite3.Connection, uptime: float) -> None:
    db.execute("UPDATE notes SET value = max(value, ?) WHERE name = 'uptime'", (uptime,))


def _insert(db: sqlite3.Connection, table: str, *row: object) -> int:
    """Gives the row's id."""
    return (
        db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row).lastrowid or 0
    )


def _write_forest(db: sqlite3.Connection, row: ForestRow) -> None:
    deadline = row.clock.due if row.clock and not row.clock.pause else None
    db.execute(
        """UPDATE forests SET body = ?, deadline = ?, observatory_key = ?, removed_at = ?
        WHERE id = ?""",
        (dump(row), deadline, row.settings.observatory_key, row.removed_at, row.id),
    )


def _write_state(db: sqlite3.Connection, change: Changeset) -> None:
    if not change.state:
        return
    world, chapter, day = change.state.moment
    place = (change.forest.id, world, chapter)
    db.execute("REPLACE INTO states VALUES (?, ?, ?, ?, ?)", (*place, day, change.state.data))
    if change.snapshot:
        _insert(db, "snapshots", *place, change.snapshot.data)
        _insert(db, "chapters", *place, day, change.now)
    sql = "UPDATE chapters SET days = ? WHERE forest = ? AND world = ? AND chapter = ? AND days < ?"
    db.execute(sql, (day, *place, day))


def _write_log(db: sqlite3.Connection, codec: Codec, change: Changeset) -> None:
    for entry in change.entries:
        command = codec.dump_message(entry.moment.world, entry.command)
        receipt = codec.dump_message(entry.moment.world, entry.receipt) if entry.receipt else None
        _insert(db, "log", None, change.forest.id, *entry.moment, entry.key, command, receipt)


def _write_records(db: sqlite3.Connection, change: Changeset) -> None:
    for record in change.records:
        it = record.decision
        bare = replace(record, decision=replace(it, messages=(), raw=""))
        place = (change.forest.id, record.world, record.chapter, record.day)
        row = _insert(db, "records", None, *place, it.creature, it.kind, dump(bare))
        if it.messages or it.raw:
            # A model may emit half of a surrogate pair, which UTF-8 cannot hold.
            raw = it.raw.encode(errors="replace").decode()
            _insert(db, "prompts", row, change.now, to_json(it.messages), raw)


def _write_post(
    db: sqlite3.Connection, codec: Codec, change: Changeset, post: Posted
) -> Filed | None:
    forest, audience, told = change.forest.id, post.event.audience, None
    sql = "SELECT 1 FROM members WHERE forest = ? AND patron = ?"
    if audience != EVERYONE and not db.execute(sql, (forest, audience)).fetchone():
        return None
    event = codec.dump_message(post.moment.world, post.event)
    if audience == EVERYONE:
        sql = "SELECT coalesce(max(id), 0) + 1 FROM chronicle WHERE forest = ?"
        (told,) = db.execute(sql, (forest,)).fetchone()
        _insert(db, "chronicle", forest, told, *post.moment, event, "", "")
    timing = (post.read_on.day, change.uptime, post.at_dawn)
    letter = _insert(db, _OUTBOX, forest, audience, told, event, *post.moment, *timing)
    return Filed(forest, audience, letter, told)
