import asyncio

import pytest

from engine.core.question import Question
from engine.runtime import RightOfWay, carry_on, right_of_way, single_file
from engine.runtime.right_of_way import in_background, stand_aside
from engine.runtime.thoughts import Thoughts
from prompts import Briefing
from tests.engine.runtime.rig import YesMinds, until
from tests.engine.runtime.toy import Drop, Offer


@pytest.fixture
def patient(monkeypatch):
    """Takes the machine's speed out of it: nothing lapses."""
    for name in ("_PATIENCE", "_LEASE"):
        monkeypatch.setattr(right_of_way, name, 600)


async def step(give_way, done, name):
    await give_way()
    done.append(name)


async def test_background_work_waits_for_a_command_and_then_goes_in_order(patient):
    way, done = RightOfWay(), []
    with way.claim():
        steps = asyncio.gather(*(step(way.give_way, done, n) for n in range(5)))
        await asyncio.sleep(0.05)
        done.append("command")
    await steps
    assert done == ["command", 0, 1, 2, 3, 4]


@pytest.mark.parametrize("limit", ["_PATIENCE", "_LEASE"])
async def test_no_command_holds_it_up_for_ever(patient, monkeypatch, limit):
    monkeypatch.setattr(right_of_way, limit, 0.01)
    way, done = RightOfWay(), []
    with way.claim():
        await asyncio.wait_for(step(way.give_way, done, "dusk"), 20)
    assert done == ["dusk"]


async def test_a_command_that_stands_aside_can_wait_for_background_work(patient):
    way, done = RightOfWay(), []
    with way.claim():
        stand_aside()
        await asyncio.wait_for(step(way.give_way, done, "letter"), 20)
    assert done == ["letter"]


async def test_work_in_the_background_that_wakes_during_a_command_waits_for_it(patient):
    way, done, reply = RightOfWay(), [], asyncio.Event()

    async def call():
        await step(reply.wait, done, "reply")
        return 7

    calling = asyncio.ensure_future(in_background(call(), way.give_way))
    await asyncio.sleep(0.01)
    with way.claim():
        reply.set()
        await asyncio.sleep(0.05)
        done.append("command")
    assert (await calling, done) == (7, ["command", "reply"])


@pytest.mark.parametrize("seconds", [0.001, 600], ids=["giving way", "still asleep"])
async def test_work_in_the_background_handles_its_own_timeout(patient, seconds):
    async def call():
        try:
            async with asyncio.timeout(0.05):
                await asyncio.sleep(seconds)
        except TimeoutError:
            return "instinct"

    way = RightOfWay()
    with way.claim():
        assert await in_background(call(), way.give_way) == "instinct"


async def test_a_backlog_of_one_kind_of_work_crowds_out_no_other(patient):
    way, done = RightOfWay(), []
    thinking, letters = single_file(way.give_way), single_file(way.give_way)
    backlog = [step(thinking, done, "thought") for _ in range(20)]
    await asyncio.gather(*backlog, step(letters, done, "letter"))
    assert done.index("letter") == 1


async def test_a_dusk_does_not_wait_behind_a_backlog_of_thinking():
    minds, question = YesMinds(), Question("oona", "day", Briefing())
    thoughts = Thoughts(minds)
    thoughts.think_ahead([question], 600, give_way=asyncio.Event().wait)
    await asyncio.sleep(0)
    [decision] = await asyncio.wait_for(thoughts.gather([question], 600, carry_on), 20)
    assert (decision.answer.mind, len(minds.calls)) == ("yes-model", 1)


async def test_dusk_and_thinking_give_way_and_a_move_does_not(rig, patient):
    way = RightOfWay()
    rig.handed = {"give_way": way.give_way}
    await rig.boot()
    with way.claim() as slow:
        await rig.begin()
        await rig.runtime.submit("f", Drop("p1", 1))
        await rig.runtime.advance("f")
        await asyncio.sleep(0.1)
        assert not (rig.minds.calls or slow.is_set() or (await rig.status()).moment.day > 1)
    await until(lambda: rig.minds.calls)
    await rig.reaches(moment=("well", 1, 2))


async def test_a_move_that_must_wait_for_a_creature_says_so_at_once(rig):
    await rig.begin()
    rig.minds.stalled = {"offer"}
    with RightOfWay().claim() as slow:
        offering = asyncio.create_task(rig.runtime.submit("f", Offer("p1")))
        await until(slow.is_set)
    assert not offering.done()
    rig.minds.stalled = set()
    await offering
