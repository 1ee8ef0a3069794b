"""Every question that the store answers."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic_core import from_json

from engine.core.record import Record
from engine.core.world import EVERYONE, Event, PatronId
from engine.store import packs
from engine.store.codec import Codec, load
from engine.store.database import Database
from engine.store.rows import (
    Announcement,
    Chapter,
    Entry,
    ForestRow,
    Glance,
    Moment,
    Pinned,
    Posted,
    Queued,
    Saved,
    Told,
)

_Game = tuple[str, str | None, int | None]  # a forest, a world and a chapter. None is any


class Reader:
    """States, logs and records hold live secrets: show them only through views and `unseal`."""

    def __init__(self, database: Database, codec: Codec) -> None:
        self._database = database
        self._rows = database.rows
        self.codec = codec

    async def _value(self, sql: str, *values: object) -> Any:
        rows = await self._rows(sql, *values)
        return rows[0][0] if rows else None

    async def _text(self, sql: str, *values: object) -> str | None:
        return None if (value := await self._value(sql, *values)) is None else str(value)

    async def _rows_of(self, game: _Game, sql: str, *values: object) -> list[Any]:
        """From the packs that may hold them, and then from the tables."""
        return await self._database.transact(
            lambda db: _rows_of(db, game, sql, values), writes=False
        )

    async def check(self) -> list[str]:
        """What SQLite finds wrong with the file. This reads all of it."""
        return [fault for (fault,) in await self._rows("PRAGMA quick_check") if fault != "ok"]

    async def note(self, name: str) -> str | None:
        return await self._text("SELECT value FROM notes WHERE name = ?", name)

    async def uptime(self) -> float:
        """As of the last heartbeat or commit."""
        return float(await self.note("uptime") or 0)

    # Forests

    async def forests(self) -> list[str]:
        """Those whose servers still have the bot."""
        rows = await self._rows("SELECT id FROM forests WHERE removed_at IS NULL ORDER BY id")
        return [forest for (forest,) in rows]

    async def observatory_keys(self) -> dict[str, str]:
        """By forest, for those whose observatory is open."""
        sql = """SELECT id, observatory_key FROM forests
            WHERE removed_at IS NULL AND observatory_key IS NOT NULL ORDER BY id"""
        return dict(await self._rows(sql))

    async def forest(self, forest: str) -> ForestRow | None:
        body = await self._value("SELECT body FROM forests WHERE id = ?", forest)
        return load(ForestRow, body) if body else None

    async def glance(self, observatory_key: str) -> Glance | None:
        """How far the forest with this key has come."""
        for forest, body, told, narrated in await self._rows(_GLANCE, observatory_key):
            return Glance(load(ForestRow, body), told or 0, narrated, await self.names(forest))
        return None

    async def due(self, uptime: float) -> list[str]:
        """The running forests whose day ends by then, soonest first."""
        sql = "SELECT id FROM forests WHERE deadline <= ? ORDER BY deadline"
        return [forest for (forest,) in await self._rows(sql, uptime)]

    async def needing_a_look(self, uptime: float, wall: float, slack: float) -> list[str]:
        """The running forests that are due a warning, or are that far from their appointment."""
        return [forest for (forest,) in await self._rows(_NEEDING_A_LOOK, uptime, wall, slack)]

    # Members

    async def wanting_last_calls(self, forest: str) -> set[PatronId]:
        sql = "SELECT patron FROM members WHERE forest = ? AND last_calls"
        return {patron for (patron,) in await self._rows(sql, forest)}

    async def patron(self, forest: str, user: str) -> PatronId | None:
        sql = "SELECT patron FROM members WHERE user = ? AND forest = ?"
        return await self._text(sql, user, forest)

    async def names(self, forest: str) -> dict[PatronId, str]:
        return dict(await self._rows("SELECT patron, name FROM members WHERE forest = ?", forest))

    async def memberships(self, user: str, *, removed: bool = False) -> dict[str, PatronId]:
        """A user's patron id by forest. `removed` adds the servers that the bot has left."""
        sql = """SELECT forest, patron FROM members JOIN forests ON id = forest
            WHERE user = ? AND (? OR removed_at IS NULL)"""
        return dict(await self._rows(sql, user, removed))

    async def chosen_forest(self, user: str) -> str | None:
        sql = """SELECT forest FROM members JOIN forests ON id = forest
            WHERE user = ? AND chosen AND removed_at IS NULL"""
        return await self._text(sql, user)

    async def dm_channel(self, user: str) -> str | None:
        return await self._text("SELECT max(dm_channel) FROM members WHERE user = ?", user)

    # Games

    async def saved(self, forest: str) -> dict[str, Saved]:
        """The current state of each world that the forest has played, still as JSON."""
        sql = "SELECT world, chapter, day, state FROM states WHERE forest = ?"
        rows = await self._rows(sql, forest)
        return {row[0]: Saved(Moment(*row[:3]), row[3]) for row in rows}

    async def state(self, forest: str, world: str, chapter: int | None = None) -> Any:
        """A world's state now, or as a past chapter left it. None if it was never played."""
        read = partial(_state_after, forest=forest, world=world, chapter=chapter)
        data = await self._database.transact(read, writes=False)
        return self.codec.load_state(world, data) if data else None

    async def chapters(self, forest: str, limit: int = -1) -> list[Chapter]:
        """Games of every world, newest first."""
        row = await self.forest(forest)
        current = row.clock.moment[:2] if row and row.clock else None
        sql = "SELECT world, chapter, days FROM chapters WHERE forest = ? ORDER BY rowid DESC"
        rows = await self._rows(f"{sql} LIMIT ?", forest, limit)
        return [Chapter(world, nth, days, (world, nth) != current) for world, nth, days in rows]

    async def played(self, forest: str, world: str, chapter: int) -> bool:
        """Whether this chapter has opened."""
        sql = "SELECT 1 FROM chapters WHERE forest = ? AND world = ? AND chapter = ?"
        return bool(await self._value(sql, forest, world, chapter))

    async def has_moved(self, forest: str, world: str, chapter: int, patron: PatronId) -> bool:
        sql = """SELECT 1 FROM log WHERE forest = ? AND world = ? AND chapter = ?
            AND json_extract(CAST(command AS TEXT), '$.fields.patron') = ? LIMIT 1"""
        return bool(
            await self._rows_of((forest, world, chapter), sql, forest, world, chapter, patron)
        )

    async def user(self, forest: str, patron: PatronId) -> str | None:
        sql = "SELECT user FROM members WHERE forest = ? AND patron = ?"
        return await self._text(sql, forest, patron)

    async def history(
        self, forest: str, world: str, chapter: int
    ) -> tuple[bytes, list[Entry], bytes] | None:
        """A chapter's state before, its log, and its state after, all read at one instant."""

        def read(db: sqlite3.Connection) -> tuple[Any, list[Any], Any]:
            game = (forest, world, chapter)
            sql = f"SELECT {_ENTRY} FROM log WHERE {_GAME} ORDER BY id"
            return _snapshot(db, game), _rows_of(db, game, sql, game), _state_after(db, *game)

        before, log, after = await self._database.transact(read, writes=False)
        return (before, [self._entry(*row) for row in log], after) if before else None

    async def entry(self, forest: str, key: str) -> Entry | None:
        """The command that was applied under this idempotency key."""
        rows = await self._rows(
            f"SELECT {_ENTRY} FROM log WHERE forest = ? AND key = ?", forest, key
        )
        return self._entry(*rows[0]) if rows else None

    def _entry(
        self, world: str, chapter: int, day: int, command: bytes, receipt: bytes, key: str
    ) -> Entry:
        return Entry(
            Moment(world, chapter, day),
            self.codec.load_command(world, command),
            self.codec.load_event(world, receipt) if receipt else None,
            key,
        )

    async def records(
        self,
        forest: str,
        world: str,
        chapter: int,
        *,
        day: int | None = None,
        creature: str | None = None,
        kind: str | None = None,
        prompts: bool = True,
    ) -> list[Record]:
        """A chapter's decisions in order. Without `prompts`, messages and raw stay empty."""
        where, values = _matching(
            forest=forest, world=world, chapter=chapter, day=day, creature=creature, kind=kind
        )
        sql = f"""SELECT records.record, messages, raw FROM records
            LEFT JOIN prompts ON ? AND prompts.record = id WHERE {where} ORDER BY id"""
        rows = await self._rows_of((forest, world, chapter), sql, prompts, *values)
        return [_record(*row) for row in rows]

    async def chronicle(
        self,
        forest: str,
        *,
        after: int = 0,
        world: str | None = None,
        chapter: int | None = None,
        day: int | None = None,
        limit: int = -1,
    ) -> list[Told]:
        """Public events in order, from the one that follows the id `after`."""
        where, values = _matching(forest=forest, world=world, chapter=chapter, day=day)
        sql = f"""SELECT id, world, chapter, day, event, line, mind FROM chronicle
            WHERE {where} AND id > ? ORDER BY id LIMIT ?"""
        rows = sorted(await self._rows_of((forest, world, chapter), sql, *values, after, limit))
        return [self._told(*row) for row in (rows if limit < 0 else rows[:limit])]

    def _told(self, *row: Any) -> Told:
        return Told(row[0], Moment(*row[1:4]), self.codec.load_event(row[1], row[4]), *row[5:])

    async def last_event(self, forest: str, world: str, chapter: int) -> Event | None:
        """A chapter's newest public event. Announcements are no part of a game."""
        sql = """SELECT event FROM chronicle WHERE forest = ? AND world = ? AND chapter = ?
            AND json_extract(CAST(event AS TEXT), '$.type') != ? ORDER BY id DESC LIMIT 1"""
        event = await self._value(sql, forest, world, chapter, Announcement.__name__)
        return self.codec.load_event(world, event) if event else None

    # The outbox

    async def undelivered(self, forest: str) -> tuple[int, int]:
        """How many letters are waiting, and how many were set aside."""
        sql = "SELECT count(*), count(set_aside_at) FROM outbox WHERE forest = ?"
        [(total, set_aside)] = await self._rows(sql, forest)
        return total - set_aside, set_aside

    async def queues(self, forest: str | None = None) -> list[tuple[str, str]]:
        """Each forest and audience that has a letter waiting."""
        where, values = _matching(forest=forest)
        sql = f"SELECT DISTINCT forest, audience FROM outbox WHERE {where} AND set_aside_at IS NULL"
        return await self._rows(sql, *values)

    async def dawns_undelivered(self, due_by: float) -> list[tuple[str, Moment, float]]:
        """Of the forests due by then: each day with a dawn's post waiting, and since when."""
        sql = """SELECT DISTINCT forest, world, chapter, read_on, queued_at
            FROM forests CROSS JOIN outbox ON forest = forests.id
            WHERE deadline <= ? AND at_dawn AND audience = ? AND set_aside_at IS NULL"""
        rows = await self._rows(sql, due_by, EVERYONE)
        return [(row[0], Moment(*row[1:4]), row[4]) for row in rows]

    async def pinned(self, forest: str) -> list[Pinned]:
        """The newest first."""
        return [
            Pinned(self._told(*told), Moment(told[1], told[2], read_on), address, message)
            for *told, read_on, address, message in await self._rows(_PINNED, forest)
        ]

    async def has_letter(self, forest: str, audience: str) -> bool:
        sql = "SELECT 1 FROM outbox WHERE forest = ? AND audience = ? AND set_aside_at IS NULL"
        return bool(await self._value(f"{sql} LIMIT 1", forest, audience))

    async def next_letter(self, forest: str, audience: str) -> Queued | None:
        """The oldest letter for an audience, unless there is nowhere to take it just now."""
        if not (found := await self._rows(_NEXT_LETTER, forest, audience)):
            return None
        [(body, user, world, chapter, day, read_on, event, at_dawn, *rest)] = found
        row = load(ForestRow, body)
        channel = None if row.channel_lost else row.settings.channel
        address = channel if audience == EVERYONE else user
        if address is None:
            return None
        post = Posted(
            self.codec.load_event(world, event),
            Moment(world, chapter, day),
            Moment(world, chapter, read_on),
            bool(at_dawn),
        )
        letter, nonce, queued_at, line, mind = rest
        return Queued(
            letter, nonce, post, queued_at, line, mind, row, address, await self.names(forest)
        )


_ENTRY = "world, chapter, day, command, receipt, key"
_GAME = "forest = ? AND world = ? AND chapter = ?"
_GLANCE = """
    SELECT id, body,
        (SELECT max(id) FROM chronicle WHERE forest = forests.id),
        (SELECT count(*) FROM
            (SELECT line FROM chronicle WHERE forest = forests.id ORDER BY id DESC LIMIT 16)
            WHERE line != '')
    FROM forests WHERE observatory_key = ? AND removed_at IS NULL"""
_NEEDING_A_LOOK = """
    SELECT id FROM (SELECT id, deadline - ?1 AS remaining, CAST(body AS TEXT) AS body FROM forests
        WHERE deadline IS NOT NULL)
    WHERE CASE WHEN json_valid(body) THEN
        json_extract(body, '$.clock.deadline') - ?1
            < nullif(json_extract(body, '$.clock.warning'), 0)
        OR ?3 < abs(?2 + remaining - coalesce(
            json_extract(body, '$.clock.roll.lobby.begins_at'),
            json_extract(body, '$.clock.roll.hour'))) END"""
_PINNED = """
    SELECT id, pinned.world, pinned.chapter, day, event, line, mind, read_on, address, message
    FROM pinned JOIN chronicle ON chronicle.forest = pinned.forest AND id = told
    WHERE pinned.forest = ? ORDER BY id DESC"""
_NEXT_LETTER = """
    SELECT body, user, world, chapter, day, read_on, event, at_dawn,
        outbox.id, nonce, queued_at, line, mind
    FROM outbox JOIN forests ON forests.id = outbox.forest
    LEFT JOIN members ON members.forest = outbox.forest AND patron = audience
    WHERE outbox.forest = ? AND audience = ? AND set_aside_at IS NULL AND removed_at IS NULL
    ORDER BY outbox.id LIMIT 1"""


def _rows_of(db: sqlite3.Connection, game: _Game, sql: str, values: Sequence[object]) -> list[Any]:
    rows: list[Any] = []
    for place in packs.places(db, *game):
        with packs.opened(db, place) as pack:
            rows += pack.execute(sql, values)
    return rows + db.execute(sql, values).fetchall()


def _snapshot(db: sqlite3.Connection, game: _Game) -> Any:
    found = _rows_of(db, game, f"SELECT state FROM snapshots WHERE {_GAME}", game)
    return found[0][0] if found else None


def _state_after(db: sqlite3.Connection, forest: str, world: str, chapter: int | None) -> Any:
    """A chapter leaves the state from which the next one opened, or else the current one."""
    if chapter is not None and (state := _snapshot(db, (forest, world, chapter + 1))):
        return state
    sql = "SELECT state FROM states WHERE forest = ? AND world = ?"
    return next((state for (state,) in db.execute(sql, (forest, world)).fetchall()), None)


def _matching(**columns: object) -> tuple[str, list[object]]:
    """A condition on the columns whose values are given."""
    given = {column: value for column, value in columns.items() if value is not None}
    return " AND ".join(f"{column} = ?" for column in given) or "1", list(given.values())


def _record(body: bytes, messages: bytes | None, raw: str) -> Record:
    record = load(Record, body)
    if messages is None:
        return record
    decision = replace(record.decision, messages=tuple(from_json(messages)), raw=raw)
    return replace(record, decision=decision)
