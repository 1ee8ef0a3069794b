from dataclasses import replace

from engine.runtime import read_whys, replay
from engine.store import back_up, open_reader
from tests.engine.runtime.toy import Drop, Join, Offer, Said, Toy


async def test_why_opens_a_record_only_as_its_seals_lapse(rig):
    await rig.begin()
    await rig.runtime.submit("f", Offer("p1"))
    await rig.dusk()
    [why] = await rig.runtime.why("f", "oona")
    assert ([step.menu.name for step in why.steps], why.sealed) == (["dig"], (("hoard", 2),))
    assert (why.messages, why.raw) == ((), "")
    await rig.dusk()
    assert [(why.day, why.sealed) for why in await rig.runtime.why("f", "oona", 1)] == [(1, ())]
    assert [why.day for why in await rig.runtime.why("f", "oona")] == [2]
    await rig.dusk()
    await rig.begin()
    whys = await read_whys(rig.store, "f", "well", 1, day=1, creature="oona")
    assert [(why.kind, why.raw) for why in whys] == [("offer", "yes!"), ("day", "yes!")]


async def test_the_chronicle_gains_only_a_forests_own_public_events(rig):
    await rig.begin()
    last = (await rig.store.chronicle("f"))[-1].id
    await rig.begin("g")
    await rig.runtime.submit("f", Drop("p1", 1))
    await rig.runtime.submit("f", Join("p1"))
    await rig.dusk()
    news = await rig.store.chronicle("f", after=last)
    assert [(told.id, told.moment.day) for told in news] == [(2, 1), (3, 1)]


async def test_a_reader_works_beside_the_running_bot(rig):
    await rig.begin(days=1)
    await rig.dusk()
    async with open_reader(rig.path, [Toy()]) as reader:
        await rig.begin(days=2)
        assert (await reader.forest("f")).clock.left(await reader.uptime()) == 180
        assert [(await reader.state("f", "well", n)).days for n in (1, 2, None)] == [1, 2, 2]
        told = await reader.chronicle("f", world="well", chapter=2)
        assert [it.event.text for it in told] == ["opened"]
        assert [(await replay(reader, "f", "well", n)).fault for n in (1, 2)] == ["", ""]


async def test_replay_names_where_changed_rules_part_from_the_log(rig):
    class Stingy(Toy):
        def _move(self, state, move):
            return super()._move(state, replace(move, pebbles=cost) if type(move) is Drop else move)

    class Forgetful(Toy):
        def _close(self, state):
            state.on = False
            return [Said("everyone", "finale")]

    async def fault(world):
        async with open_reader(rig.path, [world]) as reader:
            return (await replay(reader, "f", "well", 1)).fault

    await rig.begin()
    await rig.runtime.submit("f", Drop("p1", 1))
    await rig.runtime.end("f")
    cost = 2
    assert await fault(Stingy()) == "Command 3 (Drop, day 1) gives another receipt."
    cost = 2000
    assert await fault(Stingy()) == "Command 3 (Drop, day 1) is now refused."
    assert await fault(Forgetful()) == "The state differs in: feelings."
    assert "has no" in await fault(Toy("another"))


async def test_a_backup_of_a_live_game_restores_and_plays_on(rig, tmp_path):
    await rig.begin(days=1)
    await rig.runtime.submit("f", Drop("p1", 1))
    await back_up(rig.path, tmp_path / "backups" / "copy.db")
    await rig.runtime.submit("f", Drop("p1", 500))
    await rig.stop()
    (tmp_path / "backups" / "copy.db").replace(rig.path)
    await rig.boot()
    await rig.dusk()
    assert ((await rig.state()).pebbles, rig.post.read("#f")[-1]) == (1, "finale")
