"""Every name that a database may hold: of messages, fields, enum values and columns.

`python -m tests.engine.store.stored_names` adds the new ones to the list, and never removes one.
"""

import dataclasses
import sqlite3
import typing
from contextlib import closing
from enum import Enum
from pathlib import Path

from pydantic import BaseModel

from bot.worlds import WORLDS
from engine.core.record import Record
from engine.core.world import Answered, Dusk, End, LastCall, Leave, Open
from engine.store import ForestRow, Notice, schema

LIST = Path(__file__).with_name("stored-names.txt")
SHARED = (Open, Answered, LastCall, Dusk, End, Leave, Notice, ForestRow, Record)


def listed():
    lines = (line.partition(":") for line in LIST.read_text().splitlines())
    return {owner: names.split() for owner, _, names in lines}


def current():
    """By class or table, its names. One that old data may lack, as it has a default, ends in ?."""
    found = {}
    own = (kind for world in WORLDS for kind in (type(world.new()), *world.messages))
    for kind in (*SHARED, *own):
        _gather(kind, found)
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(";".join(schema.MIGRATIONS))
        for table, column in db.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'"
        ):
            found.setdefault(f"table {table}", []).append(f"{column}?")
    return found


def _gather(kind, found):
    for part in typing.get_args(kind):
        _gather(part, found)
    if not isinstance(kind, type) or not kind.__module__.startswith(("engine.", "prompts.")):
        return
    owner = f"{kind.__module__.split('.')[1]}.{kind.__name__}"
    if owner in found:
        return
    if issubclass(kind, Enum):
        found[owner] = [f"{str(member.value).replace(' ', '·')}?" for member in kind]
        return
    fields = _fields(kind)
    found[owner] = [name + "?" * optional for name, optional in fields.items()]
    hints = typing.get_type_hints(kind)
    for name in fields:
        if typing.get_origin(hints[name]) is typing.Literal:
            found[owner] += [f"{name}={value}?" for value in typing.get_args(hints[name])]
        _gather(hints[name], found)


def _fields(kind):
    """Whether each field has a default."""
    if issubclass(kind, BaseModel):
        return {name: not field.is_required() for name, field in kind.model_fields.items()}
    if dataclasses.is_dataclass(kind):
        return {
            it.name: (it.default, it.default_factory) != (dataclasses.MISSING,) * 2
            for it in dataclasses.fields(kind)
        }
    return {name: name in kind._field_defaults for name in kind._fields}


if __name__ == "__main__":
    known = listed() if LIST.exists() else {}
    for owner, names in current().items():
        known[owner] = [*dict.fromkeys([*known.get(owner, ()), *(it.rstrip("?") for it in names)])]
    LIST.write_text("".join(" ".join([f"{it}:", *known[it]]) + "\n" for it in sorted(known)))
