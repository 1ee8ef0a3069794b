"""Fills a database with forests in mid-chapter: a few are played, and the rest are cuttings."""

import random
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractAsyncContextManager, closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from bot.games import GAMES
from bot.games.wood import WOOD
from bot.running import open_runtime
from engine.core.words import Words
from engine.core.world import Move, Refusal
from engine.council import Council, load_council
from engine.runtime import Limits, Runtime
from engine.store import Pace, new_key
from engine.store.codec import dump, load
from engine.store.rows import ForestRow
from engine.studies.score.hearings import held_out
from engine.wood.chapter.messages import Join
from engine.wood.rumours.messages import Stake, Whisper
from engine.wood.trade.goods import GOODS, MAKES, Direction
from engine.wood.trade.messages import Trade
from tests.loopback import Guild, Loopback, User

PATRONS = 6
PITCHES = [line for lines in held_out().values() for line in lines]
_COPIED = ("states", "chapters", "snapshots", "log", "records", "chronicle")


@dataclass(frozen=True)
class Stock:
    """How far a played forest has come."""

    day: int
    past_chapters: int = 0
    past_days: int = WOOD.rules.fewest_days  # in each of them


@dataclass(frozen=True)
class Server:
    guild: Guild
    patrons: list[User]
    stock: Stock
    pace: Pace
    seconds_left: float

    @classmethod
    def new(
        cls, discord: Loopback, stock: Stock, pace: Pace = Pace.SLOW, left: float = 0
    ) -> "Server":
        guild = discord.guild()
        patrons = [guild.member(f"Patron {n + 1}", admin=not n) for n in range(PATRONS)]
        return cls(guild, patrons, stock, pace, left or pace.seconds)


def planting(database: Path, council: Council) -> AbstractAsyncContextManager[Runtime]:
    async def discard(_letter: object) -> None: ...

    return open_runtime(GAMES, database, council, discard, seed=1, limits=Limits(moves=10**6))


async def plant(database: Path, servers: Sequence[Server]) -> None:
    stocks = {server.stock for server in servers}
    async with Council(load_council("instinct")) as council, planting(database, council) as runtime:
        for stock in sorted(stocks, key=str):
            await grow(runtime, stock)
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("PRAGMA foreign_keys = ON")
        for server in servers:
            _take_cutting(db, server)
        db.executemany("DELETE FROM forests WHERE id = ?", [(str(it),) for it in stocks])


async def grow(runtime: Runtime, stock: Stock) -> None:
    forest, dice = str(stock), random.Random(str(stock))
    patrons = [await runtime.store.enrol(forest, f"user {n}") for n in range(PATRONS)]
    for days, dusks in [(stock.past_days, None)] * stock.past_chapters + [(12, stock.day - 1)]:
        await runtime.start(forest, WOOD.name, channel="none", pace=Pace.SLOW, days=days)
        for patron in patrons:
            await runtime.submit(forest, Join(patron))
        while (moment := (await runtime.status(forest)).moment) and moment.day - 1 != dusks:
            for patron in patrons:
                for move in _moves(patron, dice):
                    with suppress(Refusal):
                        await runtime.submit(forest, move)
            await runtime.advance(forest)
            await runtime.settle(forest)
    await runtime.settle(forest)


def _moves(patron: str, dice: random.Random) -> Iterator[Move]:
    claim = dice.choice(GOODS), dice.choice(list(Direction))
    yield Trade(patron, *claim, 50)
    yield Whisper(patron, dice.choice(list(MAKES)), *claim, Words(patron, dice.choice(PITCHES)))
    yield from (Stake(patron, good, backs=dice.random() < 0.5) for good in dice.sample(GOODS, 2))


def _take_cutting(db: sqlite3.Connection, server: Server) -> None:
    forest, stock = str(server.guild.id), str(server.stock)
    (uptime,) = db.execute("SELECT value FROM notes WHERE name = 'uptime'").fetchone()
    (body,) = db.execute("SELECT body FROM forests WHERE id = ?", (stock,)).fetchone()
    row, key = load(ForestRow, body), new_key()
    clock = replace(row.clock, seconds=server.pace.seconds, deadline=uptime + server.seconds_left)
    if server.pace is Pace.LIVE:  # it grew at the slow pace, whose last call a live day lacks
        clock = replace(clock, warning=0, roll=replace(clock.roll, seconds=clock.seconds))
    channel = str(server.guild.general.id)
    settings = replace(row.settings, channel=channel, pace=server.pace, observatory_key=key)
    body = dump(replace(row, id=forest, clock=clock, settings=settings))
    db.execute(
        "INSERT INTO forests (id, body, patrons, deadline, observatory_key) VALUES (?, ?, ?, ?, ?)",
        (forest, body, PATRONS, clock.deadline, key),
    )
    db.executemany(
        "INSERT INTO members (forest, user, patron, name, dm_channel) VALUES (?, ?, ?, ?, ?)",
        [  # by mid-chapter, each has had a DM
            (forest, str(it.id), f"p{n}", it.name, str(it.dm.id))
            for n, it in enumerate(server.patrons, 1)
        ],
    )
    for table in _COPIED:
        columns = ", ".join(
            name
            for _, name, _, not_null, *_ in db.execute(f"PRAGMA table_info({table})")
            if name != "forest" and (name != "id" or not_null)  # a row id is given afresh
        )
        db.execute(
            f"INSERT INTO {table} (forest, {columns}) "
            f"SELECT ?, {columns} FROM {table} WHERE forest = ? ORDER BY rowid",
            (forest, stock),
        )
