"""The steps from each format to the next. Old shapes are known here, and nowhere else.

A database of format N has had the first N steps. Never edit a released one. A step sees plain JSON
and imports none of the game's classes, so it holds however those change. From format 2 on, it
must also be taken inside each of the `packs`.
"""

import sqlite3

from engine.store.migrations import format_1, format_2

APPLICATION_ID = 0x574F4F44  # "WOOD"
STEPS = [format_1.step, format_2.step]


def migrate(db: sqlite3.Connection, found: int) -> None:
    """Take a database of the format `found` through every later step, or through none."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for step in STEPS[found:]:
            step(db)
        db.execute(f"PRAGMA user_version = {len(STEPS)}")
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
