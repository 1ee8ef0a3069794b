"""A packed game reads as it did, and is erased from and pruned like any other."""

import sqlite3
import zlib
from contextlib import closing

from engine.core.words import Words
from engine.runtime import replay
from engine.wood.rumours.messages import Whisper
from engine.wood.trade.goods import Direction, Good
from tests.bot.observatory.glade import glade

WORDS = "Zebras counted the hives"


async def two_chapters_and_a_third_begun(it):
    for _ in range(2):
        await it.start(days=3)
        ada = it.patrons[0]
        await it.move(Whisper(ada, "oona", Good.HONEY, Direction.RISE, Words(ada, WORDS)))
        await it.finish()
        await it.runtime.configure(it.forest, table=5)  # a notice, filed under that chapter
        await it.runtime.configure(it.forest, table=6)
    await it.start()


async def pack_all(store):
    for place in (places := await store.unpacked()):
        await store.pack(place)
    return [it.chapter for it in places]


async def all_that_is_read(it):
    store, forest = it.runtime.store, it.forest
    read = [await store.chronicle(forest), await store.chronicle(forest, after=2, limit=9)]
    for place in ((forest, "wood", chapter) for chapter in (1, 2, 3)):
        read += [await getattr(store, name)(*place) for name in ("history", "records", "state")]
        read += [await store.last_event(*place), await store.has_moved(*place, "p1")]
    return read


def every_byte(folder):
    with closing(sqlite3.connect(folder / "wood.db")) as db:
        packed = [zlib.decompress(data) for (data,) in db.execute("SELECT data FROM packs")]
    return b"".join([*packed, *(file.read_bytes() for file in folder.glob("wood.db*"))])


async def test_only_finished_games_are_packed_and_each_reads_and_replays_as_before(tmp_path):
    async with glade(tmp_path) as it:
        await two_chapters_and_a_third_begun(it)
        store, before = it.runtime.store, await all_that_is_read(it)
        pages = [(await it.get(f"wood/1/{page}")).body for page in ("story.html", "trace.jsonl")]
        assert await pack_all(store) == [1, 2] and not await store.unpacked()
        assert await all_that_is_read(it) == before
        for chapter in (1, 2, 3):
            assert not (await replay(store, it.forest, "wood", chapter)).fault
        await it.dusk()  # so that no page comes from the cache
        assert [
            (await it.get(f"wood/1/{it_}")).body for it_ in ("story.html", "trace.jsonl")
        ] == pages


async def test_the_chronicle_goes_on_counting_after_its_latest_game_is_packed(tmp_path):
    async with glade(tmp_path) as it:
        await (await it.start(days=3)).finish()
        assert await pack_all(it.runtime.store) == [1]
        await it.start()
        ids = [told.id for told in await it.runtime.store.chronicle(it.forest)]
        assert ids == list(range(1, len(ids) + 1))


async def test_forgetting_reaches_into_packs_which_still_replay(tmp_path):
    async with glade(tmp_path) as it:
        await two_chapters_and_a_third_begun(it)
        await pack_all(it.runtime.store)
        assert WORDS.encode() in every_byte(tmp_path)
        await it.runtime.forget("Ada")
        assert b"Zebras" not in every_byte(tmp_path)
        for chapter in (1, 2):
            assert not (await replay(it.runtime.store, it.forest, "wood", chapter)).fault


async def test_old_prompts_leave_a_pack_and_their_records_stay(tmp_path):
    async with glade(tmp_path) as it:
        await (await it.start(days=3)).finish()
        store = it.runtime.store
        await pack_all(store)
        await store.prune(0)
        kept = await store.records(it.forest, "wood", 1)
        assert b"canary" in every_byte(tmp_path)
        await store.prune(float("inf"))
        assert len(await store.records(it.forest, "wood", 1)) == len(kept)
        assert not any(record.decision.raw for record in await store.records(it.forest, "wood", 1))
