"""Every change that the store makes. Each method is one transaction, unless it says otherwise."""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path

from engine.core.world import PatronId
from engine.store import packs
from engine.store.codec import Codec, dump
from engine.store.copies import erase_from_kept
from engine.store.database import BUSY_SECONDS, Database
from engine.store.erasing import erase_packed, erase_words, sweep
from engine.store.reader import Reader
from engine.store.rows import Census, Changeset, Filed, ForestRow, Pause
from engine.store.settings import Settings, new_key
from engine.store.writing import beat, write_change

_BATCH = 500  # rows to a transaction, so that commands get in between


class Store(Reader):
    def __init__(
        self, database: Database, spare: Database, codec: Codec, path: Path | None
    ) -> None:
        super().__init__(database, codec)
        self._spare = spare
        self._path = path
        self._packing = asyncio.Lock()  # or a pack could keep what was erased while it was made
        self._overwritten = False  # all that was erased; the last run may have had to leave some

    async def _change(self, sql: str, *values: object) -> int:
        return await self._database.transact(lambda db: db.execute(sql, values).rowcount)

    async def set_note(self, name: str, value: str) -> None:
        """Keep a small value that is about no user, such as the hash of the synced commands."""
        await self._change("REPLACE INTO notes VALUES (?, ?)", name, value)

    async def beat(self, uptime: float) -> None:
        await self._database.transact(lambda db: beat(db, uptime))
        if not self._overwritten:
            self._overwritten = await self._database.run(lambda db: _empty_the_wal(db, 0))

    async def census(self) -> Census:
        """On a connection of its own, so that the health check answers while writes are stuck."""
        [counts] = await self._spare.rows(_CENSUS)
        forests, playing, next_dusk, letters, set_aside, size, uptime = counts
        counted = dict(await self._spare.rows(_PAUSES))
        paused = {why: counted.get(why, 0) for why in Pause}
        between = forests - playing - sum(paused.values())
        waiting = letters - set_aside
        return Census(playing, between, paused, waiting, set_aside, size, uptime, next_dusk)

    async def plant(self, forest: str) -> ForestRow:
        """A forest's row, which is made if this is the first that is heard of it."""
        while not (row := await self.forest(forest)):
            key = new_key()
            sql = "INSERT OR IGNORE INTO forests (id, body, observatory_key) VALUES (?, ?, ?)"
            await self._change(
                sql, forest, dump(ForestRow(forest, Settings(observatory_key=key))), key
            )
        return row

    async def commit(self, change: Changeset) -> list[Filed | None]:
        """Write all of a change or none. Gives each post's place, if it has a reader."""
        return await self._database.transact(lambda db: write_change(db, self.codec, change))

    # Members

    async def enrol(self, forest: str, user: str, name: str | None = None) -> PatronId:
        """A user's patron id in a forest, given out on first sight. A `name` replaces the last."""
        known = await self._rows(_MEMBER, user, forest)
        if known and name in (None, known[0][1]):
            return PatronId(known[0][0])
        await self.plant(forest)
        return await self._database.transact(lambda db: _enrol(db, forest, user, name))

    async def choose_forest(self, user: str, forest: str) -> None:
        """Say which of a user's forests their DMs are about."""
        await self._change("UPDATE members SET chosen = (forest = ?) WHERE user = ?", forest, user)

    async def keep_dm_channel(self, user: str, channel: str | None) -> None:
        """It is kept with their memberships, so it goes with the last, and a stranger has none."""
        await self._change("UPDATE members SET dm_channel = ? WHERE user = ?", channel, user)

    async def want_last_calls(self, user: str, *, wanted: bool) -> bool:
        """In all of a user's forests. False if they have none."""
        sql = "UPDATE members SET last_calls = ? WHERE user = ?"
        return bool(await self._change(sql, wanted, user))

    async def erase_member(self, forest: str, patron: PatronId) -> None:
        """Delete a member, their letters and their words."""
        member = (await self.user(forest, patron), forest)

        def erase(db: sqlite3.Connection) -> bool:
            # By the user, since in a copy from before a restore this patron may be another's.
            place = "FROM members WHERE user = ? AND forest = ?"
            if not (found := db.execute(f"SELECT patron {place}", member).fetchone()):
                return False
            db.execute("DELETE FROM outbox WHERE forest = ? AND audience = ?", (forest, *found))
            db.execute(f"DELETE {place}", member)
            return erase_words(db, forest, *found) or any(packed)

        async with self._packing:
            packed = []
            for place in await self._database.run(partial(packs.places, forest=forest)):
                # Each alone first, so that a veteran's hundred chapters hold up no command.
                packed.append(
                    await self._database.transact(partial(erase_packed, place=place, patron=patron))
                )
            await self._erase(erase)

    async def _erase(self, erase: Callable[[sqlite3.Connection], bool]) -> None:
        """Delete and overwrite. If a reader holds the bytes in the log, the heartbeat finishes.

        `erase` says whether to `sweep` after it.
        """
        if self._path:  # first, so that after a crash there is still something to ask about again
            await asyncio.to_thread(erase_from_kept, self._path, erase)
        words = await self._database.transact(erase)
        self._overwritten = False
        if words:
            await self._database.run(sweep)
        self._overwritten = await self._database.run(lambda db: _empty_the_wal(db, 100))

    # The outbox

    async def narrate(self, post: Filed, line: str, mind: str) -> None:
        """Put the narrator's line in the chronicle, and on the letter if that is still waiting."""

        def write(db: sqlite3.Connection) -> None:
            sql = "UPDATE outbox SET line = ?, mind = ? WHERE id = ?"
            db.execute(sql, (line, mind, post.letter))
            sql = "UPDATE chronicle SET line = ?, mind = ? WHERE forest = ? AND id = ?"
            db.execute(sql, (line, mind, post.forest, post.told))

        await self._database.transact(write)

    async def delivered(self, letter: int, address: str = "", message: str = "") -> None:
        """Given the `message` that it became, a dawn's first post is pinned for that day."""

        def write(db: sqlite3.Connection) -> None:
            if message:
                db.execute(_PIN, (address, message, letter))
            db.execute("DELETE FROM outbox WHERE id = ?", (letter,))

        await self._database.transact(write)

    async def unpin(self, forest: str, told: int) -> None:
        await self._change("DELETE FROM pinned WHERE forest = ? AND told = ?", forest, told)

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

        def prune_pack(db: sqlite3.Connection) -> bool:
            sql = "SELECT forest, world, chapter FROM packs WHERE oldest_prompt < ?"
            if found := db.execute(sql, (before,)).fetchone():
                with packs.opened(db, packs.Place(*found)) as pack:
                    pack.execute("DELETE FROM prompts WHERE written_at < ?", (before,))
            return bool(found)

        while await self._database.transact(prune_pack):
            pass

    async def unpacked(self) -> list[packs.Place]:
        """The games that are over, and still lie in rows."""
        return [packs.Place(*row) for row in await self._spare.rows(_UNPACKED)]

    async def pack(self, place: packs.Place) -> None:
        """Compress a finished game. It reads as before, but a key in its log is no longer known."""
        async with self._packing:
            pack = await self._spare.transact(partial(packs.gather, place=place), writes=False)
            await self._database.transact(partial(packs.stow, place=place, pack=pack))

    async def removed_before(self, before: float) -> list[str]:
        rows = await self._rows("SELECT id FROM forests WHERE removed_at < ?", before)
        return [forest for (forest,) in rows]

    async def erase_forest(self, forest: str) -> None:
        """Delete all of a forest. Its long tables go first, in batches."""
        for table in ("records", "log", "chronicle", "snapshots", "packs"):
            batch = f"SELECT rowid FROM {table} WHERE forest = ? LIMIT {_BATCH}"
            while await self._change(f"DELETE FROM {table} WHERE rowid IN ({batch})", forest):
                pass

        def erase(db: sqlite3.Connection) -> bool:
            db.execute("DELETE FROM forests WHERE id = ?", (forest,))
            return False

        await self._erase(erase)


_CENSUS = """SELECT * FROM
    (SELECT count(*), count(deadline), min(deadline) FROM forests),
    (SELECT count(*), count(set_aside_at) FROM outbox),
    (SELECT page_count * page_size FROM pragma_page_count, pragma_page_size),
    (SELECT value FROM notes WHERE name = 'uptime')"""
_PAUSES = """SELECT json_extract(CAST(body AS TEXT), '$.clock.pause'), count(*) FROM forests
    WHERE deadline IS NULL AND json_valid(CAST(body AS TEXT)) GROUP BY 1"""
_UNPACKED = """SELECT forest, world, chapter FROM snapshots JOIN forests ON id = forest
    WHERE CASE WHEN json_valid(CAST(body AS TEXT)) THEN
        json_extract(CAST(body AS TEXT), '$.clock.moment[0]') IS NOT world
        OR json_extract(CAST(body AS TEXT), '$.clock.moment[1]') IS NOT chapter END"""
_PIN = """INSERT OR IGNORE INTO pinned SELECT forest, world, chapter, read_on, told, ?, ?
    FROM outbox WHERE id = ? AND at_dawn AND told IS NOT NULL"""
_MEMBER = "SELECT patron, name FROM members WHERE user = ? AND forest = ?"


def _enrol(db: sqlite3.Connection, forest: str, user: str, name: str | None) -> PatronId:
    if known := db.execute(_MEMBER, (user, forest)).fetchone():
        sql = "UPDATE members SET name = coalesce(?, name) WHERE user = ? AND forest = ?"
        db.execute(sql, (name, user, forest))
        return PatronId(known[0])
    db.execute("UPDATE forests SET patrons = patrons + 1 WHERE id = ?", (forest,))
    (number,) = db.execute("SELECT patrons FROM forests WHERE id = ?", (forest,)).fetchone()
    values = (forest, user, f"p{number}", name or f"Patron {number}")
    db.execute("INSERT INTO members (forest, user, patron, name) VALUES (?, ?, ?, ?)", values)
    return f"p{number}"


def _empty_the_wal(db: sqlite3.Connection, wait_ms: int) -> bool:
    """Whether it was done. A long reader, such as a backup, is not waited for."""
    db.execute(f"PRAGMA busy_timeout = {wait_ms}")
    try:
        [(busy, *_)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return not busy
    finally:
        db.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")
