"""Closing a chapter: the standings, the titles, and every secret."""

from collections.abc import Callable
from dataclasses import replace

from engine.core.chance import roll
from engine.core.world import EVERYONE, Event, PatronId
from engine.wood import looking
from engine.wood.chapter import dawn
from engine.wood.chapter.messages import Finale, Honour, LastWord, Reveal
from engine.wood.chapter.pieces import Renown
from engine.wood.phrases import Phrase, Source
from engine.wood.state import Forest, Patron
from engine.wood.trade import purses
from engine.wood.trade.goods import MAKES

# Each title goes to whoever scores highest, if anyone scores at all.
_MERITS: dict[Honour, Callable[[Forest, Patron], int]] = {
    Honour.LIAR: lambda _, it: sum(word.made for word in it.words if word.true is False),
    Honour.SUSPECT: lambda _, it: 2 * it.convictions + it.investigations,
    Honour.ORACLE: lambda _, it: sum(it.record),
    Honour.DARLING: lambda forest, it: sum(c.feelings.get(it.id, 0) for c in forest.council()),
    Honour.USURER: lambda _, it: it.earned.get("lend", 0),
    Honour.INFORMER: lambda _, it: (
        it.earned.get("denounce", 0) + it.earned.get(Source.TESTIMONY, 0)
    ),
}


def take_note(forest: Forest) -> None:
    """Keep each Patron's day, for the finale to tell."""
    for patron in forest.patrons.values():
        patron.fortunes[forest.day] = purses.worth(forest, patron)
        done = [
            Phrase(
                f"Bet {it.amount:,} on {it.good} to {it.direction}{', to cash out' * it.cash_out}"
            )
            for it in patron.orders.values()
        ]
        if patron.plan and patron.plan.counts:
            patron.schemes[forest.day] = patron.plan.scheme.told()
        if done:
            patron.doings[forest.day] = tuple(done)


def close(forest: Forest, *, cut_short: bool = False) -> list[Event]:
    forest.on, forest.rumours, forest.deck = False, [], []
    ranks = {standing.patron: standing.rank for standing in looking.standings(forest)}
    # A chapter ended in its first half gives no title, and goes into nobody's record.
    played = bool(ranks) and 2 * forest.day > forest.days + 1
    titles = _titles(forest, ranks) if played else {}
    reveals, letters = [], []
    for who, rank in ranks.items():
        patron, won = forest.patrons[who], tuple(titles.get(who, ()))
        worth = purses.worth(forest, patron)
        if played:
            _remember(forest, who, worth, won)
        reveals.append(_reveal(forest, patron, rank, won))
        if not patron.house and not cut_short:
            letters.append(LastWord(who, tuple(patron.notices), rank, worth))
    for patron in forest.patrons.values():
        dawn.start_afresh(patron)
        patron.positions, patron.deals = {}, []
    departed = tuple(_reveal(forest, it, 0, ()) for it in forest.patrons.values() if it.left)
    market = looking.market(forest)
    return [Finale(EVERYONE, forest.seed, cut_short, tuple(reveals), market, departed), *letters]


def _titles(forest: Forest, ranks: dict[PatronId, int]) -> dict[PatronId, list[Honour]]:
    titles = {who: [Honour.WINNER] if rank == 1 else [] for who, rank in ranks.items()}
    for title, merit in _MERITS.items():
        scores = {who: merit(forest, forest.patrons[who]) for who in ranks}
        best = max(scores, key=lambda who: (scores[who], roll(forest.seed, title, who)))
        if scores[best] > 0:
            titles[best].append(title)
    return titles


def _remember(forest: Forest, who: PatronId, worth: int, titles: tuple[Honour, ...]) -> None:
    known = forest.renown.get(who, Renown())
    forest.renown[who] = replace(
        known,
        chapters=known.chapters + 1,
        wins=known.wins + (Honour.WINNER in titles),
        best=max(known.best, worth),
        titles=tuple(dict.fromkeys((*known.titles, *map(str, titles)))),
        last_chapter=forest.chapter,
    )


def _reveal(forest: Forest, patron: Patron, rank: int, titles: tuple[Honour, ...]) -> Reveal:
    return Reveal(
        patron=patron.id,
        mask=patron.mask,
        rank=rank,
        worth=purses.worth(forest, patron),
        fortunes=dict(patron.fortunes),
        titles=titles,
        omens=tuple(patron.omens),
        words=tuple(patron.words),
        doings=dict(patron.doings),
        earned=dict(patron.earned),
        feelings={who: forest.creatures[who].feelings.get(patron.id, 0) for who in MAKES},
        renown=forest.renown.get(patron.id, Renown()),
        calms=tuple(patron.calms),
        schemes=dict(patron.schemes),
        takings=dict(patron.takings),
        kicked=patron.kicked,
    )
