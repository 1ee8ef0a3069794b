"""The market and the standings, for whoever asks."""

from collections.abc import Iterator, Mapping

from bot.cards.card import Button, Card, Choice, Select
from bot.cards.layout import section
from bot.cards.names import Names
from bot.cards.steps import LEDGER
from bot.cards.text import called, capital, count, creature_name, place
from bot.games.wood.posts.charts import price_chart
from bot.games.wood.words import EMBLEMS, arrow, change, good_emoji, record
from engine.core.cast import CAST
from engine.core.crafts import TOOLS
from engine.core.world import PatronId
from engine.wood.chapter.pieces import Renown
from engine.wood.creatures.pieces import Job
from engine.wood.trade.goods import Good
from engine.wood.views import Market, Resident, Standing

_LEGENDS_RECALLED, _JOBS_SHOWN, _ALL_TIME_SHOWN = 3, 5, 10


def market_card(market: Market, names: Names) -> Card:
    legends = (
        f"Day {legend.day}: {good_emoji(legend.good)}{arrow(legend.direction)} {legend.title}"
        for legend in reversed(market.landed[-_LEGENDS_RECALLED:])
    )
    cases = (f"**{names[case.suspect]}** is on trial today." for case in market.cases)
    minds = tuple(
        Choice(creature_name(r.id), f"why/{r.id}", f"{CAST[r.id].species}; means to {r.goal}")
        for r in market.residents
    )
    return Card(
        speaker=_date(market),
        title="The market",
        text="\n".join(_price(market, good) for good in market.history),
        sections=(
            *section("The latest legends", legends),
            *section("The council", (_stall(r) for r in market.residents if r.makes)),
            *section("Pacts", _pacts(market)),
            *section("The job board", _board(market)),
            *section("In court", cases),
        ),
        chart=price_chart(market) if any(past[1:] for past in market.history.values()) else None,
        rows=((LEDGER, Button("Standings", "standings")), Select("Ask a creature why", minds)),
    )


def _date(market: Market) -> str:
    if not market.on:
        return f"Chapter {market.chapter}, as it ended"
    return f"Chapter {market.chapter}, day {market.day} of {market.days}"


def _price(market: Market, good: Good) -> str:
    past = market.history[good]
    line = f"{good_emoji(good)} {good.capitalize()} **{past[-1]:,}**"
    if len(past) == 1:
        return line
    crazed = [
        f" · in a craze, at **{market.price(good):,}**"
        for it in market.rumours
        if it.good is good and it.craze
    ]
    return f"{line} {change(past[-2], past[-1])}" + "".join(crazed)


def _stall(resident: Resident) -> str:
    state = "banished" if resident.banished else f"worth {resident.wealth:,}"
    return f"{creature_name(resident.id)}, {resident.makes} · {state}"


def _pacts(market: Market) -> Iterator[str]:
    for resident in market.residents:
        if resident.ally and resident.id < resident.ally:
            yield f"{called(resident.id, resident.ally)} echo each other, and vote together."


def _board(market: Market) -> Iterator[str]:
    """Jobs that move a harvest come first."""
    jobs = sorted(market.board, key=lambda job: (job.good is None, -job.pay))
    yield from map(_job, jobs[:_JOBS_SHOWN])
    if rest := jobs[_JOBS_SHOWN:]:
        yield f"And {count(len(rest), 'other job')}."


def _job(job: Job) -> str:
    line = f"- {capital(job.title)}: {job.pay} for a level {job.difficulty} {TOOLS[job.tool].skill}"
    if job.good is None:
        return line
    effect = "Undone, it halves" if job.mishap else "Done, it swells"
    return f"{line}. {effect} the **{job.good}**."


def standings_card(
    market: Market, all_time: Mapping[PatronId, Renown], names: Names, reader: PatronId = ""
) -> Card:
    standings = sorted(market.standings, key=lambda standing: standing.rank)
    veterans = sorted(
        (
            patron
            for patron, renown in all_time.items()
            if renown.chapters or renown.rumours or renown.answers
        ),
        key=lambda patron: (-all_time[patron].wins, -all_time[patron].best),
    )
    shown = (it for place, it in enumerate(veterans) if place < _ALL_TIME_SHOWN or it == reader)
    careers = (_career(names[patron], all_time[patron]) for patron in shown)
    live = market.on
    return Card(
        speaker=_date(market),
        title="The standings",
        text="\n".join(_standing(each, names) for each in standings) or "Nobody has a seat yet.",
        sections=section("All time", careers),
        footer="Fortunes stay secret until the finale." if live else "",
        rows=((LEDGER, Button("Market", "market")),),
    )


def _standing(standing: Standing, names: Names) -> str:
    parts = [f"{place(standing.rank)} **{names[standing.patron]}**"]
    parts += [record(standing.record)] if standing.record else []
    if standing.renown.tips:
        parts.append(f"{standing.renown.true_tips} of {count(standing.renown.tips, 'tip')} true")
    if standing.exiled or standing.frozen:
        parts.append("in exile" if standing.exiled else "frozen")
    return " · ".join(parts)


def _career(name: str, it: Renown) -> str:
    titles = "".join(EMBLEMS.get(title, "") for title in it.titles)
    lines = [f"**{name}** won {it.wins} of {it.chapters} · best {it.best:,} {titles}".strip()]
    if it.rumours:
        lies = f"lied in {it.lies} of {count(it.rumours, 'rumour')}"
        lines.append(f"🎭 {lies}" + f", and took in {count(it.fooled, 'backer')}" * bool(it.lies))
    if it.answers:
        lines.append(f"🔎 judged {it.right_answers} of {count(it.answers, 'rumour')} rightly")
    return "\n".join(lines)
