"""The verbs that only look."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards.card import Card
from bot.cards.choosers import Candidate
from bot.cards.steps import panel
from bot.cards.text import creature_name
from bot.commands.context import Context
from bot.commands.fields import any_creature, number
from bot.commands.forms import Look, Need, Values
from bot.commands.verbs import why
from bot.games.wood.letters.creature import creature_card
from bot.games.wood.letters.dawn import today
from bot.games.wood.letters.ledger import ledger_card
from bot.games.wood.letters.secrets import secrets
from bot.games.wood.posts import court, digest
from bot.games.wood.posts.looking import market_card, standings_card
from bot.games.wood.posts.room import Room
from engine.core.cast import CAST
from engine.core.world import Refusal
from engine.store import Moment
from engine.wood.chapter.messages import Digest, Finale
from engine.wood.court.messages import Verdict
from engine.wood.views import WoodView


async def _ledger(ctx: Context[WoodView], values: Values) -> Sequence[Card]:
    return [ledger_card(ctx.view.ledger, ctx.telling, values["page"] or 1)]


async def _today(ctx: Context[WoodView], _values: Values) -> Sequence[Card]:
    ledger = ctx.view.ledger
    return [panel(today(ledger, ctx.telling)) if ledger.on else ledger_card(ledger, ctx.telling)]


async def _secrets(ctx: Context[WoodView], values: Values) -> Sequence[Card]:
    market = ctx.view.market
    chapter = values["chapter"] or market.chapter - market.on
    ending = await ctx.runtime.ending(ctx.forest, ctx.game.name, chapter)
    if not isinstance(ending, Finale):
        raise Refusal("Only a finished chapter gives up its secrets.")
    return [secrets(ending, ctx.names)]


async def _dusk(ctx: Context[WoodView], values: Values) -> Sequence[Card]:
    day, cards = Moment(ctx.game.name, values["chapter"], values["day"]), []
    telling = replace(ctx.telling, deadline=None, roll=None)
    for it in await ctx.runtime.told_on(ctx.forest, day):
        if isinstance(it, Digest):
            cards.append(digest.told(it, telling, Room()))
        elif isinstance(it, Verdict):
            cards.append(court.told(replace(it, next_case=None), telling, Room()))
    if not cards:
        raise Refusal("That dusk has not fallen.")
    return cards


async def _market(ctx: Context[WoodView], _values: Values) -> Sequence[Card]:
    return [market_card(ctx.view.market, ctx.names)]


async def _standings(ctx: Context[WoodView], _values: Values) -> Sequence[Card]:
    return [standings_card(ctx.view.market, ctx.view.all_time, ctx.names, ctx.patron)]


async def _creature(ctx: Context[WoodView], values: Values) -> Sequence[Card]:
    market, who = ctx.view.market, values["creature"]
    resident = next(it for it in market.residents if it.id == who)
    regards = ctx.view.ledger.regards if ctx.view.seated else ()
    regard = next((it for it in regards if it.creature == who), None)
    return [creature_card(resident, regard, market.chapter, ctx.view.rules)]


def _cast(ctx: Context[WoodView], _values: Values) -> Iterator[Candidate]:
    trust = {it.creature: it.trust for it in ctx.view.ledger.regards} if ctx.view.seated else {}
    for it in CAST.values():
        detail = f"{trust[it.id]} toward you" if it.id in trust else it.temperament
        yield Candidate(it.id, f"{creature_name(it.id)} the {it.species}", detail)


VERBS = (
    Look(name="today", about="Your omens, today's rumours, and the moves that fit", show=_today),
    Look(
        name="ledger",
        about="Your omens, bets and schemes, with buttons for every move",
        fields=(number("page", "Which page?", Need.SPARE),),
        show=_ledger,
    ),
    Look(name="market", about="Prices, and the legends so far", show=_market),
    Look(name="standings", about="Who leads, now and over all chapters", show=_standings),
    Look(
        name="creature",
        about="How a creature feels about you, and why",
        fields=(any_creature(_cast),),
        show=_creature,
    ),
    Look(
        name="secrets",
        about="What everybody knew and did in a finished chapter",
        fields=(number("chapter", "Which chapter?", Need.SPARE),),
        show=_secrets,
    ),
    Look(
        name="dusk",
        about="A dusk's posts, with nothing left out",
        fields=tuple(number(it, f"Which {it}?", Need.ASKED) for it in ("chapter", "day")),
        show=_dusk,
        typed=False,
    ),
    why(any_creature(_cast)),
)
