import asyncio

import pytest

from engine.core.world import Dusk, Leave, Refusal
from engine.runtime import replay
from tests.engine.runtime.rig import until
from tests.engine.runtime.toy import HOUSE, Drop, Offer, Ready, Said


async def test_a_chapter_is_played_told_and_replayed(rig):
    await rig.begin(days=2)
    assert await rig.runtime.submit("f", Drop("p1", 10), "k") == Said("p1", "990 left")
    for _ in range(2):
        await rig.runtime.submit("f", Ready("p1"))
        await rig.runtime.settle("f")
    assert rig.post.read("#f") == ["opened", "digest 1", "digest 2", "finale"]
    assert rig.post.read("ann") == ["welcome", "omen 2"]
    assert (await rig.status()).moment is None
    assert rig.minds.woken == 1
    result = await replay(rig.store, "f", "well", 1)
    assert (result.commands, result.fault) == (9, "")


async def test_a_key_applies_once_however_often_and_late_it_comes(rig):
    await rig.begin()
    clicks = [rig.runtime.submit("f", Drop("p1", 10), "k", ("well", 1, 1)) for _ in range(3)]
    receipts = await asyncio.gather(*clicks)
    await rig.dusk()
    await rig.boot()
    receipts.append(await rig.runtime.submit("f", Drop("p1", 10), "k", ("well", 1, 1)))
    assert receipts == [Said("p1", "990 left")] * 4
    assert (await rig.state()).pebbles == 10


async def test_of_two_spends_of_the_whole_purse_one_succeeds(rig):
    await rig.begin()
    spends = [rig.runtime.submit("f", Drop("p1", 1000), key) for key in "ab"]
    results = await asyncio.gather(*spends, return_exceptions=True)
    assert [type(result) for result in results] == [Said, Refusal]


@pytest.mark.parametrize(
    ("meant_for", "reason"),
    [(("well", 1, 1), "day 1, and it is now day 2"), (("pond", 1, 2), "now over")],
)
async def test_a_stale_move_explains_itself(rig, meant_for, reason):
    await rig.begin()
    await rig.dusk()
    with pytest.raises(Refusal, match=reason):
        await rig.runtime.submit("f", Drop("p1", 1), meant_for=meant_for)


async def test_only_leaving_is_allowed_while_paused_or_at_dusk(rig):
    rig.minds.stalled = {"day"}
    await rig.begin(users=("ann", "bob", "cat"))
    await rig.runtime.pause("f")
    with pytest.raises(Refusal, match="paused"):
        await rig.runtime.submit("f", Drop("p3", 1))
    await rig.runtime.submit("f", Leave("p1"))
    await rig.runtime.resume("f")
    await rig.runtime.advance("f")
    await rig.reaches(dusk=True)
    with pytest.raises(Refusal, match="Dusk is falling on day 1"):
        await rig.runtime.submit("f", Drop("p3", 1))
    await rig.runtime.submit("f", Leave("p2"))
    rig.minds.stalled = set()
    await rig.runtime.settle("f")
    assert set((await rig.state()).purses) == {HOUSE, "p3"}


async def test_a_front_cannot_give_the_runtimes_own_commands(rig):
    await rig.begin()
    with pytest.raises(TypeError, match="runtime's to give"):
        await rig.runtime.submit("f", Dusk())


async def test_an_offer_is_urgent_holds_up_nobody_and_leaves_one_record(rig):
    await rig.begin()
    rig.minds.stalled = {"offer"}
    twice = asyncio.gather(*(rig.runtime.submit("f", Offer("p1"), "k") for _ in range(2)))
    await until(lambda: rig.minds.asked("offer"))
    await rig.runtime.submit("f", Drop("p1", 1))
    rig.minds.stalled = set()
    assert await twice == [Said("p1", "yes")] * 2
    assert [(call.urgent, call.deadline) for call in rig.minds.asked("offer")] == [(True, 9)]
    [record] = await rig.store.records("f", "well", 1, kind="offer")
    assert record.results == {"deal": "shook on it"}
    assert not (await replay(rig.store, "f", "well", 1)).fault


async def test_an_offer_that_dusk_overtakes_is_refused(rig):
    await rig.begin()
    rig.minds.stalled = {"offer"}
    offer = asyncio.create_task(rig.runtime.submit("f", Offer("p1")))
    await until(lambda: rig.minds.asked("offer"))
    await rig.dusk()
    rig.minds.stalled = set()
    with pytest.raises(Refusal, match="now day 2"):
        await offer


async def test_a_patron_who_floods_is_told_when_to_try_again(rig):
    await rig.boot(moves=3)
    await rig.begin(users=("ann", "bob"))
    rig.time.advance(4)
    for _ in range(2):
        await rig.runtime.submit("f", Drop("p1", 1))
    with pytest.raises(Refusal, match=r"3 moves in 10 seconds.* 6 s"):
        await rig.runtime.submit("f", Drop("p1", 1))
    await rig.runtime.submit("f", Drop("p2", 1))
    rig.time.advance(6)
    assert await rig.runtime.submit("f", Drop("p1", 1)) == Said("p1", "997 left")


async def test_a_caller_cancelled_in_mid_commit_leaves_memory_and_store_agreed(rig, monkeypatch):
    await rig.begin()
    commit = rig.store.commit

    async def commit_then_cancel(change):
        letters = await commit(change)
        move.cancel()
        await asyncio.sleep(0)
        return letters

    monkeypatch.setattr(rig.store, "commit", commit_then_cancel)
    move = asyncio.create_task(rig.runtime.submit("f", Drop("p1", 5)))
    with pytest.raises(asyncio.CancelledError):
        await move
    assert (await rig.state()).pebbles == (await rig.store.state("f", "well")).pebbles == 5
