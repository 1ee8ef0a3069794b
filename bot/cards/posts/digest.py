"""The channel's one post a day."""

from collections.abc import Iterator

from bot.cards.card import Button, Card, Section, Weight
from bot.cards.charts import price_chart
from bot.cards.posts.headlines import headline
from bot.cards.posts.layout import section
from bot.cards.posts.phrases import called, capital, change, place, price_line
from bot.cards.posts.telling import Telling
from bot.cards.text import (
    Names,
    count,
    creature_name,
    good_emoji,
    good_name,
    listed,
    speech,
)
from engine.wood.events import Bet, Clearing, Digest, Happening, News
from engine.wood.goods import MAKER, Direction
from engine.wood.pieces import Legend, Phase
from engine.wood.views import Market

_NEWS_TOLD, _VOICES_HEARD, _BUYERS_NAMED, _RANKS_SHOWN = 3, 2, 2, 4
_RUIN = {Happening.BANISHED, Happening.DEFAULTED, Happening.CALLED}  # never left out
_NEWS = {
    Happening.BANISHED: "**{who} cannot pay, and is banished.** Expect less {good}.",
    Happening.DEFAULTED: "**{who} cannot pay,** and stays only because somebody must.",
    Happening.CALLED: "{who} met a margin call on {good}, and is {figure:,} the wiser.",
    Happening.COVERED: "{who} was saved by {other}, who paid {figure:,} and will mention it.",
    Happening.PACT_MADE: "{who} and {other} have formed a cartel. They call it a friendship.",
    Happening.PACT_BROKEN: "{who} and {other} have ended their cartel.",
    Happening.WON: "{who} made {figure:,} on {good}, and calls it judgement.",
    Happening.LOST: "{who} lost {figure:,} on {good}, and remembers why.",
    Happening.MISHAP: "{who} harvested half the usual {good}. Left undone: {text}.",
    Happening.BUMPER: "{who} brought on a bumper crop of {good}: {text}.",
    Happening.LEVELLED: "{who} is now a level {figure} {text}.",
    Happening.KEEPSAKE: "{who} has bought {text} at last, for {figure:,}.",
}
_BUTTONS = (
    Button("Ledger", "ledger", Weight.MAIN),
    Button("Ready", "ready"),
    Button("Market", "market"),
    Button("Join", "join"),
)


def digest(event: Digest, telling: Telling) -> Card:
    market = event.market
    voices = (
        speech(voice.creature, voice.line, voice.mind, authored=voice.authored)
        for voice in event.voices[:_VOICES_HEARD]
    )
    news = (n for i, n in enumerate(event.news) if i < _NEWS_TOLD or n.happening in _RUIN)
    date = f"Dusk, day {event.day} of {market.days}"
    # A front may format a title, so a model's headline goes in the text, where it is inert.
    narrated = telling.narration("**")
    trading = market.phase is Phase.TRADING
    lead = "The last dusk falls" if market.day == market.days else f"Day {market.day} ends"
    return Card(
        speaker="" if narrated else date,
        title=date if narrated else headline(event),
        text=narrated,
        sections=(
            *(_legend(legend, event) for legend in event.legends),
            *section(
                "Prices", [*(_price(each, event) for each in event.clearings), _buyers(event)]
            ),
            *section("Somebody has been whispering", map(_bet, event.bets)),
            *section("About the wood", [*map(_news, news), *voices]),
            *section("Richest", [_ranks(market, telling.names)]),
        ),
        chart=price_chart(market),
        deadline=telling.until(lead) if trading else None,
        rows=(_BUTTONS,) if trading else (),
    )


def _legend(legend: Legend, event: Digest) -> Section:
    clearing = next(each for each in event.clearings if each.good is legend.good)
    jump = f"{legend.good.capitalize()} {change(clearing.cleared, clearing.after)}"
    return Section(
        f"{good_emoji(legend.good)} {legend.title}",
        f"**{jump}.** {legend.tale}\n*After {legend.after.rstrip('.')}.*",
    )


def _price(clearing: Clearing, event: Digest) -> str:
    """With what its maker sold, since stock held back is a sign of a whisper."""
    good, maker = clearing.good, MAKER[clearing.good]
    sold = -sum(sale.units for sale in event.sales if (sale.creature, sale.good) == (maker, good))
    parts = [price_line(good, clearing.before, clearing.after)]
    if sold > 0 or not any(r.banished for r in event.market.residents if r.id == maker):
        parts.append(f"{called(maker)} sold {sold if sold > 0 else 'none'}")
    if clearing.bent:
        deed = "hoarded" if clearing.bent is Direction.RISE else "dumped"
        parts.append(f"**somebody {deed} it**")
    return " · ".join(parts)


def _buyers(event: Digest) -> str:
    bought = sorted((s for s in event.sales if s.units > 0), key=lambda s: -s.units * s.price)
    if not bought:
        return ""
    named = bought[:_BUYERS_NAMED]
    others = {sale.creature for sale in bought} - {sale.creature for sale in named}
    words = [f"{called(s.creature)} ({s.units} {good_emoji(s.good)})" for s in named]
    return f"Buyers: {listed([*words, count(len(others), 'other')] if others else words)}."


def _bet(bet: Bet) -> str:
    borrowed = ", on margin" if bet.on_margin else ""
    wager = f"**{bet.stake:,}** on {good_name(bet.good)} to {bet.direction}"
    return f"{creature_name(bet.creature)} put {wager}{borrowed}."


def _news(news: News) -> str:
    return capital(
        _NEWS[news.happening].format(
            who=creature_name(news.creature) if news.creature else "The wood",
            other=called(news.other) if news.other else "",
            good=news.good,
            figure=abs(news.figure),
            text=news.text[:1].lower() + news.text[1:],
        )
    )


def _ranks(market: Market, names: Names) -> str:
    return " · ".join(_leaders(market, names))


def _leaders(market: Market, names: Names) -> Iterator[str]:
    standings = sorted(market.standings, key=lambda standing: standing.rank)
    for standing in standings[:_RANKS_SHOWN]:
        yield f"{place(standing.rank)}\N{NO-BREAK SPACE}{names[standing.patron]}"
    if rest := standings[_RANKS_SHOWN:]:
        yield f"{len(rest)} more in `/standings`"
