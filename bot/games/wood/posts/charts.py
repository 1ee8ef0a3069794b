"""The game's two charts. Making one costs nothing until a front asks for its picture."""

from functools import partial

from bot.cards.card import Chart
from bot.cards.lettering import fitted
from bot.cards.names import Names
from bot.cards.plot import Line, Plot, draw
from bot.cards.poster import Poster, Sitter
from bot.cards.poster import draw as draw_poster
from bot.cards.text import bare, ordinal, pebbles
from engine.wood.chapter.messages import Finale, Honour, Reveal
from engine.wood.trade.goods import Direction, Good
from engine.wood.views import Market

_LONGEST_ALT = 1000
_FOND = 15
# Each good's place in the palette, so that honey is yellow and berries are pink.
_STYLES = {Good.HONEY: 0, Good.MUSHROOMS: 1, Good.BERRIES: 2, Good.ACORNS: 3, Good.FIREWOOD: 4}


def price_chart(market: Market) -> Chart:
    lines = tuple(_prices(market, good) for good in market.history)
    moves = "; ".join(f"{g} from {past[0]} to {past[-1]}" for g, past in market.history.items())
    legends = "; ".join(f"day {e.day}, {e.good} {e.direction}" for e in reversed(market.landed))
    alt = f"Line chart of prices by day: {moves}."
    if legends:
        alt += f" Triangles mark legends, the latest first: {legends}."
    plot = Plot("Prices", lines, key="▲▼ legends" if legends else "")
    return Chart(bare(alt, _LONGEST_ALT), partial(draw, plot))


def _prices(market: Market, good: Good) -> Line:
    legends = [legend for legend in market.landed if legend.good is good]
    return Line(
        name=good.capitalize(),
        points=tuple(enumerate(market.history[good])),
        style=_STYLES[good],
        jumps=tuple((legend.day, legend.direction is Direction.RISE) for legend in legends),
    )


def poster(event: Finale, names: Names) -> Chart:
    """The winner, what the council thinks of them, and everyone's fortunes."""
    reveals, first = event.reveals, event.reveals[0]
    lines = tuple(
        Line(f"{it.rank}. {_lettered(it, names)}", tuple(sorted(it.fortunes.items())), place)
        for place, it in enumerate(reveals)
    )
    crowned = sum(Honour.WINNER in it.titles for it in reveals)
    title = {0: "In the lead", 1: str(Honour.WINNER)}.get(crowned, "Shares the crown")
    made = Poster(
        above=f"PATRONS OF THE WOOD · CHAPTER {event.market.chapter}",
        headline=_lettered(first, names),
        below=f"{title}, with {pebbles(first.worth)}",
        sitters=tuple(_sitter(who, first) for who in first.feelings),
        plot=Plot("Fortunes", lines),
    )
    ends = "; ".join(f"{ordinal(r.rank)}, {names.bare(r.patron)}, {r.worth:,}" for r in reveals)
    alt = f"The winner, the council, and each Patron's worth by day. It ends: {ends}."
    return Chart(bare(alt, _LONGEST_ALT), partial(draw_poster, made))


def _lettered(it: Reveal, names: Names) -> str:
    """A name that the font cannot spell gives way to a worth, which the post has beside it."""
    name = names.bare(it.patron)
    spelt = sum(map(str.isalnum, fitted(name, 10_000)))
    return name if 2 * spelt > sum(map(str.isalnum, name)) else f"The one with {it.worth:,}"


def _sitter(who: str, winner: Reveal) -> Sitter:
    if any(it.hearer == who and it.spread and it.true is False for it in winner.words):
        return Sitter(who, "lied to", sore=True)
    feeling = winner.feelings[who]
    mood = "delighted" if feeling >= _FOND else "sulking" if feeling < 0 else "unmoved"
    return Sitter(who, mood, sore=feeling < 0)
