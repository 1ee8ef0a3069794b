"""Every change that the store makes. Each method is one transaction, unless it says otherwise."""

import sqlite3
from dataclasses import replace

from pydantic_core import to_json

from engine.core.record import Record
from engine.core.world import EVERYONE, PatronId
from engine.store.codec import dump
from engine.store.database import BUSY_SECONDS
from engine.store.reader import Reader
from engine.store.rows import Change, Entry, Filed, ForestRow, Posted
from engine.store.settings import Settings, new_key

_BATCH = 500  # rows to a transaction, so that commands get in between


class Store(Reader):
    async def _change(self, sql: str, *values: object) -> int:
        return await self._database.write(lambda db: db.execute(sql, values).rowcount)

    async def set_note(self, name: str, value: str) -> None:
        """Keep a small value that is about no user, such as the hash of the synced commands."""
        await self._change("REPLACE INTO notes VALUES (?, ?)", name, value)

    async def beat(self, uptime: float) -> None:
        await self._database.write(lambda db: _beat(db, uptime))

    async def plant(self, forest: str) -> ForestRow:
        """A forest's row, which is made if this is the first that is heard of it."""
        while not (row := await self.forest(forest)):
            key = new_key()
            sql = "INSERT OR IGNORE INTO forests (id, body, observatory_key) VALUES (?, ?, ?)"
            await self._change(
                sql, forest, dump(ForestRow(forest, Settings(observatory_key=key))), key
            )
        return row

    async def commit(self, change: Change) -> list[Filed | None]:
        """Write all of a change or none. Gives each post's place, if it has a reader."""
        forest = change.forest.id

        def write(db: sqlite3.Connection) -> list[Filed | None]:
            _beat(db, change.uptime)
            _write_forest(db, change.forest)
            _write_state(db, change)
            for entry in change.entries:
                self._write_entry(db, forest, entry)
            for record in change.records:
                _write_record(db, forest, record, change.now)
            return [self._write_post(db, forest, post, change.uptime) for post in change.posts]

        return await self._database.write(write)

    def _write_entry(self, db: sqlite3.Connection, forest: str, entry: Entry) -> None:
        world = entry.moment.world
        command = self.codec.dump_message(world, entry.command)
        receipt = self.codec.dump_message(world, entry.receipt) if entry.receipt else None
        db.execute(
            "INSERT INTO log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            (forest, *entry.moment, entry.key, command, receipt),
        )

    def _write_post(
        self, db: sqlite3.Connection, forest: str, post: Posted, uptime: float
    ) -> Filed | None:
        audience, told = post.event.audience, None
        member = "SELECT 1 FROM members WHERE forest = ? AND patron = ?"
        if audience != EVERYONE and not db.execute(member, (forest, audience)).fetchone():
            return None
        event = self.codec.dump_message(post.moment.world, post.event)
        if audience == EVERYONE:
            sql = "SELECT coalesce(max(id), 0) + 1 FROM chronicle WHERE forest = ?"
            (told,) = db.execute(sql, (forest,)).fetchone()
            sql = "INSERT INTO chronicle VALUES (?, ?, ?, ?, ?, ?, '', '')"
            db.execute(sql, (forest, told, *post.moment, event))
        timing = (post.read_on.day, uptime, post.held_until, post.at_dawn)
        letter = db.execute(
            """INSERT INTO outbox (forest, audience, told, event, world, chapter, day,
                read_on, queued_at, held_until, at_dawn)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (forest, audience, told, event, *post.moment, *timing),
        ).lastrowid
        return Filed(forest, letter, told) if letter else None

    # Members

    async def enrol(self, forest: str, user: str, name: str | None = None) -> PatronId:
        """A user's patron id in a forest, given out on first sight. A `name` replaces the last."""
        known = await self._look_up(_MEMBER, user, forest)
        if known and name in (None, known[0][1]):
            return PatronId(known[0][0])
        await self.plant(forest)
        return await self._database.write(lambda db: _enrol(db, forest, user, name))

    async def choose_forest(self, user: str, forest: str) -> None:
        """Say which of a user's forests their DMs are about."""
        await self._change("UPDATE members SET chosen = (forest = ?) WHERE user = ?", forest, user)

    async def erase_member(self, forest: str, patron: PatronId) -> None:
        """Delete a member and their letters, from the write-ahead log as well."""

        def write(db: sqlite3.Connection) -> None:
            db.execute("DELETE FROM members WHERE forest = ? AND patron = ?", (forest, patron))
            db.execute("DELETE FROM outbox WHERE forest = ? AND audience = ?", (forest, patron))

        await self._database.write(write)
        await self._database.run(_empty_the_wal)

    # The outbox

    async def narrate(self, post: Filed, line: str, mind: str) -> None:
        """Put the narrator's line in the chronicle, and on the letter if that is still waiting."""

        def write(db: sqlite3.Connection) -> None:
            sql = "UPDATE outbox SET line = ?, mind = ?, held_until = 0 WHERE id = ?"
            db.execute(sql, (line, mind, post.letter))
            sql = "UPDATE chronicle SET line = ?, mind = ? WHERE forest = ? AND id = ?"
            db.execute(sql, (line, mind, post.forest, post.told))

        await self._database.write(write)

    async def delivered(self, letter: int) -> None:
        await self._change("DELETE FROM outbox WHERE id = ?", letter)

    async def set_aside(self, forest: str, audience: str, now: float, letter: int | None) -> None:
        """Give up on a letter. None means the head of the queue, for one that cannot be read."""
        sql = """UPDATE outbox SET set_aside_at = ? WHERE id = coalesce(?, (SELECT min(id)
            FROM outbox WHERE forest = ? AND audience = ? AND set_aside_at IS NULL))"""
        await self._change(sql, now, letter, forest, audience)

    # Housekeeping

    async def prune(self, before: float) -> None:
        """Drop prompts, raw replies and set-aside letters from before a Unix time, in batches."""
        await self._change("DELETE FROM outbox WHERE set_aside_at < ?", before)
        sql = """DELETE FROM prompts WHERE record IN
            (SELECT record FROM prompts WHERE written_at < ? LIMIT ?)"""
        while await self._change(sql, before, _BATCH):
            pass

    async def removed_before(self, before: float) -> list[str]:
        rows = await self._rows("SELECT id FROM forests WHERE removed_at < ?", before)
        return [forest for (forest,) in rows]

    async def erase_forest(self, forest: str) -> None:
        """Delete all of a forest. Its long tables go first, in batches."""
        for table in ("records", "log", "chronicle", "snapshots"):
            batch = f"SELECT rowid FROM {table} WHERE forest = ? LIMIT {_BATCH}"
            while await self._change(f"DELETE FROM {table} WHERE rowid IN ({batch})", forest):
                pass
        await self._change("DELETE FROM forests WHERE id = ?", forest)
        await self._database.run(_empty_the_wal)


_MEMBER = "SELECT patron, name FROM members WHERE user = ? AND forest = ?"


def _enrol(db: sqlite3.Connection, forest: str, user: str, name: str | None) -> PatronId:
    if known := db.execute(_MEMBER, (user, forest)).fetchone():
        sql = "UPDATE members SET name = coalesce(?, name) WHERE user = ? AND forest = ?"
        db.execute(sql, (name, user, forest))
        return PatronId(known[0])
    db.execute("UPDATE forests SET patrons = patrons + 1 WHERE id = ?", (forest,))
    (number,) = db.execute("SELECT patrons FROM forests WHERE id = ?", (forest,)).fetchone()
    values = (forest, user, f"p{number}", name or f"Patron {number}")
    db.execute("INSERT INTO members VALUES (?, ?, ?, ?, 0)", values)
    return f"p{number}"


def _beat(db: sqlite3.Connection, uptime: float) -> None:
    db.execute("UPDATE notes SET value = max(value, ?) WHERE name = 'uptime'", (uptime,))


def _empty_the_wal(db: sqlite3.Connection) -> None:
    """A long reader, such as a backup, is not waited for: the log is soon overwritten anyway."""
    db.execute("PRAGMA busy_timeout = 100")
    try:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")


def _write_forest(db: sqlite3.Connection, row: ForestRow) -> None:
    deadline = row.clock.deadline if row.clock and not row.clock.pause else None
    db.execute(
        """UPDATE forests SET body = ?, deadline = ?, observatory_key = ?, removed_at = ?
        WHERE id = ?""",
        (dump(row), deadline, row.settings.observatory_key, row.removed_at, row.id),
    )


def _write_state(db: sqlite3.Connection, change: Change) -> None:
    if not change.state:
        return
    world, chapter, day = change.state.moment
    place = (change.forest.id, world, chapter)
    db.execute("REPLACE INTO states VALUES (?, ?, ?, ?, ?)", (*place, day, change.state.data))
    if change.snapshot:
        db.execute("INSERT INTO snapshots VALUES (?, ?, ?, ?)", (*place, change.snapshot.data))
        db.execute("INSERT INTO chapters VALUES (?, ?, ?, ?, ?)", (*place, day, change.now))
    sql = "UPDATE chapters SET days = ? WHERE forest = ? AND world = ? AND chapter = ? AND days < ?"
    db.execute(sql, (day, *place, day))


def _write_record(db: sqlite3.Connection, forest: str, record: Record, now: float) -> None:
    decision = record.decision
    bare = replace(record, decision=replace(decision, messages=(), raw=""))
    place = (forest, record.world, record.chapter, record.day, decision.creature, decision.kind)
    row = db.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", (*place, dump(bare)))
    if decision.messages or decision.raw:
        # A model may emit half of a surrogate pair, which UTF-8 cannot hold.
        raw = decision.raw.encode(errors="replace").decode()
        values = (row.lastrowid, now, to_json(decision.messages), raw)
        db.execute("INSERT INTO prompts VALUES (?, ?, ?, ?)", values)
