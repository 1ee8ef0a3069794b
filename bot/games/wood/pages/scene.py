"""The wood as it stood at one dusk, made from the chronicle up to then."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.wood.pages import charts
from bot.games.wood.pages.tales import Flop, Tale, flops, takings, tales
from bot.games.wood.words import fleecings
from bot.observatory.archive import Story
from bot.observatory.charts import Graph, plot
from engine.core.record import Why
from engine.core.world import Event, PatronId
from engine.store import Told
from engine.wood.chapter.messages import ChapterOpened, Digest, Finale, Seated, Unseated
from engine.wood.court.messages import Investigation, Verdict
from engine.wood.phrases import Proclamation
from engine.wood.views import Market, Resident

_DUSKS = (Digest, Verdict, Finale)


@dataclass(frozen=True, slots=True)
class Scene:
    day: int  # 0 before the first dusk
    market: Market
    dusk: Told | None  # that day's digest
    table: dict[PatronId, int | None]  # ranks, which those who sat down since have not
    ranking: Sequence[Resident]
    gini: float
    prices: Graph
    ginis: Graph
    flow: charts.Flow | None
    web: charts.Web
    docket: Sequence[Told]  # the newest first
    tales: Sequence[Tale]
    flops: Sequence[Flop]
    fleecings: Sequence[tuple[int, PatronId, PatronId]]
    records: dict[PatronId, tuple[bool, ...]]


def dusks(story: Story) -> int:
    """How many days may be stepped through."""
    return max((it.moment.day for it in story.told if isinstance(it.event, _DUSKS)), default=0)


def scene(story: Story, day: int | None, whys: Sequence[Why]) -> Scene:
    """With no `day`, as it stands now."""
    told = [it for it in story.told if day is None or it.moment.day <= day]
    so_far = replace(story, told=told)
    digests = so_far.events(Digest)
    markets = [it.market for it in so_far.events(ChapterOpened)]
    markets += (it.market for it in digests)
    market = next((it.market for it in so_far.events(Finale)), markets[-1])
    ginis = [charts.gini(it.wealth for it in each.residents) for each in markets]
    changes = {
        str(good): {day: 100 * (price / prices[0] - 1) for day, price in enumerate(prices)}
        for good, prices in market.history.items()
    }
    last = [it for it in told if isinstance(it.event, Digest)][-1:]
    finale = next(iter(story.events(Finale)), None)
    return Scene(
        day=dusks(so_far),
        market=market,
        dusk=next((it for it in last if day in (None, it.moment.day)), None),
        table=_table(told),
        ranking=sorted(market.residents, key=lambda it: -it.wealth),
        gini=ginis[-1],
        prices=plot(changes, market.days, least_span=20),
        ginis=plot({"gini": dict(enumerate(ginis))}, market.days, least_span=0.05),
        flow=charts.flow(sale for digest in digests for sale in digest.sales),
        web=charts.web(market.residents),
        docket=[it for it in reversed(told) if _is_the_courts(it.event)],
        tales=list(tales(so_far, finale, whys)),
        flops=flops(finale, whys, dusks(so_far)) if finale else (),
        fleecings=fleecings(takings(so_far)),
        records={it.patron: it.record for it in market.standings},
    )


def _is_the_courts(event: Event) -> bool:
    proclaimed = isinstance(event, Proclamation) and event.from_court
    return proclaimed or isinstance(event, Investigation | Verdict)


def _table(told: Sequence[Told]) -> dict[PatronId, int | None]:
    table: dict[PatronId, int | None] = {}
    for it in told:
        match it.event:
            case ChapterOpened() | Digest() | Finale():
                table = {each.patron: each.rank for each in it.event.market.standings}
            case Seated(patrons=patrons):
                table |= {patron: table.get(patron) for patron in patrons}
            case Unseated(patron=patron):
                table.pop(patron, None)
    return table


def fortunes(finale: Finale) -> Graph | None:
    """Each Patron's line is named by its place in the finale, from 1."""
    series = {str(n): it.fortunes for n, it in enumerate(finale.reveals, start=1) if it.fortunes}
    return plot(series, finale.market.days, least_span=100) if series else None
