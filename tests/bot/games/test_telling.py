from bot.games import GAMES
from engine.wood.chapter.messages import Digest
from tests.bot.commands.rig import ANN, FOREST, open_rig
from tests.bot.games.reading import words
from tests.bot.rules import CREDULOUS


async def test_a_letter_quotes_its_own_chapters_rules_whatever_has_been_released_since(tmp_path):
    def opened(forfeit):
        rules = CREDULOUS.model_copy(update={"stakes": (100, 100, 100), "liars_forfeit": forfeit})
        return open_rig(tmp_path / "wood.db", rules=rules)

    async def first_digest(rig):
        await rig.runtime.start(FOREST, "wood", channel="glade")
        await rig.click(ANN, "join")
        await rig.click(ANN, "whisper/oona/honey/rise/1")
        await rig.dusk()
        await rig.runtime.end(FOREST)
        return next(it for it in rig.letters if isinstance(it.event, Digest))

    async with opened(777) as rig:
        first = await first_digest(rig)
    async with opened(888) as rig:
        second = await first_digest(rig)
        assert "777" in words(*await GAMES.tell(first, rig.runtime))
        assert "888" in words(*await GAMES.tell(second, rig.runtime))
