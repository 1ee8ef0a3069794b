"""The lobby, a dusk that keeps an hour, last calls, and the post that is kept up to date."""

import asyncio
from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from engine.core.world import Refusal
from engine.store import Lobby, Pace
from tests.engine.runtime.rig import until
from tests.engine.runtime.toy import Drop, Join, Ready

HOUR = 3600
LONDON = ZoneInfo("Europe/London")


def it_is(rig, *when):
    rig.time.epoch = datetime(*when, tzinfo=LONDON).timestamp() - rig.time.seconds


async def dusk_is_at(rig):
    return f"{datetime.fromtimestamp((await rig.status()).deadline, LONDON):%d %H:%M}"


async def at_eight(rig, hour=time(20)):
    await rig.runtime.configure("f", dusk_at=hour, time_zone="Europe/London")
    await rig.begin()


async def test_a_lobby_waits_for_begin_though_all_in_it_are_ready(rig):
    await rig.begin(lobby=Lobby("p1"))
    await rig.runtime.submit("f", Ready("p1"))
    rig.time.advance(1000)
    await rig.runtime.submit("f", Join(await rig.store.enrol("f", "bob")))
    status = await rig.status()
    assert (status.moment.day, status.deadline, status.roll.seated) == (1, None, ("p1", "p2"))
    await rig.runtime.begin("f")
    assert (await rig.status()).seconds_left == Pace.LIVE.seconds
    with pytest.raises(Refusal, match="begun already"):
        await rig.runtime.begin("f")


async def test_an_empty_lobby_cannot_be_begun_but_an_admin_can_bring_its_dusk(rig):
    await rig.begin(users=(), lobby=Lobby("p1"))
    with pytest.raises(Refusal, match="Join"):
        await rig.runtime.begin("f")
    await rig.dusk()
    assert (await rig.status()).moment.day == 2


async def test_a_lobby_closes_once_nothing_has_happened_in_it_for_an_hour(rig):
    await rig.begin(lobby=Lobby("p1"))
    rig.time.advance(HOUR - 1)
    await rig.runtime.submit("f", Drop("p1", 1))
    assert (await rig.status()).seconds_left == HOUR
    rig.time.advance(HOUR)
    await rig.reaches(moment=None, latest=("well", 1, 1))


@pytest.mark.parametrize("users", [("ann",), ()])
async def test_at_its_time_a_lobby_pings_and_begins_if_anyone_came_even_across_downtime(rig, users):
    await rig.begin(users=users, lobby=Lobby("p1", "77", rig.time.wall() + 5 * HOUR))
    await rig.stop()
    rig.time.advance(4 * HOUR)
    await rig.boot()
    await rig.reaches(seconds_left=HOUR)
    rig.time.advance(HOUR)
    await until(lambda: "appointed" in rig.post.read("#f"))
    assert rig.post.letters[-1].event.role == "77"
    status = await rig.status()
    assert (status.moment.day, bool(status.deadline)) == (1, bool(users))


async def test_an_early_bird_cannot_end_the_first_day_before_those_who_are_pinged_come(rig):
    await rig.begin(lobby=Lobby("p1", "77", rig.time.wall() + HOUR))
    await rig.runtime.submit("f", Ready("p1"))
    rig.time.advance(HOUR)
    await until(lambda: "appointed" in rig.post.read("#f"))
    assert (await rig.status()).seconds_left == Pace.LIVE.seconds


async def test_a_start_that_was_missed_by_hours_wakes_nobody_and_waits_for_begin(rig):
    await rig.begin(lobby=Lobby("p1", "77", rig.time.wall() + HOUR))
    await rig.stop()
    rig.time.advance(9 * HOUR)
    await rig.boot()

    async def waits():
        rig.time.advance(1)
        return not (await rig.status()).roll.lobby.begins_at

    await until(waits)
    assert "appointed" not in rig.post.read("#f")


async def test_a_daily_dusk_keeps_its_hour_whoever_is_ready_and_when_the_clocks_change(rig):
    it_is(rig, 2027, 3, 26, 12, 0)
    await at_eight(rig)
    for day, (dusk, hours) in enumerate([("26 20:00", 8), ("27 20:00", 24), ("28 20:00", 23)], 1):
        await rig.reaches(moment=("well", 1, day))
        await rig.runtime.submit("f", Ready("p1"))
        assert (await dusk_is_at(rig), (await rig.status()).seconds_left) == (dusk, hours * HOUR)
        rig.time.advance(hours * HOUR)


@pytest.mark.parametrize(("month", "day"), [(3, 27), (10, 30)])
async def test_an_hour_that_the_clocks_skip_or_repeat_has_one_dusk(rig, month, day):
    it_is(rig, 2027, month, day, 12, 0)
    await at_eight(rig, time(1, 30))
    dates = [(await dusk_is_at(rig))[:2]]
    rig.time.advance((await rig.status()).seconds_left)
    await rig.reaches(moment=("well", 1, 2))
    assert [*dates, (await dusk_is_at(rig))[:2]] == [str(day + 1), "29" if month == 3 else "01"]


@pytest.mark.parametrize(
    ("down_from", "down_for", "dusk"),
    [(1, 2, "10 20:00"), (22.5, 1, "10 20:35"), (1, 23, "11 20:00")],
)
async def test_after_downtime_a_daily_dusk_is_on_time_or_soon_or_else_tomorrow(
    rig, down_from, down_for, dusk
):
    it_is(rig, 2027, 1, 9, 21, 0)
    await at_eight(rig)
    rig.time.advance(down_from * HOUR)
    await rig.stop()
    rig.time.advance(down_for * HOUR)
    await rig.boot()

    async def kept():
        status = await rig.status()
        return status.deadline == rig.time.wall() + status.seconds_left

    await until(kept)
    assert await dusk_is_at(rig) == dusk


async def test_choosing_one_way_to_time_a_day_gives_up_the_others(rig):
    for change, seconds in (
        ({"day_length": 45}, 45),
        ({"dusk_at": time(0), "time_zone": "UTC"}, 24 * HOUR),
        ({"pace": Pace.LIVE}, 180),
    ):
        assert (await rig.runtime.configure("f", **change)).seconds == seconds
    for change in ({"day_length": 5}, {"day_length": 60, "pace": Pace.SLOW}):
        with pytest.raises(Refusal):
            await rig.runtime.configure("f", **change)
    with pytest.raises(Refusal, match="time_zone"):
        await rig.runtime.configure("g", dusk_at=time(20))


async def test_once_nobody_has_anything_left_to_do_dusk_comes_soon(rig):
    await rig.begin(users=("ann", "bob"))
    await rig.runtime.submit("f", Drop("p1", 1000))
    assert (await rig.status()).seconds_left == 180
    await rig.runtime.submit("f", Drop("p2", 1000))
    rig.time.advance(15)
    await rig.runtime.submit("f", Ready("p2"))
    assert (await rig.status()).seconds_left == 30
    rig.time.advance(30)
    await rig.reaches(moment=("well", 1, 2))


async def test_on_a_slow_day_whoever_is_awaited_and_willing_gets_one_last_call(rig):
    await rig.begin(users=("ann", "bob", "cy"), pace=Pace.SLOW)
    await rig.runtime.submit("f", Ready("p2"))
    await rig.store.want_last_calls("cy", wanted=False)
    rig.time.advance(11 * HOUR + 1)
    await until(lambda: "last call" in rig.post.read("ann"))
    await rig.boot()
    rig.time.advance(60)
    await asyncio.sleep(0.05)
    await rig.runtime.settle("f")
    assert [rig.post.read(it).count("last call") for it in ("ann", "bob", "cy")] == [1, 0, 0]


async def test_a_days_post_is_revised_as_people_finish_even_after_a_restart(rig):
    async def revised(count):
        rig.time.advance(2)
        return len(rig.revised.letters) >= count

    rig.post.names_messages = True
    await rig.begin(users=("ann", "bob"))
    await rig.boot()
    rig.revised.letters.clear()
    await rig.runtime.submit("f", Ready("p1"))
    await until(lambda: revised(1))
    letter = rig.revised.letters[-1]
    assert (letter.message, letter.roll.awaited) == (rig.post.letters[0].id, ("p2",))
