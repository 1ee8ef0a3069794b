import json
import subprocess
import sys
from enum import Enum

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict, Field, RootModel, field_validator, model_validator

from engine.core.record import Outcome
from engine.council import read_reply
from tests.engine.council.replies import BUY, LABELLED, MORE, VARIATIONS, A, Move, hostile


@pytest.mark.parametrize("case", LABELLED + VARIATIONS, ids=lambda case: case["kind"])
def test_a_reply_is_read_as_labelled(case):
    reading = read_reply(case["text"], Move, case["finish_reason"])
    assert (reading.value and reading.value.model_dump(exclude_none=True)) == case["expect"]
    assert (reading.outcome is Outcome.DROPPED) == (case["expect"] is None)


class StrictMove(Move):
    model_config = ConfigDict(strict=True, extra="forbid")


class PatternMove(Move):
    action: str = Field(pattern="^(buy|sell|hold)$")


class ZeroMove(BaseModel):
    action: Enum("Action", {word: word for word in ("buy", "sell", "hold")})
    good: str = ""
    qty: int = 0
    price: int = 0
    say: str = ""

    @model_validator(mode="after")
    def is_whole(self):
        assert self.action.value == "hold" or all((self.good, self.qty, self.price))
        return self


@pytest.mark.parametrize("model", [Move, StrictMove, PatternMove, ZeroMove])
def test_the_reading_is_the_same_however_the_reply_model_is_written(model):
    misread = []
    for case in LABELLED + MORE:
        value = read_reply(case["text"], model, case["finish_reason"]).value
        read = value and value.model_dump(mode="json", exclude_defaults=True)
        if read != case["expect"] and (read or not case.get("doubtful")):
            misread.append((case["text"], read))
    assert misread == []


def test_only_a_reply_that_needed_nothing_is_clean():
    assert read_reply(f"\n{A}\n", Move).outcome is Outcome.CLEAN
    for text in (f"`{A}`", A.replace("3", '"3"'), A.replace("buy", "Buy"), A[:-1] + ', "qty": 3}'):
        assert read_reply(text, Move).outcome is Outcome.REPAIRED


@pytest.mark.parametrize("wrap", [str, json.dumps, "```\n{}".format, '{{"move": {}}}'.format])
def test_a_reply_cut_anywhere_is_read_truly_or_not_at_all(wrap):
    whole = {"action": "sell", "good": "acorns", "qty": 150, "price": 1234, "say": "Take it, do."}
    text = wrap(json.dumps(whole))
    values = [read_reply(text[:end], Move, "length").value for end in range(len(text) + 1)]
    assert set(map(repr, values)) == {
        "None",
        repr(Move(**whole)),
        repr(Move(**whole | {"say": None})),
    }


class Mood(Enum):
    CALM = "calm"
    VERY_CROSS = "very_cross"


class Parcel(BaseModel):
    weight: float
    count: int = 1


class Order(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    mood: Mood
    parcels: list[Parcel]
    to_whom: str = Field(alias="toWhom")
    rush: bool = False


def test_any_model_is_read_with_its_nesting_enums_and_aliases():
    text = (
        "{MOOD: Very Cross, parcels: [{Weight: '2.5', count: 02},], towhom: Oona, rush: True, x: 1}"
    )
    parcels = [Parcel(weight=2.5, count=2)]
    expected = Order(mood=Mood.VERY_CROSS, parcels=parcels, toWhom="Oona", rush=True)
    assert read_reply(text, Order).value == expected
    assert read_reply("[1, '2',]", RootModel[list[int]]).value.root == [1, 2]


@pytest.mark.parametrize(
    ("text", "model"),
    [
        ('{"weight": 2, "count": 1', Parcel),
        ('{"weight": 2, "cou', Parcel),
        ('{"mood": "calm", "toWhom": "Oona", "parcels": [{"weight": 1, "count": 2},', Order),
    ],
)
def test_neither_a_default_nor_half_a_list_stands_in_for_what_was_cut(text, model):
    assert read_reply(text, model, "length").value is None


def test_a_validator_that_crashes_drops_the_reply():
    class Touchy(BaseModel):
        qty: int

        @field_validator("qty")
        @classmethod
        def divides(cls, qty):
            return 1 // qty

    assert read_reply('{"qty": 0}', Touchy).outcome is Outcome.DROPPED


def test_no_content_and_endless_content_are_dropped():
    assert read_reply(None, Move, "length").value is None
    assert read_reply(f"<think>{'a' * 200_000}</think>{A}", Move).value is None


PIECES = [*"{}[]\"':,\\\n 1.e-#", "qty", '"say"', "<think>", "</think>", "<|end|>", "/*", "Ġ", "“"]
PIECES += ["\ud800", "\\ud800", "<0xFF>", "null", "assistantfinal", '{\\"', "```", A, A[:-1]]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25), st.booleans())
def test_no_text_makes_it_raise(pieces, cut):
    for model in (Move, Order):
        reading = read_reply("".join(pieces), model, "length" if cut else "stop")
        assert (reading.value is None) == (reading.outcome is Outcome.DROPPED)


@given(st.text().map("So {}".format), st.booleans(), st.sampled_from(["{}", "Well:\n{}\nDone."]))
def test_whatever_a_string_holds_it_stays_text(say, escape, frame):
    text = frame.format(json.dumps(BUY | {"say": say}, ensure_ascii=escape))
    assert read_reply(text, Move).value == Move(**BUY, say=say)


def test_hostile_replies_are_dropped():
    assert [label for label, text in hostile(20_000) if read_reply(text, Move).value] == []


@pytest.mark.slow
def test_reading_and_the_instinct_council_never_import_the_client():
    script = """
import asyncio, sys
from engine.council import Council, load_council
async def main():
    async with Council(load_council("instinct")): pass
asyncio.run(main())
sys.exit("openai" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
