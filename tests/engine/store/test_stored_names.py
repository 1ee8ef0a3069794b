"""Stored values are found by name, so a rename in the code is a change of format.

Here a step need only speak of the name. tests/faults/test_frozen.py sees that it does the work.
"""

import ast
import inspect
from dataclasses import field, make_dataclass
from pathlib import Path
from types import SimpleNamespace

import pytest

from engine.store.migrations import STEPS
from tests.engine.store.stored_names import current, released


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
    source = "\n".join(map(source_of, STEPS[number:]))
    assert not unmigrated(old, current(), source), "Add these to engine/store/migrations/."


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
