"""What a finished chapter takes on disk, and how an upgrade's time grows with the database.

    python -m benchmarks.storage

In the chapters, six Patrons whisper their own words, bet and answer every day. All twenty
creatures think on a mock that picks at random and varies its lines, and every prompt is kept.
"""

import asyncio
import json
import random
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.load.planting import PITCHES, Stock, grow, planting
from bot.games import GAMES
from engine.council import Council
from engine.store import open_store
from tests.faults.frozen import FOREST, thaw
from tests.mock_models import MockModels

CHAPTERS, DAYS = 3, 12
USUAL = 10  # forests, each with the frozen database's three games
_HISTORY = ("chapters", "snapshots", "log", "records", "chronicle")
_DICE = random.Random(0)


def varied(body: dict) -> str:
    fields = body["response_format"]["json_schema"]["schema"]["properties"]
    lines = [line for line in PITCHES if len(line) <= 100 and not any(map(str.isdigit, line))]
    return json.dumps({name: _DICE.choice(it.get("enum", lines)) for name, it in fields.items()})


def used_bytes(path: Path) -> int:
    """Freed pages are left out, since the next chapter fills them."""
    with closing(sqlite3.connect(path)) as db:
        sql = "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, "
        return db.execute(sql + "pragma_freelist_count, pragma_page_size").fetchone()[0]


async def chapters(path: Path) -> None:
    async with (
        MockModels(reply=varied) as models,
        Council(models.council()) as council,
        planting(path, council) as runtime,
    ):
        empty = used_bytes(path)
        await grow(runtime, Stock(day=1, past_chapters=CHAPTERS, past_days=DAYS))
        in_rows = used_bytes(path)
        for place in await runtime.store.unpacked():
            await runtime.store.pack(place)
    in_rows, packed = ((it - empty) / CHAPTERS / 1000 for it in (in_rows, used_bytes(path)))
    print(f"A {DAYS}-day chapter: {packed:.0f} kB packed (to beat: 250), {in_rows:.0f} kB in rows")


def _copy(db: sqlite3.Connection, table: str, where: str, **changes: str) -> None:
    columns = [
        name
        for _, name, _, not_null, *_ in db.execute(f"PRAGMA table_info({table})")
        if name != "id" or not_null or name in changes  # a row id is given afresh
    ]
    values = ", ".join(changes.get(name, name) for name in columns)
    db.execute(f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} FROM {table} {where}")


def enlarged(folder: Path, forests: int, history: int) -> Path:
    """The released format, with its games repeated as earlier ones, in many forests."""
    with closing(sqlite3.connect(path := thaw(folder))) as db, db:
        for past in range(1, history):
            earlier = {"chapter": f"chapter - {10 * past}", "key": "NULL"}
            for table in _HISTORY:
                ids = {"id": f"id - {1000 * past}"} if table == "chronicle" else {}
                _copy(db, table, "WHERE chapter > 0", **earlier, **ids)
        for new in range(1, forests):
            _copy(db, "forests", f"WHERE id = '{FOREST}'", id=str(new), observatory_key="NULL")
            for table in ("members", "states", *_HISTORY):
                _copy(db, table, f"WHERE forest = '{FOREST}'", forest=str(new))
    return path


async def upgrades(folder: Path) -> None:
    usual = None
    for name, size in (
        ("The usual size", (USUAL, 1)),
        ("Ten times the forests", (10 * USUAL, 1)),
        ("Ten times the history", (USUAL, 10)),
    ):
        megabytes = (path := enlarged(folder / name, *size)).stat().st_size / 1e6
        began = time.perf_counter()
        async with open_store(path, GAMES.worlds):
            seconds = time.perf_counter() - began
        usual = usual or (megabytes, seconds)
        growth = f"{megabytes / usual[0]:.1f} times the bytes, {seconds / usual[1]:.1f} the time"
        print(f"{name}: {megabytes:.0f} MB upgraded in {seconds:.1f} s; {growth}")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        await chapters(Path(folder, "wood.db"))
        await upgrades(Path(folder))


if __name__ == "__main__":
    asyncio.run(main())
