"""What the narrator is asked. It reads public events alone, and never learns a Patron's name."""

from engine.core.cast import MAGISTRATE
from engine.core.question import NARRATOR, Question
from engine.core.world import Event
from engine.wood.chapter.messages import Digest
from engine.wood.court.messages import Investigation, Sentence, Verdict
from engine.wood.trade.goods import GOODS, Direction
from prompts.wood import Headline, Ruling

# Whatever would gainsay the facts beside the line.
_AGAINST = {
    Direction.RISE: {"fall", "fell", "drop", "crash", "plunge", "cheap", "slump", "tumble", "low"},
    Direction.FALL: {"rise", "rose", "soar", "surge", "climb", "dear", "boom", "spike", "high"},
}
_VERDICTS = frozenset(
    {"guilty", "innocent", "acquit", "acquitted", "convict", "fine", "exile", "frozen", "free"}
)


def question(event: Event) -> Question | None:
    if isinstance(event, Digest) and event.legends:
        legend = max(event.legends, key=lambda legend: legend.size)
        hush = _AGAINST[legend.direction] | {good for good in GOODS if good is not legend.good}
        briefing = Headline(legend.good, legend.direction, legend.tale)
        return Question(NARRATOR, "headline", briefing, hush=frozenset(hush))
    if isinstance(event, Investigation) and not event.after_a_verdict:
        return _ruling("You are opening an inquiry into a trader who has been far too lucky.")
    if isinstance(event, Verdict):
        if event.sentence is Sentence.ACQUITTED:
            return _ruling("You must let a lucky trader go, and you do not like it.")
        return _ruling("You have caught a trader who cheated, and you are quietly pleased.")
    return None


def _ruling(occasion: str) -> Question:
    return Question(NARRATOR, "ruling", Ruling(MAGISTRATE, occasion), hush=_VERDICTS)
