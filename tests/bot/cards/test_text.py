import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards import text
from bot.cards.names import Names
from bot.cards.text import bare, plain
from engine.core.cast import CAST
from tests.bot.games.reading import HOSTILE, seen, tags

MARKUP = st.text("*_~|`<>[]()#&;:@!-+=.1a /\\\n")


def assert_inert(typed):
    shown = bare(typed).replace("@", "@\u200b")
    assert seen(plain(typed)) == shown
    assert set(tags(plain(typed))) <= {"p"}
    assert tags(f"**“{plain(typed)}”** said") == ["p", "strong"]
    assert not re.search(r"@\w|(?<!\\)(<|://|\|)", plain(typed))


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_name_reads_as_it_was_typed(name):
    assert_inert(name)


@given(MARKUP | st.text())
def test_any_text_stays_text(typed):
    assert_inert(typed)


@given(st.text(), st.integers(2, 40))
def test_a_limit_is_kept(typed, limit):
    assert len(bare(typed, limit)) <= limit


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Ada\u202e", "Ada"),
        (" two\n\tlines ", "two lines"),
        ("nul\x00\x1b[31m", "nul[31m"),
        ("👩\u200d🌾 Zoë", "👩\u200d🌾 Zoë"),
        ("שלום", "שלום\u200e"),
        ("Z" + "\u0336" * 30, "Z" + "\u0336" * 3),
    ],
)
def test_only_what_can_be_seen_is_kept(typed, shown):
    assert bare(typed) == shown


def test_everyone_has_a_name():
    names = Names({"p1": "\u3164\u200b", "p2": "x" * 40})
    assert names.bare("p1") == "A nameless Patron #1"
    assert names["p2"] == "x" * 31 + "…"
    assert names["p3"] == "A forgotten Patron"
    assert names.bare("house:careful-2") == "Careful 2 (house)"
    assert names["house:careful-2"] == "🏠\xa0Careful 2"
    assert Names({"p1": "🏠 Careful"}).bare("p1").endswith("#1")


def test_numbers_read_as_people_write_them():
    assert [text.pebbles(n) for n in (1, 1200, -5)] == ["1 pebble", "1,200 pebbles", "−5 pebbles"]
    assert [text.signed(n) for n in (0, 1200, -5)] == ["0", "+1,200", "−5"]
    assert [text.ordinal(n) for n in (1, 2, 3, 11, 22)] == ["1st", "2nd", "3rd", "11th", "22nd"]


def test_no_two_creatures_share_an_emoji():
    assert len({text.creature_emoji(creature) for creature in CAST}) == len(CAST)


@pytest.mark.parametrize(
    ("mind", "authored", "label"),
    [
        ("qwen", False, "qwen"),
        ("qwen", True, "stock line; qwen chose"),
        ("instinct", True, "instinct"),
    ],
)
def test_a_stock_line_never_passes_for_a_models(mind, authored, label):
    line = text.speech("oona", "Twice.", mind, authored=authored)
    assert seen(line) == f"🦉\N{NO-BREAK SPACE}Oona: “Twice.” ({label})"
