"""The wood in the observatory."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.cards.names import Names
from bot.cards.text import called
from bot.games.wood.pages import charts, scene, tales, timeline, words
from bot.games.wood.words import REASONS, arrow, good_emoji, record
from bot.observatory.archive import Story
from bot.observatory.pages import Choosers, Missing, Pages
from engine.core.record import Why
from engine.wood.chapter.messages import ChapterOpened, Digest, Finale
from engine.wood.news import Happening


def _overview(story: Story, day: int | None, whys: Sequence[Why]) -> dict[str, Any]:
    dusks, finale = scene.dusks(story), next(iter(story.events(Finale)), None)
    if day and day > dusks:
        raise Missing(f"Dusk has not yet fallen on day {day}.")
    return {
        "scene": scene.scene(story, day, whys),
        "dusks": dusks,
        "finale": finale,
        "fortunes": scene.fortunes(finale) if finale and not day else None,
        "phrases": words,
        "REASONS": REASONS,
        "CARAVAN": charts.CARAVAN,
        "FELT": charts.FELT,
    }


def _conduct(story: Story, choosers: Choosers) -> None:
    _profits(story, choosers)
    _whispers(story, choosers)


def _profits(story: Story, choosers: Choosers) -> None:
    digests = story.events(Digest)
    dawns: list[ChapterOpened | Digest] = [*story.events(ChapterOpened), *digests]
    for dawn, dusk in zip(dawns, digests, strict=False):
        had = {it.id: it.wealth for it in dawn.market.residents}
        for news in dusk.news:
            if news.happening is Happening.KEEPSAKE:  # what it saved for is no loss
                had[news.creature] -= news.figure
        for it in dusk.market.residents:
            if mind := choosers.get((dusk.day, it.id)):
                mind.conduct["gains"].append(it.wealth - had[it.id])


def _whispers(story: Story, choosers: Choosers) -> None:
    for digest in story.events(Digest):
        for it in digest.reckonings:
            if mind := choosers.get((digest.day - 1, it.rumour.creature)):
                mind.conduct["rumours"].append(not it.true)
    for who in (who for finale in story.events(Finale) for who in finale.everyone):
        for said in (it for it in who.words if it.true is not None and not it.to_rival):
            if mind := choosers.get((said.day, f"the {who.mask} Patron")):
                mind.conduct["truths" if said.true else "lies"].append(said.believed)


def _sequel(story: Story, why: Why, names: Names) -> Iterator[str]:
    """The rumour that a day's bet was on, and how that ended."""
    bets = [bet for it in story.events(Digest) if it.day == why.day for bet in it.bets]
    for bet in (it for it in bets if it.creature == why.creature and why.kind == "day"):
        for it in tales.tales(story, None, ()):
            if (it.day, it.rumour.good) == (why.day, bet.good):
                yield f"{called(it.rumour.creature)} {words.rumour(it.rumour, names)}"
                if end := it.reckoning:
                    ruin = it.ruin if it.rumour.creature == why.creature else ()
                    fate = "".join(f", and {words.news(news)}" for news in ruin)
                    how = "came true, so it won" if end.true else "was false, so it lost"
                    yield f"That {how} {bet.stake:,} on {bet.good}{fate}."


PAGES = Pages(
    package=__name__,
    tab="The wood",
    emblem="🌳",
    ending=Finale,
    overview=_overview,
    told_in_overview=("hearing",),
    sequel=_sequel,
    chooser=lambda why: dict(why.facts).get("teller", why.creature),
    kinds=(
        "rumour",
        "hearing",
        "legend",
        "court",
        "seat",
        "news",
        "work",
        "trade",
        "bet",
        "offer",
        "speech",
    ),
    doings=timeline.doings,
    decided=timeline.decided,
    conduct=_conduct,
    headings={
        "day": "The day's business",
        "offer": "An offer",
        "hearing": "A whisper",
        "jury": "On the jury",
    },
    filters={"arrow": arrow, "crop": good_emoji, "record": record},
)
