import pytest

from deploy.local import ConsoleProgress, LocalCouncil
from engine.core.cast import COUNCIL
from engine.core.question import NARRATOR
from engine.council import Council, load_council
from tests.deploy.local.support import question

CPU = load_council("cpu")


def test_every_councillor_of_the_cpu_council_is_tuned_on_three_bases_from_two_labs():
    entries = [CPU.models[CPU.seat(who.id)] for who in COUNCIL]
    assert all(it.adapter for it in entries)
    assert len({it.model for it in entries}) >= 3
    assert len({it.model.split("/")[0] for it in entries}) >= 2


@pytest.mark.models
async def test_each_real_model_answers_within_its_schema():
    seats = {CPU.seat(creature): creature for creature in (NARRATOR, *(c.id for c in COUNCIL))}
    patient = {
        name: entry.model_copy(update={"timeout": 300}) for name, entry in CPU.models.items()
    }
    file = CPU.model_copy(update={"models": patient})
    async with Council(file) as council, LocalCouncil(file, council, ConsoleProgress()) as local:
        assert await local.ready() == {}
        for name, creature in seats.items():
            decision = await council.decide(question(creature))
            assert decision.answer.mind == name, decision.raw
