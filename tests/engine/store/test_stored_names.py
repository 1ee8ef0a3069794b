"""Stored values are found by name, so a rename in the code is a change of format."""

from tests.engine.store.stored_names import LIST, current, listed

MIGRATE = f"Old databases need a script in MIGRATIONS for this. Add one, and edit {LIST.name}."


def flat(names):
    return {(owner, name.rstrip("?")) for owner in names for name in ("", *names[owner])}


def test_no_stored_class_field_value_or_column_is_renamed_or_removed():
    assert not flat(listed()) - flat(current()), MIGRATE


def test_a_new_field_of_a_stored_class_has_a_default():
    old = listed()
    needed = {(owner, name) for owner, names in current().items() for name in names if owner in old}
    assert not {it for it in needed if not it[1].endswith("?")} - flat(old), MIGRATE


def test_every_stored_name_is_on_the_list():
    assert not flat(current()) - flat(listed()), "Run python -m tests.engine.store.stored_names"
