"""All that a finished chapter hid, a Patron at a time."""

from collections.abc import Iterator

from bot.cards.card import Card, Tone
from bot.cards.layout import section
from bot.cards.names import Names
from bot.cards.text import called, fared, listed, ordinal, times, unbroken
from bot.games.wood.words import EMBLEMS, arrow, good_emoji, said
from engine.wood.chapter.messages import Finale, Honour, Reveal
from engine.wood.rumours.pieces import Word
from engine.wood.trade.pieces import Omen

_CITATIONS = {
    Honour.WINNER: "by mere arithmetic",
    Honour.LIAR: "for services to fiction",
    Honour.SUSPECT: "who has a regular seat",
    Honour.ORACLE: "who kept being right",
    Honour.DARLING: "loved, for some reason",
    Honour.USURER: "a friend in need, at interest",
    Honour.INFORMER: "who only wished to help",
}


def secrets(event: Finale, names: Names) -> Card:
    return Card(
        speaker=f"Chapter {event.market.chapter}",
        title="The masks come off",
        text="\n".join(_titles(event, names)),
        sections=tuple(
            part for each in event.everyone for part in section(_mask(each), _deeds(each, names))
        ),
        tone=Tone.FESTIVE,
    )


def _titles(event: Finale, names: Names) -> Iterator[str]:
    for title, citation in _CITATIONS.items():
        if holders := [reveal.patron for reveal in event.reveals if title in reveal.titles]:
            yield f"{EMBLEMS[title]} **{title}:** {names.all(holders)}, {citation}"


def _mask(reveal: Reveal) -> str:
    return f"{ordinal(reveal.rank) if reveal.rank else 'Left early'} · The {reveal.mask} Patron"


def _deeds(reveal: Reveal, names: Names) -> Iterator[str]:
    omens = ", ".join(
        unbroken(f"{_forecast(omen)} day {omen.day}")
        for omen in sorted(reveal.omens, key=lambda omen: omen.day)
    )
    yield f"**{names[reveal.patron]}** foresaw {omens or 'no legend'}."
    if takings := sorted(reveal.takings.items(), key=lambda it: -it[1]):
        yield f"Took {listed(f'{much:,} from {names[rival]}' for rival, much in takings)}."
    if truths := [word for word in reveal.words if word.true and word.spread]:
        made = fared(sum(it.made for it in truths))
        yield f"Spread the truth {times(len(truths))}, and {made} by it."
    lies = {
        word.day: _lie(word) for word in reveal.words if word.true is False and not word.to_rival
    }
    yield from (f"- Day {day}: 🎭 {lie}" for day, lie in lies.items())
    lures = {word.day for word in reveal.words if word.true is False and word.to_rival}
    for day, scheme in reveal.schemes.items():
        yield f"- Day {day}: {said(scheme, names)}{', falsely' * (day in lures)}."
    if not reveal.words:
        yield "Said nothing to anybody."


def _forecast(claim: Omen | Word) -> str:
    return f"{good_emoji(claim.good)}\N{WORD JOINER}{arrow(claim.direction)}"


def _lie(word: Word) -> str:
    told = f"{_forecast(word)} to {called(word.hearer)}"
    return (
        f"{told}, which **{fared(word.made)}**." if word.spread else f"{told}. It went no further."
    )
