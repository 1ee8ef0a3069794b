import json
import re
from dataclasses import replace
from random import Random

import pytest

from deploy.tune import Recipe
from deploy.tune.gathering import gather
from deploy.tune.pitches import written
from deploy.tune.speech import lines_for, stock
from engine.council import Council, load_council
from engine.council.lines import fit_line
from engine.studies.score.hearings import held_out
from engine.studies.score.situations import MIX, draw
from engine.wood.rumours.hearing import SOFT_SPOTS
from engine.wood.rumours.pitches import APPEALS
from engine.wood.trade.lore import TALES
from tests.mock_models import LINE, MockModels, menus


async def gathered(file, total, **options):
    async with Council(file) as teacher:
        return await gather(teacher, Recipe("", "", total, 0, 1, 1, 1, **options), lambda _: None)


@pytest.fixture(scope="module")
def questions():
    return [it.question for it in draw(MIX, 100, 0, held_out=False, a_game=60)]


async def test_instinct_teaches_every_sort_of_question_with_legal_replies():
    examples = await gathered(load_council("instinct"), 100)
    assert {example.sort for example in examples} == set(MIX)
    for example in examples:
        if example.sort in ("hearing", "jury"):
            continue
        offered = menus({"messages": example.messages})
        for reply in map(json.loads, example.replies):
            assert list(reply) == [*offered, "say"]
            assert all(reply[menu] in keys for menu, keys in offered.items())


async def test_named_councillors_and_the_narrator_are_taught_every_question_and_nobody_else():
    examples = await gathered(load_council("instinct"), 200, pitches=20, councillors="oona,murk")
    theirs = [it for it in examples if it.sort not in ("headline", "ruling")]
    taught = {re.search(r"You are (\w+)", it.messages[0]["content"])[1] for it in theirs}
    assert taught == {"Oona", "Murk"}
    assert {it.sort for it in examples} == set(MIX) - {"commoner"}


def plain(pitch):
    return tuple(re.findall(r"\w+", pitch.lower())) or pitch


async def test_pitches_are_taught_by_their_labels_and_only_a_soft_spot_gets_a_warm_line():
    labels = {plain(it.words): (it.appeal, it.force) for it in written()}
    labels |= {plain(words): (appeal, "fair") for words, appeal in APPEALS.items()}
    examples, warmed = await gathered(load_council("instinct"), 300, pitches=100), set()
    assert len(examples) > 290
    for example in examples:
        system, user = (message["content"] for message in example.messages)
        who, [text] = re.search(r"You are (\w+)", system)[1].lower(), example.replies
        reply = json.loads(text if text.endswith("}") else text + '"}')
        assert (reply["appeal"], reply["force"]) == labels[
            plain(json.loads(user.partition(": ")[2]))
        ]
        warm = reply.get("say") in stock()[who]["won"] + stock()[who]["acquits"]
        assert warm == (reply["appeal"] == SOFT_SPOTS[who] and reply["force"] != "weak")
        warmed |= {who} if warm else set()
    assert warmed == set(SOFT_SPOTS)


@pytest.mark.parametrize("lines", ["pitches", "defences"])
def test_no_line_that_models_are_scored_on_is_taught(lines):
    taught = {plain(it.words) for it in written()} | set(map(plain, APPEALS))
    assert taught.isdisjoint(plain(it) for stock in held_out(lines).values() for it in stock)


async def test_a_model_teaches_its_own_lines_to_the_prompts_that_it_was_sent():
    async with MockModels() as server:
        examples = await gathered(server.council(), 30)
    sent = [seen.body["messages"] for seen in server.requests]
    assert examples
    assert all(example.messages in sent for example in examples)
    assert {json.loads(reply)["say"] for it in examples for reply in it.replies} == {LINE}


async def test_a_teacher_that_babbles_teaches_nothing():
    async with MockModels(mode="garbage") as server:
        assert await gathered(server.council(), 10) == []


async def test_legal_but_foolish_decisions_are_left_out():
    asked = {
        it.question.prompt().user: it.question for it in draw(MIX, 20, 0, held_out=False, a_game=60)
    }

    def worst(body):
        offered = asked[body["messages"][-1]["content"]].open_menus
        choice = {menu.name: min(menu.options, key=lambda it: it.utility).key for menu in offered}
        return json.dumps(choice | {"say": LINE})

    async with MockModels(reply=worst) as server:
        examples = await gathered(server.council(), 20)
    assert len(server.requests) == 20
    assert "day" not in {example.sort for example in examples}


def test_every_stocked_line_passes_the_filter(questions):
    by_kind = {question.kind: question for question in questions}
    by_kind["headline"] = replace(by_kind["headline"], hush=frozenset())
    kinds = dict.fromkeys(("accept", "counter", "refuse"), "offer")
    kinds |= dict.fromkeys(("roam", "accuse", "vouch", "gently", "harshly"), "vote")
    kinds |= dict.fromkeys(("won", "unmoved", "acquits", "convicts"), "hearing")
    kinds |= dict.fromkeys(("evidence", "fear", "crowd", "greed", "flattery", "none"), "hearing")
    for speaker, occasions in stock().items():
        for occasion, lines in occasions.items():
            question = by_kind.get(speaker) or by_kind[kinds.get(occasion, "day")]
            prompt = question.prompt()
            for line in (it.format(job="dig", good="honey", name="Juniper") for it in lines):
                assert fit_line(line, question, prompt) == line


def test_every_tale_has_a_headline():
    titles = {title for tales in TALES.values() for title, _, _ in tales}
    assert stock()["headline"].keys() == titles | {"rise", "fall"}


def test_a_duck_and_a_goose_who_stand_alike_speak_alike(questions):
    meeting = next(question for question in questions if question.kind == "meeting")
    said = [
        lines_for(
            replace(
                meeting, briefing=replace(meeting.briefing, fellow=fellow, guilty=bool(fellow))
            ),
            {"claim": claim, "stand": "accuse Osier"},
            3,
            Random(1),
        )
        for fellow, claim in (("", "all"), ("Burr", "away"))
    ]
    assert said[0] == said[1] != []
    assert all("Osier" in line for line in said[0])
