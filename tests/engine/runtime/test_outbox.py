from engine.runtime import ChannelLost, Undeliverable
from engine.store import Pause
from tests.engine.runtime.rig import until
from tests.engine.runtime.toy import Join


async def test_a_dawns_letter_is_addressed_for_the_new_day_and_the_house_gets_none(rig):
    await rig.begin()
    await rig.dusk()
    [letter] = [letter for letter in rig.post.letters if letter.event.audience == "p1"][1:]
    assert (letter.destination, letter.public, letter.names) == ("ann", False, {"p1": "Ann"})
    assert (letter.moment, letter.deadline) == (("well", 1, 2), rig.time.wall() + 180)
    assert len({letter.id for letter in rig.post.letters}) == len(rig.post.letters)
    assert len(letter.id) <= 25
    assert await rig.store.undelivered("f") == (0, 0)


async def test_a_failing_destination_backs_off_keeps_its_order_and_delays_no_other(rig):
    def tries():
        return [letter for letter in rig.post.tries if letter.destination == "#f"][1:]

    await rig.begin()
    rig.post.faults["#f"] = OSError("503")
    await rig.runtime.advance("f")
    await until(lambda: "omen 2" in rig.post.read("ann"))
    for count, wait in enumerate((1, 2, 4), start=1):
        rig.time.advance(wait - 0.5)
        await rig.status()
        await rig.status()
        assert len(tries()) == count
        rig.time.advance(0.5)
        await until(lambda count=count: len(tries()) > count)
    assert len({letter.id for letter in tries()}) == 1
    rig.post.faults.clear()
    rig.time.advance(8)
    await rig.runtime.settle("f")
    assert rig.post.read("#f") == ["opened", "advanced", "digest 1"]


async def test_a_letter_that_fails_for_ever_is_set_aside_in_the_end(rig):
    await rig.begin()
    await rig.runtime.end("f")
    await rig.runtime.settle("f")
    rig.post.faults["#f"] = OSError("503")
    await rig.runtime.configure("f", days=5)

    async def given_up():
        rig.time.advance(60)
        return await rig.store.undelivered("f") == (0, 1)

    await until(given_up)


async def test_closed_dms_are_set_aside_and_counted(rig):
    rig.post.faults["ann"] = Undeliverable("DMs are closed.")
    await rig.begin(users=("ann", "bob"))
    await rig.dusk()
    status = await rig.status()
    assert (status.waiting, status.set_aside, status.pause) == (0, 2, None)
    assert rig.post.read("bob") == ["welcome", "omen 2"]


async def test_a_lost_channel_pauses_the_game_and_its_posts_follow_it_to_the_new_one(rig):
    rig.post.faults["#f"] = ChannelLost()
    await rig.begin(users=())
    await rig.boot()
    await rig.runtime.settle("f")
    status = await rig.status()
    assert (status.pause, status.waiting, len(rig.post.tries)) == (Pause.CHANNEL_LOST, 2, 1)
    await rig.runtime.configure("f", channel="#new")
    await rig.runtime.resume("f")
    await rig.runtime.settle("f")
    assert rig.post.read("#new") == ["opened", "paused", "settings", "resumed"]


async def test_only_the_loss_of_its_own_channel_pauses_a_forest(rig):
    await rig.begin()
    for channel, pause in (("#chat", None), ("#f", Pause.CHANNEL_LOST)):
        await rig.runtime.channel_lost("f", channel)
        assert (await rig.status()).pause == pause


async def test_a_letter_cut_off_by_a_restart_goes_again_under_the_same_id(rig):
    await rig.begin(users=())
    rig.post.stalled = {"ann"}
    await rig.runtime.submit("f", Join(await rig.store.enrol("f", "ann")))
    await until(lambda: rig.post.tries[-1].destination == "ann")
    await rig.stop()
    rig.post.stalled = set()
    await rig.boot()
    await rig.runtime.settle("f")
    first, second = rig.post.tries[-2:]
    assert (first.id, rig.post.read("ann")) == (second.id, ["welcome"])
