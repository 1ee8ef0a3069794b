"""The verbs that only look."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards import posts
from bot.cards.card import Button, Card
from bot.cards.private.choosers import Option
from bot.cards.private.creature import creature_card
from bot.cards.private.ledger import ledger_card
from bot.cards.private.moot import moot_ledger
from bot.cards.private.steps import panel, step
from bot.cards.text import creature_name
from bot.desk import fields, reading
from bot.desk.forms import Field, Look, Need, Values
from bot.desk.visit import Visit
from engine.core.cast import CAST


async def _ledger(visit: Visit, values: Values) -> Sequence[Card]:
    if visit.at_moot:
        return [moot_ledger(visit.moot, visit.deadline("The Moot moves on"))]
    dusk, page = visit.deadline("Dusk falls"), values["page"] or 1
    return [ledger_card(visit.ledger, visit.market, visit.names, visit.rules, dusk, page)]


async def _market(visit: Visit, _values: Values) -> Sequence[Card]:
    return [posts.market_card(visit.market, visit.names)]


async def _standings(visit: Visit, _values: Values) -> Sequence[Card]:
    return [posts.standings_card(visit.market, visit.all_time, visit.names)]


async def _creature(visit: Visit, values: Values) -> Sequence[Card]:
    market, creature = visit.market, values["creature"]
    resident = next(it for it in market.residents if it.id == creature)
    regards = visit.ledger.regards if visit.seated else ()
    regard = next((it for it in regards if it.creature == creature), None)
    return [creature_card(resident, regard, market.chapter, visit.rules)]


async def _why(visit: Visit, values: Values) -> Sequence[Card]:
    creature = values["creature"]
    whys = await visit.runtime.why(visit.forest, creature, values["day"])
    *cards, last = posts.why_cards(creature, whys)
    before = whys[0].day - 1 if whys else 0
    earlier = [Button("◀ Earlier", step("why", creature, before))] if before else []
    return [*cards, panel(replace(last, rows=((*earlier, Button("Another creature", "why")),)))]


async def _help(visit: Visit, values: Values) -> Sequence[Card]:
    return [posts.help_card(visit.rules, values["topic"] or "basics")]


def _cast(visit: Visit, _values: Values) -> Iterator[Option]:
    trust = {it.creature: it.trust for it in visit.ledger.regards} if visit.seated else {}
    for it in CAST.values():
        detail = f"{trust[it.id]} toward you" if it.id in trust else it.temperament
        yield Option(it.id, f"{creature_name(it.id)} the {it.species}", detail)


def _spare_number(name: str, question: str) -> Field:
    def read(text: str, _visit: Visit, _values: Values) -> int:
        return reading.whole(text)

    return Field(name, question, read, lambda *_: (), Need.SPARE, numeric=True)


_CREATURE = Field("creature", "Which creature?", fields.read_creature, _cast, choices=tuple(CAST))
_TOPIC = fields.named(
    "topic",
    "About what?",
    {name: (name, title) for name, title in posts.TOPICS.items()},
    lambda *_: (Option(name, title) for name, title in posts.TOPICS.items()),
    Need.SPARE,
)

VERBS = (
    Look(
        name="ledger",
        about="Your omens, positions and schemes, with buttons for every move",
        fields=(_spare_number("page", "Which page?"),),
        show=_ledger,
    ),
    Look(name="market", about="Prices, and the legends so far", show=_market),
    Look(name="standings", about="Who leads, now and over all chapters", show=_standings),
    Look(
        name="creature",
        about="How a creature feels about you, and why",
        fields=(_CREATURE,),
        show=_creature,
    ),
    Look(
        name="why",
        about="Why a creature did what it did",
        fields=(_CREATURE, _spare_number("day", "On which day?")),
        show=_why,
    ),
    Look(name="help", about="How to play", fields=(_TOPIC,), show=_help, anywhere=True),
)
