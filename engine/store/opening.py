"""Opening, upgrading and copying a database."""

import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock, Timeout

from engine.core.errors import SetupError
from engine.core.world import World
from engine.store import schema
from engine.store.codec import Codec
from engine.store.database import IN_MEMORY, Database, explain
from engine.store.reader import Reader
from engine.store.store import Store

_OWNER_ONLY = 0o600  # the file holds every live secret


@asynccontextmanager
async def open_store(path: Path | None, worlds: Iterable[World[Any]]) -> AsyncIterator[Store]:
    """The one writer of the file at `path`, which is made or upgraded. None keeps it in memory."""
    async with AsyncExitStack() as stack:
        uri = stack.enter_context(_claim(path)) if path else IN_MEMORY
        database = await stack.enter_async_context(_connect(uri, str(path or "in memory")))
        await database.run(lambda db: _prepare(db, database.name))
        yield Store(database, Codec(worlds))


@asynccontextmanager
async def open_reader(path: Path, worlds: Iterable[World[Any]] = ()) -> AsyncIterator[Reader]:
    """A read-only view, which is safe beside a running bot."""
    async with _connect(_read_only(path), str(path)) as database:
        if await database.run(lambda db: _format(db, database.name)) < len(schema.MIGRATIONS):
            raise SetupError(
                f"The database {path} is empty or from an older version. "
                "Run `wood serve` once to bring it up to date."
            )
        yield Reader(database, Codec(worlds))


async def back_up(path: Path, target: Path) -> None:
    """Copy a database, live or not, to a new file, which appears only once it is checked whole."""
    async with _connect(_read_only(path), str(path)) as database:
        await database.run(lambda db: _format(db, database.name))
        await database.run(lambda db: _copy(db, path, target))


@asynccontextmanager
async def _connect(uri: str, name: str) -> AsyncIterator[Database]:
    database = Database(uri, name)
    try:
        await database
    except sqlite3.Error as error:
        raise explain(error, name) or error from None
    try:
        yield database
    finally:
        await database.close()


@contextmanager
def _claim(path: Path) -> Iterator[str]:
    """Hold the file against other bots. The system frees the lock however the process ends."""
    path = path.resolve()
    lock = FileLock(f"{path}.lock", timeout=0, thread_local=False)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
        if not path.exists():
            path.touch(_OWNER_ONLY)
    except Timeout:
        raise SetupError(
            f"Another process is already running on {path}. "
            "Stop it, or give this one its own WOOD_DATA_DIR."
        ) from None
    except OSError as error:
        lock.release()
        raise SetupError(
            f"The data folder {path.parent} cannot be written ({error.strerror}). "
            "Mend that, or set WOOD_DATA_DIR to a folder that can."
        ) from None
    try:
        yield path.as_uri()
    finally:
        lock.release()


def _read_only(path: Path) -> str:
    if not path.is_file():
        raise SetupError(f"There is no database at {path}. Check WOOD_DATA_DIR.")
    return f"{path.resolve().as_uri()}?mode=ro"


def _format(db: sqlite3.Connection, name: str) -> int:
    """The file's format, or 0 if it is empty. One that is not ours to read is refused."""
    if not db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        return 0
    if db.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
        raise SetupError(f"The database {name} is another program's. Choose another WOOD_DATA_DIR.")
    found: int = db.execute("PRAGMA user_version").fetchone()[0]
    if found > len(schema.MIGRATIONS):
        raise SetupError(
            f"The database {name} is from a newer version (format {found}; this one reads up to "
            f"{len(schema.MIGRATIONS)}). Upgrade the game, or restore an older backup."
        )
    return found


def _prepare(db: sqlite3.Connection, name: str) -> None:
    found = _format(db, name)
    db.executescript(
        """PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL;  -- what was acknowledged outlasts a power cut
        PRAGMA foreign_keys = ON;
        PRAGMA secure_delete = ON;  -- what is forgotten is overwritten"""
    )
    for number, script in enumerate(schema.MIGRATIONS[found:], start=found + 1):
        db.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number};"
            f"PRAGMA application_id = {schema.APPLICATION_ID}; COMMIT;"
        )
    # A file that is locked or read-only should say so now, and not at somebody's first move.
    db.execute("INSERT OR IGNORE INTO notes VALUES ('uptime', 0.0)")


def _copy(db: sqlite3.Connection, path: Path, target: Path) -> None:
    if target.exists():
        raise SetupError(f"{target} already exists. A backup overwrites nothing: name a new file.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
            partial = Path(folder, target.name)
            partial.touch(_OWNER_ONLY)
            with closing(sqlite3.connect(partial)) as copy:
                db.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # one file, readable anywhere
                if copy.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                    raise SetupError(f"The database {path} is damaged. Restore an earlier backup.")
            partial.rename(target)
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"{target} cannot be written ({cause}). Choose another place.") from None
