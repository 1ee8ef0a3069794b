from dataclasses import replace
from functools import cache

import pytest

from engine.core.errors import SetupError
from engine.core.record import Outcome
from engine.council import CouncilFile
from engine.studies.minds import goals, specialisation
from engine.studies.minds.notebook import Notebook
from tests.engine.studies.minds.rig import ENTRY, EVERYONE, Puppet, findings


@cache
def pairs():
    return goals.design(EVERYONE, 0, pairs=10)


def games():
    return specialisation.design(EVERYONE, 0, forests=2, chapters=2, days=3)


@pytest.mark.parametrize("design", [pairs, games])
async def test_a_stopped_study_asks_only_what_it_lacks(design, tmp_path):
    path = tmp_path / "replies.jsonl"
    whole = await findings(design(), Puppet(), notebook=Notebook(path))
    path.write_bytes(path.read_bytes()[:-40])  # the last line is torn
    second, third = Puppet(seed=1), Puppet(seed=2)
    resumed = await findings(design(), second, notebook=Notebook(path))
    again = await findings(design(), third, notebook=Notebook(path))
    assert (len(second.asked), len(third.asked)) == (1, 0)
    assert resumed.models["puppet"].resumed == whole.models["puppet"].calls - 1
    assert again.rows == resumed.rows


async def test_one_models_replies_never_pass_for_anothers(tmp_path):
    path, mind = tmp_path / "replies.jsonl", Puppet()
    await findings(pairs(), Puppet(), notebook=Notebook(path))
    other = CouncilFile(models={"puppet": ENTRY | {"model": "other"}}, seats=EVERYONE.seats)
    await findings(pairs(), mind, file=other, notebook=Notebook(path))
    assert len(mind.asked) == 20


async def test_a_model_that_is_down_stops_the_study_and_is_asked_again_next_time(tmp_path):
    class Down(Puppet):
        async def decide(self, question, **_):
            decision = await super().decide(question)
            return replace(decision, answer=question.instinct(), outcome=Outcome.ERROR)

    path = tmp_path / "replies.jsonl"
    with pytest.raises(SetupError, match="none of its 20 calls"):
        await findings(pairs(), Down(), notebook=Notebook(path))
    assert not Notebook(path).kept
