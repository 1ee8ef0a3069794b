import asyncio

import pytest

from engine.core.world import Refusal
from engine.store import Pace, Pause
from tests.engine.runtime.rig import until
from tests.engine.runtime.toy import HOUSE, Drop, Ready


@pytest.mark.parametrize(("pace", "seconds"), [("live", 180), ("casual", 900), ("slow", 43_200)])
async def test_a_day_ends_at_its_deadline(rig, pace, seconds):
    await rig.begin(pace=Pace(pace))
    rig.time.advance(seconds - 1)
    assert (await rig.status()).deadline == rig.time.wall() + 1
    await rig.runtime.submit("f", Drop("p1", 1), meant_for=("well", 1, 1))
    rig.time.advance(1)
    await rig.reaches(moment=("well", 1, 2), seconds_left=seconds)


async def test_a_day_ends_early_only_when_all_are_ready(rig):
    await rig.begin(users=("ann", "bob"))
    for patron, day in (("p1", 1), ("p2", 2)):
        await rig.runtime.submit("f", Ready(patron))
        await rig.runtime.settle("f")
        assert (await rig.state()).day == day


async def test_time_while_the_bot_was_down_is_given_back(rig):
    await rig.begin()
    rig.time.advance(30)
    await rig.stop()
    rig.time.advance(5000)
    await rig.boot()
    assert (await rig.status()).seconds_left == 150
    rig.time.advance(150)
    await rig.reaches(moment=("well", 1, 2))


async def test_the_heartbeat_keeps_the_time_for_a_crash(rig):
    await rig.begin()
    rig.time.advance(30)

    async def stored():
        return await rig.store.uptime() == 30

    await until(stored)


@pytest.mark.parametrize("jump", [-7200, 7200])
async def test_a_jump_of_the_wall_clock_neither_ends_nor_stretches_a_day(rig, jump):
    await rig.begin()
    rig.time.epoch += jump
    rig.time.advance(1)
    status = await rig.status()
    assert (status.seconds_left, status.deadline) == (179, rig.time.wall() + 179)


async def test_a_pause_keeps_the_time_that_was_left_across_a_restart(rig):
    await rig.begin()
    rig.time.advance(30)
    await rig.runtime.pause("f", "p1")
    rig.time.advance(500)
    await rig.boot()
    status = await rig.status()
    assert (status.pause, status.deadline, status.seconds_left) == (Pause.ADMIN, None, 150)
    await rig.runtime.resume("f", "p1")
    assert (await rig.status()).deadline == rig.time.wall() + 150


async def test_a_restart_in_mid_dusk_finishes_it_with_no_second_last_call(rig):
    rig.minds.stalled = {"day"}
    rig.world.house = [Drop(HOUSE, 1)]
    await rig.begin()
    await rig.runtime.advance("f")
    await rig.reaches(dusk=True)
    await rig.stop()
    rig.minds.stalled = set()
    await rig.boot()
    await rig.reaches(moment=("well", 1, 2))
    state = await rig.state()
    assert (state.diary.count("last call"), state.pebbles) == (1, 3)


async def test_a_pause_at_dusk_lets_it_finish_and_holds_the_next_day(rig):
    rig.minds.stalled = {"day"}
    await rig.begin()
    await rig.runtime.advance("f")
    await rig.reaches(dusk=True)
    await rig.runtime.pause("f")
    rig.minds.stalled = set()
    await rig.reaches(moment=("well", 1, 2), pause=Pause.ADMIN, seconds_left=180)


async def test_a_dusk_overtaken_by_a_new_game_leaves_it_alone(rig):
    rig.tools.run = lambda errand: until(lambda: False)
    await rig.boot(errands=0.3)
    await rig.begin()
    await rig.runtime.advance("f")
    await rig.reaches(dusk=True)
    await rig.runtime.end("f")
    await rig.begin()
    assert (await rig.status()).moment == ("well", 2, 1)


@pytest.mark.parametrize("trouble", ["failing", "hanging"])
async def test_one_patrons_late_omen_adds_nothing_to_the_day(rig, trouble):
    await rig.begin(users=("ann", "bob"))
    if trouble == "failing":
        rig.post.faults["bob"] = OSError("503")
    else:
        rig.post.stalled = {"bob"}
    await rig.runtime.advance("f")
    await rig.reaches(moment=("well", 1, 2), waiting=1)
    await until(lambda: sum(it.destination == "bob" for it in rig.post.tries) == 2)
    rig.time.advance(170)
    await asyncio.sleep(0.05)  # the scheduler's last look
    rig.post.stalled, rig.post.faults = set(), {}
    rig.time.advance(2)
    await rig.runtime.settle("f")
    assert (rig.post.read("bob")[-1], (await rig.status()).seconds_left) == ("omen 2", 8)


async def test_a_day_gets_back_the_time_for_which_its_channel_failed(rig):
    await rig.begin()
    rig.post.faults["#f"] = OSError("503")
    await rig.runtime.advance("f")
    await rig.reaches(moment=("well", 1, 2), waiting=2)
    rig.post.faults.clear()
    rig.time.advance(40)
    await rig.reaches(waiting=0, seconds_left=180)


async def test_a_day_waits_for_a_post_that_has_not_come_at_all_but_not_for_ever(rig):
    await rig.begin()
    rig.post.stalled = {"#f"}
    await rig.runtime.advance("f")
    await rig.reaches(moment=("well", 1, 2))
    for at, left in ((172, 180), (345, 15)):
        rig.time.advance(at - rig.time.seconds)
        await rig.reaches(seconds_left=left)
    rig.time.advance(15)
    await rig.reaches(moment=("well", 1, 3))


async def test_an_omen_that_queued_tells_of_the_longer_day(rig):
    room, queued = asyncio.Event(), []

    async def line_up():
        if not room.is_set():
            queued.append(None)
        await room.wait()

    room.set()
    rig.handed = {"line_up": line_up}
    await rig.boot()
    await rig.begin()
    room.clear()
    await rig.runtime.advance("f")
    await rig.reaches(moment=("well", 1, 2))
    readers = await rig.runtime.store.queues("f")
    await until(lambda: len(queued) == len(readers))  # each is timed from when it joins the line
    rig.time.advance(40)
    room.set()
    await rig.runtime.settle("f")
    [omen] = [it for it in rig.post.letters if it.destination == "ann" and it.moment.day == 2]
    assert omen.deadline == (await rig.status()).deadline == rig.time.wall() + 180


async def test_a_forest_that_fails_pauses_alone_unharmed_and_can_resume(rig):
    rig.world.cursed_seed = 1
    await rig.begin("f")
    await rig.begin("g")
    rig.time.advance(180)
    await rig.reaches("f", pause=Pause.FAULT, waiting=0)
    await rig.reaches("g", moment=("well", 1, 2))
    assert (await rig.state()).diary == ["last call"]
    assert rig.post.read("#f") == ["opened", "paused"]
    with pytest.raises(Refusal, match="after a fault"):
        await rig.runtime.submit("f", Drop("p1", 1))
    rig.world.cursed_seed = None
    await rig.runtime.resume("f")
    await rig.reaches("f", moment=("well", 1, 2))


async def test_a_day_that_began_paused_is_thought_about_once_it_resumes(rig):
    rig.minds.stalled = {"day"}
    await rig.begin()
    await rig.runtime.advance("f")
    await until(lambda: any(call.urgent for call in rig.minds.calls))
    await rig.runtime.pause("f")
    rig.minds.stalled = set()
    await rig.reaches(moment=("well", 1, 2))
    asked = len(rig.minds.asked("day"))
    await rig.runtime.resume("f")
    rig.time.advance(5)
    await until(lambda: len(rig.minds.asked("day")) == asked + 2)


async def test_an_idle_forest_leaves_memory_and_returns_in_time_to_think(rig):
    await rig.begin(pace=Pace.SLOW)
    await until(lambda: len(rig.minds.calls) == 2)

    async def gone():
        rig.time.advance(20)
        return (await rig.runtime.vitals()).in_memory == 0

    await until(gone)
    rig.time.advance((await rig.status()).seconds_left - 60)
    await until(lambda: len(rig.minds.calls) == 4)
    assert (await rig.state()).purses["p1"] == 1000


async def test_a_slow_table_spends_no_thought_until_one_patron_is_left(rig):
    await rig.begin(users=("ann", "bob"), pace=Pace.SLOW)
    await asyncio.sleep(0.2)  # for what was thought while Ann sat alone
    await rig.dusk()
    asked = len(rig.minds.asked("day"))
    await rig.runtime.submit("f", Drop("p1", 1))
    await asyncio.sleep(0.2)
    assert len(rig.minds.asked("day")) == asked

    await rig.runtime.submit("f", Ready("p1"))
    await until(lambda: len(rig.minds.asked("day")) == asked + 2)
