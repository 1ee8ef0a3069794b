"""Each whisper's story, from its pitch to its cost, as far as it may be told."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.observatory.archive import Story
from engine.core.record import Why
from engine.core.world import PatronId
from engine.wood.chapter.messages import Digest, Finale, Reveal
from engine.wood.news import Happening, News
from engine.wood.rumours.pieces import Reckoning, Rumour, Word
from engine.wood.trade.pieces import Calm, Legend, Omen, settles

_RUINS = (Happening.COVERED, Happening.DEFAULTED, Happening.BANISHED)
_KNEW = {True: "knew that it was true", False: "knew that it was false", None: "was guessing"}


@dataclass(frozen=True, slots=True)
class Tale:
    day: int  # at whose dusk it spread
    rumour: Rumour
    reckoning: Reckoning | None
    legend: Legend | None
    ruin: tuple[News, ...]
    # These wait for the finale.
    knew: str
    hearing: Why | None


@dataclass(frozen=True, slots=True)
class Flop:
    teller: PatronId
    word: Word
    hearing: Why | None


def tales(story: Story, finale: Finale | None, whys: Sequence[Why]) -> Iterator[Tale]:
    digests = {it.day: it for it in story.events(Digest)}
    reveals, heard = {it.patron: it for it in finale.everyone} if finale else {}, hearings(whys)
    for day, digest in digests.items():
        for it in digest.market.rumours:
            dusk, teller = digests.get(day + 1), reveals.get(it.teller)
            ends, legends, news = (
                (dusk.reckonings, dusk.legends, dusk.news) if dusk else ((), (), ())
            )
            yield Tale(
                day=day,
                rumour=it,
                reckoning=next((end for end in ends if end.rumour.good is it.good), None),
                legend=next((legend for legend in legends if legend.good is it.good), None),
                ruin=tuple(n for n in news if n.creature == it.creature and n.happening in _RUINS),
                knew=_KNEW[settles(_omen(teller, day + 1), it.good, it.direction)]
                if teller
                else "",
                hearing=hearing_of(teller, day, heard) if teller else None,
            )


def flops(finale: Finale, whys: Sequence[Why], until: int) -> list[Flop]:
    heard = hearings(whys)
    found = (
        Flop(who.patron, it, hearing_of(who, it.day, heard))
        for who in finale.everyone
        for it in who.words
        if it.pitch and it.day <= until and not (it.spread or it.to_rival)
    )
    return sorted(found, key=lambda it: it.word.day)


def hearings(whys: Sequence[Why]) -> dict[tuple[int, str], Why]:
    """By day and teller."""
    return {(it.day, dict(it.facts).get("teller", "")): it for it in whys if it.kind == "hearing"}


def hearing_of(teller: Reveal, day: int, heard: Mapping[tuple[int, str], Why]) -> Why | None:
    return heard.get((day, f"the {teller.mask} Patron"))


def _omen(reveal: Reveal, day: int) -> Omen | Calm | None:
    told: list[Omen | Calm] = [*reveal.omens, *reveal.calms]
    return next((it for it in told if it.day == day), None)


def takings(story: Story) -> Counter[tuple[PatronId, PatronId]]:
    """By taker and loser. Until the finale, only what passed over rumours is known."""
    if finales := story.events(Finale):
        everyone = finales[0].everyone
        return Counter({(it.patron, who): n for it in everyone for who, n in it.takings.items()})
    taken = Counter[tuple[PatronId, PatronId]]()
    for it in (it for digest in story.events(Digest) for it in digest.reckonings):
        for who in it.callers if it.true else (*it.backers, *it.callers):
            pair = (who, it.rumour.teller) if it.gains[who] > 0 else (it.rumour.teller, who)
            taken[pair] += abs(it.gains[who])
    return taken
