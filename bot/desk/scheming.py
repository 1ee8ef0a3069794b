"""The eight schemes, and the answer to a counter."""

from collections.abc import Callable, Iterator, Sequence

from bot.cards.card import Card, Weight
from bot.cards.private import receipts
from bot.cards.private.choosers import Option
from bot.cards.private.schemes import SCHEMES
from bot.cards.private.words import forecast, per_cent, somebody
from bot.cards.text import count, creature_name, good_name
from bot.desk import fields, reading
from bot.desk.forms import Act, Field, Look, Need, Values
from bot.desk.visit import Visit
from engine.core.cast import MAGISTRATE
from engine.core.world import Move, Refusal
from engine.wood import commands
from engine.wood.commands import THE_MAGISTRATE, Purpose
from engine.wood.goods import MAKES, Direction
from engine.wood.pieces import Stage
from engine.wood.rulebook import charge
from engine.wood.schemes.bribe import bounds


def _scheme(kind: str, move: Callable[..., Move], *asked: Field) -> Act:
    """`move` takes the Patron, and then the fields' values in order."""

    def pitch(visit: Visit, values: Values) -> str:
        return f"{SCHEMES[kind].pitch(visit.rules)}{_so_far(visit, values)}"

    return Act(
        name=kind,
        about=SCHEMES[kind].gist,
        fields=asked,
        pitch=pitch,
        move=lambda visit, values: move(visit.patron, *(values[it.name] for it in asked)),
    )


def _so_far(visit: Visit, values: Values) -> str:
    parts = [somebody(values[name]) for name in ("creature", "first", "second") if name in values]
    parts += [visit.names[values["patron"]]] if "patron" in values else []
    if "good" in values:
        good, direction = values["good"], values.get("direction")
        parts.append(forecast(good, direction) if direction else good_name(good))
    parts += [f"{values['amount']:,} pebbles"] if "amount" in values else []
    parts += [f"{per_cent(values['rate'])} a day"] if "rate" in values else []
    said = (values.get("good"), values.get("direction"))
    if any((it.good, it.direction.opposite) == said for it in visit.ledger.omens):
        parts.append("against your omen")
    return f"\n\nSo far: {' · '.join(parts)}" if parts else ""


# Lending


def _borrowers(visit: Visit, _values: Values) -> Iterator[Option]:
    wealth = {it.id: it.wealth for it in visit.market.residents}
    for it in visit.ledger.regards:
        detail = f"worth {wealth[it.creature]:,}; {it.trust} toward you"
        yield Option(it.creature, creature_name(it.creature), detail)


def _largest_loan(visit: Visit, values: Values) -> int:
    lent = sum(it.amount for it in visit.ledger.loans if it.creature == values["creature"])
    return min(visit.rules.debt_limit - lent, visit.ledger.free)


def _loans(visit: Visit, values: Values) -> Iterator[Option]:
    return fields.shares(visit.rules.least_loan, _largest_loan(visit, values))


def _rate(tenths: int) -> str:
    return f"{tenths / 10:g}"


def _rates(visit: Visit, _values: Values) -> Iterator[Option]:
    fair = visit.rules.fair_rate
    ladder = {fair // 2: "generous", fair * 3 // 2: "steep", 3 * fair: "usury", fair: "fair"}
    for rate in sorted(ladder):
        yield Option(_rate(rate), per_cent(rate), ladder[rate], fields.main_if(rate == fair))


def _terms(visit: Visit, values: Values) -> Iterator[Option]:
    longest = max(1, min(visit.rules.longest_loan, visit.ledger.days - visit.ledger.day))
    usual = (longest + 1) // 2
    for days in sorted({1, usual, longest}):
        interest = values["amount"] * values["rate"] * days // 1000
        yield Option(
            str(days), count(days, "day"), f"earns {interest:,}", fields.main_if(days == usual)
        )


_RATE = Field(
    "rate",
    "At what rate a day?",
    lambda text, *_: reading.rate(text),
    _rates,
    Need.SUGGESTED,
    "Such as 1 or 1.5%.",
    numeric=True,
    write=_rate,
)
_DAYS = Field(
    "days",
    "For how many days?",
    lambda text, *_: reading.whole(text),
    _terms,
    Need.SUGGESTED,
    numeric=True,
)


# Haggling


def _largest_deal(visit: Visit, values: Values) -> int:
    rules, ledger = visit.rules, visit.ledger
    dealt = sum(it.position.stake for it in ledger.deals if it.creature == values["creature"])
    return min(rules.deal_limit - dealt, ledger.free * 100 // max(1, rules.margin))


def _deals(visit: Visit, values: Values) -> Iterator[Option]:
    return fields.shares(visit.rules.least_deal, _largest_deal(visit, values))


def _prices(visit: Visit, values: Values) -> Iterator[Option]:
    price = visit.ledger.prices[values["good"]]
    sweetener = values["direction"].sign * charge(price, 3)
    for sugar, detail in enumerate(("today's, and too thin for it", "fair", "generous")):
        offer = max(1, price + sugar * sweetener)
        yield Option(str(offer), f"{offer:,}", detail, fields.main_if(sugar == 1))


_PRICE = Field(
    "price",
    "From what price?",
    lambda text, *_: reading.amount(text),
    _prices,
    Need.SUGGESTED,
    numeric=True,
)


# Bribing


def _takers(visit: Visit, values: Values) -> Iterator[Option]:
    yield from fields.council(visit, values)
    yield Option(THE_MAGISTRATE, MAGISTRATE, "lowers the odds against you, if she takes it")


def _read_taker(text: str, _visit: Visit, _values: Values) -> str:
    magistrate = {THE_MAGISTRATE: (MAGISTRATE, THE_MAGISTRATE, "the magistrate", "sedge")}
    return reading.one_of(
        text, fields.creature_names(MAKES) | magistrate, "anyone who takes bribes"
    )


def _purposes(_visit: Visit, values: Values) -> Iterator[Option]:
    if values["creature"] == THE_MAGISTRATE:
        yield Option(Purpose.FAVOUR, "Her doubt")
        return
    yield Option(Purpose.FAVOUR, "Favour", "its favourite hears its gossip", Weight.MAIN)
    yield Option(Purpose.NAME, "A name", "who else last whispered to it, and what")
    yield Option(Purpose.SILENCE, "Silence", "it will not testify against you")


def _largest_bribe(visit: Visit, values: Values) -> int:
    return min(bounds(visit.rules, values["creature"], values["purpose"])[1], visit.ledger.free)


def _bribes(visit: Visit, values: Values) -> Iterator[Option]:
    rules = visit.rules
    if values["purpose"] is not Purpose.FAVOUR:
        yield Option(str(rules.secret_price), f"{rules.secret_price:,}", "the going rate")
        return
    doubt = values["creature"] == THE_MAGISTRATE
    for points in sorted({rules.favourite_at, rules.trusting_at, rules.most_favour}):
        amount = points * (rules.pebbles_a_doubt if doubt else rules.pebbles_a_feeling)
        detail = f"{points} points off the odds" if doubt else f"its feeling for you +{points}"
        yield Option(
            str(amount), f"{amount:,}", detail, fields.main_if(points == rules.trusting_at)
        )


_TAKER = Field("creature", "Bribe whom?", _read_taker, _takers, choices=(*MAKES, THE_MAGISTRATE))
_PURPOSES = {it: (it.value,) for it in Purpose} | {Purpose.FAVOUR: ("favour", "favor")}
_PURPOSE = fields.named("purpose", "For what?", _PURPOSES, _purposes, Need.SUGGESTED)


def _bribe(patron: str, creature: str, purpose: Purpose, amount: int) -> Move:
    return commands.Bribe(patron, creature, amount, purpose)


# Bending


def _bends(_visit: Visit, _values: Values) -> Iterator[Option]:
    yield Option(Direction.RISE, "Hoard ▲", "hurts whoever goes long, or closes a short")
    yield Option(Direction.FALL, "Dump ▼", "hurts whoever goes short, or closes a long")


# Pacts


def _ally_of(visit: Visit, creature: str) -> str | None:
    return next(it.ally for it in visit.market.residents if it.id == creature)


def _unallied(visit: Visit, _values: Values) -> Iterator[Option]:
    for it in visit.ledger.regards:
        ally = _ally_of(visit, it.creature)
        detail = f"in a pact with {ally.capitalize()}" if ally else f"{it.trust} toward you"
        yield Option(it.creature, creature_name(it.creature), detail)


def _partners(visit: Visit, values: Values) -> Iterator[Option]:
    first = next(it for it in visit.market.residents if it.id == values["first"])
    for it in visit.market.residents:
        if it.makes and it is not first:
            felt = min(first.feelings.get(it.id, 0), it.feelings.get(first.id, 0))
            detail = "they are rivals" if felt <= visit.rules.wary_at else "they get along"
            yield Option(it.id, creature_name(it.id), "its ally" if it.ally else detail)


def _pacts(visit: Visit, values: Values) -> Iterator[Option]:
    allied = _ally_of(visit, values["first"]) == values["second"]
    yield Option("break", "Break their pact") if allied else Option("make", "Broker the pact")


_PACT = fields.named(
    "pact",
    "Make a pact, or break one?",
    {"make": ("make", "broker"), "break": ("break", "sunder")},
    _pacts,
    Need.SUGGESTED,
)


def _ally(patron: str, first: str, second: str, pact: str) -> Move:
    return commands.Ally(patron, first, second, sunder=pact == "break")


# Counters


async def _counters(visit: Visit, _values: Values) -> Sequence[Card]:
    plans = [plan for plan in visit.ledger.plans if plan.stage is Stage.COUNTERED]
    if not plans:
        raise Refusal("No counter is waiting for your answer.")
    return [receipts.counter(plan, visit.names) for plan in plans]


_NUMBER = Field("number", "Which?", lambda text, *_: reading.whole(text), lambda *_: ())

VERBS = (
    _scheme(
        "whisper",
        commands.Whisper,
        fields.councillor("creature", "Whisper to whom?", fields.listeners),
        fields.good("About which good?"),
        fields.direction("What will you say that it does?"),
    ),
    _scheme(
        "tip",
        commands.Tip,
        fields.patron("Tip which rival?"),
        fields.good("About which good?"),
        fields.direction("What will you say that it does?"),
    ),
    _scheme(
        "lend",
        commands.Lend,
        fields.councillor("creature", "Lend to whom?", _borrowers),
        fields.pebbles(_largest_loan, _loans),
        _RATE,
        _DAYS,
    ),
    _scheme(
        "haggle",
        commands.Haggle,
        fields.councillor("creature", "Haggle with whom?"),
        fields.good("Over which good?"),
        fields.direction("Which way do you bet that it goes?"),
        fields.pebbles(_largest_deal, _deals),
        _PRICE,
    ),
    _scheme(
        "bribe",
        _bribe,
        _TAKER,
        _PURPOSE,
        fields.pebbles(_largest_bribe, _bribes),
    ),
    _scheme(
        "bend",
        commands.Bend,
        fields.good("Bend which good?"),
        fields.direction("Which way?", _bends),
    ),
    _scheme(
        "ally",
        _ally,
        fields.councillor("first", "Which creature?", _unallied),
        fields.councillor("second", "And which other?", _partners),
        _PACT,
    ),
    _scheme(
        "denounce",
        commands.Denounce,
        fields.patron("Denounce which rival?"),
        fields.good("Placed on which good?"),
    ),
    Look(name="counter", about="See a creature's counter again", show=_counters, typed=False),
    Act(
        name="take",
        about="Agree to a creature's counter",
        fields=(_NUMBER,),
        move=lambda visit, it: commands.TakeCounter(visit.patron, it["number"]),
        typed=False,
    ),
)
