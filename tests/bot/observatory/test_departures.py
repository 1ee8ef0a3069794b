"""Pages of a chapter that lost Patrons, and of one as large as any can be."""

import pytest

from bot.games.wood import WOOD
from engine.core.words import Words
from engine.core.world import Leave
from engine.wood.rumours.messages import Stake, Whisper
from engine.wood.trade.goods import GOODS, MAKES, Direction
from tests.bot.observatory.glade import glade
from tests.loopback.limits import FILE_BYTES

pytestmark = pytest.mark.slow


async def test_whoever_left_was_kicked_or_was_forgotten_is_told_of_as_they_should_be(tmp_path):
    async with glade(tmp_path) as it:
        await it.start(patrons=("Ada", "Leaver", "Kicked", "Forgetful"))
        ada, *others = it.patrons
        for who, ear, good in zip(others, MAKES, GOODS, strict=False):
            await it.move(Whisper(who, ear, good, Direction.RISE, Words(who, f"Words of {who}")))
        await it.dusk()
        for good in GOODS[:3]:
            await it.move(Stake(ada, good, backs=False))
        await it.move(Leave(others[0]))
        await it.runtime.kick(it.forest, "Kicked")
        await it.runtime.forget("Forgetful")
        for over in (False, True):
            await (it.finish() if over else it.dusk())
            pages = await it.crawl()
            assert {reply.status for reply in pages.values()} == {200}
            assert not any("Forgetful" in p.body or "Words of p4" in p.body for p in pages.values())
            for fact in ("Leaver said", "Kicked said", "A forgotten Patron said", "Words of p2"):
                assert fact in pages[""].text
        assert pages["wood/1/story.html"].text.count("who left early") == 3


async def test_the_largest_chapter_saves_well_within_discords_limit(tmp_path):
    async with glade(tmp_path) as it:
        await it.start(days=30, patrons=[f"{seat} {'森' * 29}" for seat in range(12)])
        for day in range(1, 30):
            council = await it.runtime.look(it.forest, WOOD, lambda s: s.council())
            for seat, who in enumerate(it.patrons):
                words = Words(who, f"{day} {seat} {'&🦆' * 70}"[:140])
                ear = council[seat % len(council)].id
                await it.move(Whisper(who, ear, GOODS[seat % 5], Direction.RISE, words))
            await it.dusk()
        await it.finish()
        size = len((await it.get("wood/1/story.html")).body.encode())
    print(f"{size:,} bytes")
    assert size < FILE_BYTES / 4
