"""The minds of one game, side by side.

While a game is on, only decisions with no seal left on them count. Timings and tokens grow with
a prompt, and so with a whisper in it: they wait for the end, as the whispers themselves do.
"""

from collections import defaultdict

from bot.cards.why import FALLBACKS
from bot.observatory.archive import Archive, Story
from bot.observatory.pages import Choosers, Scorecard
from engine.core.question import INSTINCT
from engine.core.record import Outcome, Step


async def compare(archive: Archive, story: Story) -> dict[str, Scorecard]:
    """Models by name, and then instinct."""
    minds, choosers = defaultdict[str, Scorecard](Scorecard), Choosers()
    for day in story.days:
        for why in await archive.whys(story, day):
            if why.sealed:
                continue
            chooser, asked = minds[why.mind], minds[why.asked]
            chooser.creatures[why.creature] = None
            chooser.chose += 1
            chooser.dares += (dare for step in why.steps if (dare := _dare(step)) is not None)
            asked.asked += 1
            asked.repaired += why.outcome is Outcome.REPAIRED
            asked.fell_back += why.outcome in FALLBACKS
            choosers[day, story.game.pages.chooser(why)] = chooser
    async for record in archive.finished_records(story, prompts=False):
        if (it := record.decision).answer.mind != INSTINCT:
            minds[it.answer.mind].latencies.append(it.latency_ms)
            minds[it.answer.mind].tokens.append(it.prompt_tokens + it.reply_tokens)
    story.game.pages.conduct(story, choosers)
    return dict(sorted(minds.items(), key=lambda it: (it[0] == INSTINCT, it[0])))


def _dare(step: Step) -> float | None:
    """Where the choice lies, from the safest on its menu at 0 to the riskiest at 1."""
    risks = {option.key: option.risk for option in step.menu.options}
    least, most = min(risks.values()), max(risks.values())
    return (risks.get(step.chosen, least) - least) / (most - least) if most > least else None
