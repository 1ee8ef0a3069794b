"""Format 2, in which the wood became a game of bluff."""

import sqlite3

from engine.store.migrations.format_2 import events, house, proclaiming, settling, states
from engine.store.migrations.rewriting import Stored

# Every line is kept whole, receipt and all, where no rule will meet it.
_SHELVE_THE_LOG = """UPDATE log SET receipt = NULL, command = CAST(json_object(
    'type', 'Earlier',
    'fields', json_object(
        'patron', coalesce(
            json_extract(CAST(command AS TEXT), '$.fields.patron'),
            json_extract(CAST(command AS TEXT), '$.fields.move.fields.patron')),
        'command', json(CAST(command AS TEXT)),
        'receipt', json(CAST(receipt AS TEXT)))) AS BLOB)
    WHERE world = 'wood'
    AND json_valid(CAST(command AS TEXT)) AND json_valid(coalesce(CAST(receipt AS TEXT), 'null'))"""
_TABLES = """CREATE TABLE pinned (
    forest TEXT NOT NULL REFERENCES forests ON DELETE CASCADE,
    world TEXT NOT NULL,
    chapter INTEGER NOT NULL,
    read_on INTEGER NOT NULL,
    told INTEGER NOT NULL,  -- its id in the chronicle
    address TEXT NOT NULL,
    message TEXT NOT NULL,
    PRIMARY KEY (forest, world, chapter, read_on)
) WITHOUT ROWID;

CREATE TABLE packs (
    forest TEXT NOT NULL REFERENCES forests ON DELETE CASCADE,
    world TEXT NOT NULL,
    chapter INTEGER NOT NULL,
    oldest_prompt REAL,
    data BLOB NOT NULL,
    PRIMARY KEY (forest, world, chapter)
);
CREATE INDEX packs_by_age ON packs (oldest_prompt) WHERE oldest_prompt IS NOT NULL"""


def step(db: sqlite3.Connection) -> None:
    db.execute("ALTER TABLE members ADD COLUMN dm_channel TEXT")
    db.execute("ALTER TABLE members ADD COLUMN last_calls INTEGER NOT NULL DEFAULT 1")
    for statement in _TABLES.split(";"):
        db.execute(statement)
    db.execute("ALTER TABLE outbox DROP COLUMN held_until")
    Stored(db).rename("Notice", "Announcement")
    db.execute(_SHELVE_THE_LOG)
    # A click's key stands for its move, and the same click now makes a new one.
    db.execute("UPDATE log SET key = NULL WHERE world = 'wood' AND key LIKE 'Moment(%'")
    wood = Stored(db, "wood")

    playing = set()
    for cell in wood.cells("state"):
        state = cell.value
        states.reword(state)
        news = settling.settle(state)
        states.reshape(state)
        if cell.table == "states":
            cell.value = house.renamed(state)
            proclaiming.proclaim(db, cell.row["forest"], state, news)
            if state["on"]:
                playing.add((cell.row["forest"], state["chapter"]))

    for cell in wood.cells("event"):
        if retell := events.RETOLD.get(cell.value["type"]):
            told = retell(cell.value["fields"])
            live = (cell.row["forest"], cell.row["chapter"]) in playing
            cell.value = house.renamed(told) if live else told
