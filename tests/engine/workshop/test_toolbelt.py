import asyncio
from itertools import combinations

import pytest

from engine.core.crafts import TOOLS, Skill, attempt
from engine.workshop import Workshop
from tests.engine.workshop.helpers import Stranger, errand

SKILL_SETS = [skills for size in (1, 2, 3) for skills in combinations(Skill, size)]


async def test_errands_from_many_tasks_each_get_their_own_ruling():
    errands = [
        errand(tool, level=1 + luck % 10, luck=luck) for tool in TOOLS for luck in range(0, 100, 7)
    ]
    async with Workshop() as workshop:
        reports = await asyncio.gather(*map(workshop.run, errands))
    assert reports == [attempt(e.level, e.difficulty, e.luck) for e in errands]
    assert {report.success for report in reports} == {True, False}


@pytest.mark.parametrize("elsewhere", [False, True])
async def test_a_toolbelt_holds_no_trace_of_another_skill(elsewhere):
    async with Stranger() as stranger, Workshop(stranger.url * elsewhere, deadline=60) as workshop:
        for skills in SKILL_SETS:
            listed = await workshop.toolbelt(skills).list_tools()
            assert [t.name for t in listed] == [n for n, t in TOOLS.items() if t.skill in skills]
            text = "".join(tool.model_dump_json() for tool in listed)
            for other in (tool for tool in TOOLS.values() if tool.skill not in skills):
                assert not [w for w in (other.name, other.skill, other.purpose) if w in text]


async def test_a_tool_outside_its_skills_is_as_unknown_as_one_that_does_not_exist():
    async with Stranger() as stranger, Workshop(stranger.url) as workshop:
        for skills in SKILL_SETS:
            unheard_of = await workshop.run(errand("cannon", skills=skills))
            assert (unheard_of.success, unheard_of.fault) == (False, "there is no such tool")
            for name in (name for name, tool in TOOLS.items() if tool.skill not in skills):
                assert await workshop.run(errand(name, skills=skills)) == unheard_of
    assert "tools/call" not in stranger.seen


@pytest.mark.parametrize("wrong", [{"level": 0}, {"level": 11}, {"luck": 100}, {"difficulty": -1}])
async def test_an_errand_out_of_bounds_is_a_fault(wrong):
    async with Workshop() as workshop:
        assert "beyond" in (await workshop.run(errand(**wrong))).fault


async def test_a_cancelled_errand_harms_no_other():
    async with Workshop() as workshop:
        for turns in range(12):
            doomed = asyncio.create_task(workshop.run(errand()))
            for _ in range(turns):
                await asyncio.sleep(0)
            doomed.cancel()
            assert await workshop.run(errand()) == attempt(5, 5, 30)


async def test_it_may_be_closed_by_another_task_and_leaves_none_behind():
    before = asyncio.all_tasks()
    workshop = await asyncio.create_task(Workshop().__aenter__())
    assert (await workshop.run(errand())).success
    await workshop.__aexit__(None, None, None)
    assert (await workshop.run(errand())).fault
    assert asyncio.all_tasks() == before
