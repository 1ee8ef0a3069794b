import json
from dataclasses import replace

import pytest

from engine.core.question import INSTINCT, Answer, Menu, Option, Question
from engine.core.record import Decision, Outcome, Record, trace_line, unseal
from prompts.wood import Ruling

WORK = Menu("work", (Option("dig", utility=1), Option("forage", utility=2)))
BET = Menu("bet", (Option("50 on a rise"),), sealed_days=2)
DECISION = Decision(
    creature="oona",
    kind="day",
    facts=(("goal", "grow rich"),),
    menus=(WORK, BET),
    private=False,
    answer=Answer({"work": "dig", "bet": "50 on a rise"}, "a model", "Hm."),
    outcome=Outcome.CLEAN,
    asked="a model",
    messages=({"role": "user", "content": "honey will rise"},),
    raw='{"bet": "50 on a rise"}',
)
RECORD = Record("wood", 1, 4, DECISION, {"work": "did it", "bet": "staked on a rise"})


@pytest.mark.parametrize(
    ("today", "shown", "sealed"),
    [
        (4, [], (("work", 4), ("bet", 6))),
        (5, ["work"], (("bet", 6),)),
        (6, ["work"], (("bet", 6),)),
        (7, ["work", "bet"], ()),
        (None, ["work", "bet"], ()),
    ],
)
def test_each_menu_opens_after_its_own_dusk(today, shown, sealed):
    why = unseal(RECORD, today)
    assert ([step.menu.name for step in why.steps], why.sealed) == (shown, sealed)
    assert ("rise" in repr(why)) is ("bet" in shown)


def test_the_prompt_and_the_raw_reply_wait_for_the_end_of_the_game():
    during, after = unseal(RECORD, 99), unseal(RECORD, None)
    assert (during.messages, during.raw) == ((), "")
    assert (after.messages, after.raw) == (DECISION.messages, DECISION.raw)


def test_so_does_all_of_a_private_record():
    private = replace(RECORD, decision=replace(DECISION, private=True))
    assert unseal(private, 99) is None
    assert unseal(private, None) == unseal(RECORD, None)


def test_a_trace_line_is_json_that_says_who_chose_and_what_came_of_it():
    line = json.loads(json.dumps(trace_line(RECORD)))
    assert (line["model"], line["outcome"], line["results"]) == ("a model", "clean", RECORD.results)


def test_instinct_answers_every_menu_but_a_model_is_shown_only_real_choices():
    question = Question("oona", "day", Ruling("Sedge", "Well?"), (WORK, BET))
    assert question.instinct() == Answer({"work": "forage", "bet": "50 on a rise"}, INSTINCT)
    assert question.open_menus == (WORK,)
