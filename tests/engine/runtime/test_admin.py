import pytest

from engine.core.world import EVERYONE, Refusal
from engine.store import Announcement, AnnouncementKind, Pace, Pause, new_key
from engine.store.settings import DAY
from tests.engine.runtime.rig import until
from tests.engine.runtime.toy import Drop


async def test_admin_actions_are_announced_with_who_took_them(rig):
    await rig.begin()
    for act in (rig.runtime.pause, rig.runtime.resume, rig.runtime.advance, rig.runtime.end):
        await act("f", "p1")
        await rig.runtime.settle("f")
    notices = [
        (it.event.kind, it.event.by) for it in rig.post.letters if type(it.event) is Announcement
    ]
    assert notices == [(kind, "p1") for kind in ("paused", "resumed", "advanced", "ended")]


async def test_admin_actions_out_of_turn_are_refused(rig):
    for act in (rig.runtime.pause, rig.runtime.resume, rig.runtime.advance, rig.runtime.end):
        with pytest.raises(Refusal, match="No game is on"):
            await act("f")
    await rig.begin()
    with pytest.raises(Refusal, match="on already, at day 1"):
        await rig.runtime.start("f", "pond")
    with pytest.raises(Refusal, match="not paused"):
        await rig.runtime.resume("f")
    with pytest.raises(Refusal, match="another has begun"):
        await rig.runtime.end("f", game=("well", 7))
    with pytest.raises(Refusal, match="meant for day 7"):
        await rig.runtime.advance("f", meant_for=("well", 1, 7))


async def test_worlds_keep_their_own_states_and_hand_on_their_feelings(rig):
    await rig.begin()
    await rig.runtime.end("f")
    assert await rig.runtime.start("f", "pond", channel="#elsewhere") == ("pond", 1, 1)
    assert await rig.runtime.look("f", rig.other, rig.other.feelings) == {"oona": {"well": 1}}
    assert (await rig.state()).purses["p1"] == 1000
    await rig.runtime.end("f")
    await rig.boot()
    assert await rig.runtime.start("f", "well") == ("well", 2, 1)
    assert (await rig.state()).feelings == {"oona": {"pond": 1}}
    assert (await rig.status()).settings.channel == "#f"
    games = [(game.world, game.chapter, game.over) for game in await rig.store.chapters("f")]
    assert games == [("well", 2, False), ("pond", 1, True), ("well", 1, True)]


async def test_a_move_of_one_world_waits_while_another_is_on(rig):
    rig.other.messages = tuple(kind for kind in rig.other.messages if kind is not Drop)
    await rig.runtime.start("f", "pond")
    with pytest.raises(Refusal, match="until the pond's game is over"):
        await rig.runtime.submit("f", Drop(await rig.runtime.enrol("f", "ann"), 0))


async def test_changed_settings_are_announced_but_never_the_observatorys_key(rig):
    await rig.begin()
    old, new = (await rig.status()).settings.observatory_key, new_key()
    await rig.runtime.configure("f", "p1", pace=Pace.SLOW, table=12, observatory_key=new)
    changes = (("pace", "slow"), ("observatory_key", "renewed"))
    told = (await rig.store.chronicle("f"))[-1]
    assert told.event == Announcement(EVERYONE, AnnouncementKind.SETTINGS, "p1", changes=changes)
    assert await rig.store.glance(old) is None
    assert (await rig.store.glance(new)).forest.id == "f"
    await rig.runtime.configure("f", observatory_key=None)
    assert await rig.store.glance(new) is None


@pytest.mark.parametrize("change", [{"table": 13}, {"house": -1}])
async def test_a_setting_past_its_limit_is_refused_with_the_number(rig, change):
    with pytest.raises(Refusal, match=f"not {next(iter(change.values()))}"):
        await rig.runtime.configure("f", **change)


async def test_a_forgotten_user_leaves_no_byte_behind_and_the_books_stay_whole(rig):
    for forest in "fg":
        await rig.begin(forest, users=("zebedee", "bob"))
    await rig.store.choose_forest("zebedee", "g")
    rig.post.stalled = {"zebedee"}
    await rig.runtime.advance("f")
    await rig.reaches(moment=("well", 1, 2))
    await rig.runtime.removed("g")
    assert await rig.runtime.forget("zebedee") == 2
    on_disk = b"".join(file.read_bytes() for file in rig.path.parent.iterdir()).lower()
    assert b"bob" in on_disk
    assert b"zebedee" not in on_disk
    await rig.reaches(waiting=0)
    state = await rig.state()
    assert ("p1" in state.purses, state.pebbles + sum(state.purses.values())) == (False, 3000)
    assert await rig.store.enrol("f", "zebedee") == "p3"


async def test_a_removed_server_is_erased_after_thirty_days_unless_the_bot_returns(rig):
    for forest in "fg":
        await rig.begin(forest)
        await rig.runtime.removed(forest)
    assert await rig.store.memberships("ann") == {}
    rig.time.advance(29 * DAY)
    await rig.boot()
    await rig.runtime.returned("g")
    assert (await rig.state("f")).chapter == 1
    rig.time.advance(2 * DAY)

    async def erased():
        return await rig.store.forest("f") is None

    await until(erased)
    assert await rig.store.memberships("ann", removed=True) == {"g": "p1"}
    assert (await rig.status("g")).pause == Pause.REMOVED
    assert await rig.runtime.start("f", "well") == ("well", 1, 1)


async def test_old_prompts_are_pruned_and_their_records_stay(rig):
    async def raws():
        return [record.decision.raw for record in await rig.store.records("f", "well", 1)]

    async def pruned():
        rig.time.advance(3600)
        return await raws() == ["", "", "yes!", "yes!"]

    await rig.boot(keep_prompts_days=3000)
    await rig.begin(days=2)
    await rig.dusk()
    rig.time.epoch += 3001 * DAY
    await rig.dusk()
    await until(pruned)


async def test_a_finished_game_is_packed_within_minutes(rig):
    await rig.begin()
    await rig.runtime.end("f")
    assert await rig.store.unpacked()

    async def packed():
        rig.time.advance(20)
        return not await rig.store.unpacked()

    await until(packed)
    assert await rig.store.history("f", "well", 1)
