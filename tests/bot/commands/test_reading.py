import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.commands import fields, reading
from engine.core.world import Refusal

FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


@pytest.mark.parametrize(
    ("typed", "pebbles"),
    [
        *((it, 1000) for it in ("1000", "1,000", "1 000", "1\u202f000", "1'000", "1k", " 1 K ")),
        *((it, 1500) for it in ("1.5K", "1,5k", "1,500".translate(FULL_WIDTH))),
        *((it, 250) for it in ("250 pebbles", "250P", "+250", "250.0", ".25k", "\u200b250", "٢٥٠")),
        *((it, 400) for it in ("half", "HALF ", "50%", "50 %", "½", "1/2", "a half")),
        ("all", 800),
        ("12.5%", 100),
    ],
)
def test_an_amount_is_read_however_it_is_typed(typed, pebbles):
    assert reading.amount(typed, most=800) == pebbles


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.000", "could mean 1 or 1000"),
        ("1,500k", "could mean 1.5 or 1500"),
        ("-5", "below zero"),
        ("−100a", "below zero"),
        ("0", "above 0"),
        ("0%", "above 0%"),
        ("150%", "at most 100%"),
        ("100a", "Try 100"),
        ("1e3", "Try 100"),
        ("1,00,0", "Try 100"),
        ("2²", "Try 100"),
        ("2½", "Try 100"),
        ("2.5", "whole"),
        ("9" * 90, "too large"),
        ("hlaf", "Did you mean half"),
    ],
)
def test_an_unclear_amount_is_refused_with_the_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        reading.amount(typed, most=800)


def test_a_share_of_nothing_is_refused():
    with pytest.raises(Refusal, match="no more here"):
        reading.amount("all", most=0)


@pytest.mark.parametrize(
    ("typed", "tenths"),
    [("1", 10), ("1.5%", 15), ("1,5", 15), (".5", 5), ("2 per cent a day", 20), ("0", 0)],
)
def test_a_rate_is_read_in_tenths(typed, tenths):
    assert reading.rate(typed) == tenths


@pytest.mark.parametrize(("typed", "cause"), [("1.25", "tenths"), ("-1%", "below"), ("x", "7.5%")])
def test_an_unclear_rate_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        reading.rate(typed)


@pytest.mark.parametrize("typed", ["Oona", " OONA ", "Oona the owl", "the owl", "🦉 Oona", "oon"])
def test_a_creature_answers_to_any_of_its_names(typed):
    assert fields.read_creature(typed) == "oona"


def test_a_near_miss_is_suggested_and_never_assumed():
    with pytest.raises(Refusal, match="Did you mean Vesper"):
        fields.read_creature("vespr")


def test_a_name_that_fits_two_is_refused():
    with pytest.raises(Refusal, match="could be Ann or Anya"):
        reading.one_of("a. n", {1: ["Ann", "a. nn"], 2: ["Anya", "a. nya"]}, "a Patron")


@given(st.text("0123456789.,%k -+_'²½٣ehalf", max_size=12) | st.text(max_size=reading.LONGEST))
def test_any_text_gives_a_sane_number_or_a_refusal(typed):
    for read in (reading.whole, lambda text: reading.amount(text, 800)):
        with contextlib.suppress(Refusal):
            assert 1 <= read(typed) <= 1_000_000
    with contextlib.suppress(Refusal):
        assert 0 <= reading.rate(typed) <= 1_000_000
