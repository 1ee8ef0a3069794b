"""Stored values are found by name, so a rename in the code is a change of format.

Here a step need only speak of the name. tests/faults/test_format_1.py sees that it does the work.
"""

import ast
import inspect
import re
import sqlite3
from contextlib import closing
from dataclasses import field, make_dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest
from pydantic_core import from_json

from bot.games import GAMES
from engine.store import open_store
from engine.store.migrations import STEPS
from engine.wood import Rulebook
from tests.engine.store.stored_names import current, released
from tests.faults.frozen import thaw

# Format 2 keeps only these of the wood's messages, and no old value at these places of its state.
KEPT = {"ChapterOpened", "Seated", "Unseated", "Digest", "Finale", "LastWord"}
MADE_ANEW = ("wood/state.rules", "wood/state.patrons.*.deals", "wood/state.patrons.*.positions")


def unmigrated(old, new, source):
    """The names that are gone, or newly needed, and that no string in the source speaks of."""
    nodes = list(ast.walk(ast.parse(source)))
    prose = {node.value for node in nodes if isinstance(node, ast.Expr)}
    strings = (it.value for it in nodes if isinstance(it, ast.Constant) and it not in prose)
    spoken = {str(it).rpartition(".")[2].replace(" ", "·") for it in strings}
    spoken |= {node.arg for node in nodes if isinstance(node, ast.keyword)}
    return sorted(
        f"{place}: {name}"
        for place in old.keys() & new.keys()
        for name in {*old[place], *(it for it, needed in new[place].items() if needed)} - spoken
        if (name in old[place]) != (name in new[place])
    )


def source_of(step):
    """A step is one module, or one package."""
    path = Path(inspect.getfile(step))
    files = sorted(path.parent.glob("*.py")) if path.stem == "__init__" else [path]
    return "\n".join(it.read_text() for it in files)


def test_no_released_name_changes_without_a_migration():
    number, old = released()
    replaced = [*MADE_ANEW, *(f"wood/{name}" for name in old["wood"] - {"state", *KEPT})]
    old["wood"] &= {"state", *KEPT}
    old = {
        place: names
        for place, names in old.items()
        if not any(re.match(rf"{re.escape(it)}\b", place) for it in replaced)
    }
    source = "\n".join(map(source_of, STEPS[number:]))
    assert not unmigrated(old, current(), source), "Add these to engine/store/migrations/."


async def test_what_is_excused_above_is_gone_from_an_upgraded_file(tmp_path):
    async with open_store(path := thaw(tmp_path), GAMES.worlds) as store:
        state = await store.state("1001", "wood")
    assert state.rules == Rulebook() and not any(it.deals for it in state.patrons.values())
    sql = """SELECT command FROM log WHERE world = 'wood'
        UNION SELECT receipt FROM log WHERE world = 'wood' AND receipt NOTNULL
        UNION SELECT event FROM chronicle WHERE world = 'wood'
        UNION SELECT event FROM outbox WHERE world = 'wood'"""
    with closing(sqlite3.connect(path)) as db:
        stored = {from_json(message)["type"] for (message,) in db.execute(sql)}
    assert stored - KEPT == {"Earlier", "Proclamation", "Announcement"}


def pond(message="Cast", inner="Bait", fields=(("worm", int),)):
    cast = make_dataclass(message, [("baits", list[make_dataclass(inner, fields)])])
    return current([SimpleNamespace(name="pond", new=dict, messages=[cast])])


@pytest.mark.parametrize(
    ("changed", "step"),
    [
        (pond(message="Throw"), "pond.rename('Cast', 'Throw')"),
        (
            pond(fields=[("grub", int, field(default=0))]),
            "for it in baits: it['grub'] = it.pop('worm')",
        ),
        (pond(fields=[("worm", int), ("fly", int)]), "for it in baits: it['fly'] = 0"),
    ],
)
def test_a_change_is_caught_until_a_step_speaks_of_it(changed, step):
    assert len(unmigrated(pond(), changed, "'worm'  # Cast, fly")) == 1
    assert not unmigrated(pond(), changed, step)


def test_what_old_data_never_shows_needs_no_step():
    fields = [("worm", int), ("fly", int, field(default=0))]
    assert not unmigrated(pond(), pond(inner="Lure", fields=fields), "")
