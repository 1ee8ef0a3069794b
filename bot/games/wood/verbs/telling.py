"""The one form that holds a whisper, its pitch and a bet."""

from collections.abc import Iterator

from bot.cards.text import called, capital, creature_name, salt
from bot.commands import reading
from bot.commands.context import Context
from bot.commands.fields import by_name, shares
from bot.commands.forms import Act, Field, Need, Values
from bot.commands.seam import Blank, Part, Pick, Sheet
from bot.games.wood import fields
from bot.games.wood.words import HINTS, claim
from engine.core.world import Move
from engine.wood import most
from engine.wood.creatures.pieces import Trust
from engine.wood.rumours.hearing import SOFT_SPOTS
from engine.wood.rumours.messages import Whisper
from engine.wood.rumours.pitches import APPEALS
from engine.wood.trade.goods import GOODS, Direction
from engine.wood.trade.messages import Trade
from engine.wood.trade.pieces import Omen, settles
from engine.wood.views import Ledger, Regard, WoodView

QUOTED = "A model reads it, and it may be quoted: at dusk if it spreads, or else after the finale."
TRUTHS = {True: "the truth", False: "a lie", None: "a guess"}

_CLAIMS = {f"{good} {way}": (good, way) for good in GOODS for way in Direction}
_ON_THE_OMEN, _ON_THE_CRAZE, _NO_BET = "omen", "craze", "none"


def ear(ledger: Ledger, it: Regard) -> str:
    facts = [HINTS[it.creature]]
    facts += [f"{it.trust} toward you"] if it.trust is not Trust.NEUTRAL else []
    facts += [f"tired of {r.appeal} today" for r in ledger.rumours if r.creature == it.creature]
    return "; ".join(facts)


def sheet(ctx: Context[WoodView], values: Values) -> Sheet:
    """It comes filled in with a sound move, so that a newcomer need only send it."""
    ledger = ctx.view.ledger
    claims = tuple(
        Pick(name, claim(*it), capital(TRUTHS[settles(ledger.tomorrow, *it)]))
        for name, it in _CLAIMS.items()
    )
    ears = tuple(
        Pick(it.creature, creature_name(it.creature), capital(ear(ledger, it)))
        for it in ledger.regards
    )
    who = values.get("creature") or _likeliest_ear(ledger)
    hand = tuple(Pick(str(n), *_halves(it)) for n, it in enumerate(ledger.pitches, 1))
    parts = [
        Part("claim", "Tomorrow night…", "", claims, _claim(ledger, values), required=True),
        Part("creature", "Whisper it to", "Each has its weakness.", ears, who, required=True),
        Part("pitch", "Your pitch", QUOTED, given=f"{called(who)} {HINTS[who]}."),
        Part(
            "ready_made",
            "Or a ready-made pitch" if ctx.own_words else "Your pitch",
            "Used if you write none. With neither, the likeliest is taken.",
            hand,
        ),
    ]
    if bets := tuple(_bets(ctx)):
        sure = [it.value for it in bets if it.value.startswith(_ON_THE_OMEN)]
        parts.append(Part("bet", "And a bet", "Nobody sees it.", bets, next(iter(sure), _NO_BET)))
    return Sheet("Whisper", VERB.name, tuple(it for it in parts if it.picks or ctx.own_words))


def _halves(line: str) -> tuple[str, str]:
    """A phone shows about this much of a choice's label, and the rest under it."""
    first = line[:36].rpartition(" ")[0] if len(line) > 36 else line
    return first, line.removeprefix(first).strip()


def _claim(ledger: Ledger, values: Values) -> str:
    """What was asked for, or else the omen, or else a guess that rivals cannot foresee."""
    wanted = [
        name
        for name, (good, way) in _CLAIMS.items()
        if values.get("good", good) is good and values.get("direction", way) is way
    ]
    for truth in (True, None):
        if so := [it for it in wanted if settles(ledger.tomorrow, *_CLAIMS[it]) is truth]:
            return so[salt(*ledger.pitches) % len(so)] if truth is None else so[0]
    return wanted[0]


def _likeliest_ear(ledger: Ledger) -> str:
    dealt = [APPEALS[it] for it in ledger.pitches]
    tired = {it.creature for it in ledger.rumours}

    def promise(it: Regard) -> tuple[bool, bool, int, int]:
        spot = SOFT_SPOTS[it.creature]
        fits = spot in dealt and it.trust is not Trust.HOSTILE
        return fits, it.creature not in tired, it.feeling, -dealt.index(spot) if fits else 0

    return max(ledger.regards, key=promise).creature


def _bets(ctx: Context[WoodView]) -> Iterator[Pick]:
    ledger, rules = ctx.view.ledger, ctx.view.rules
    largest = most(rules, ledger, GOODS[0], Direction.RISE)
    if not ledger.may_bet or ledger.orders or largest < rules.least_order:
        return
    amounts = [it.value for it in shares(rules.least_order, largest)][-2:]
    yield Pick(_NO_BET, "No bet")
    for it in amounts if isinstance(omen := ledger.tomorrow, Omen) else ():
        assert isinstance(omen, Omen)
        label = f"{it} on your omen: {omen.good} to {omen.direction}"
        yield Pick(f"{_ON_THE_OMEN} {it}", label, "A sure win, which the magistrate may notice")
    for it in amounts:
        detail = "Sold before the truth is out. Placed only if you are believed"
        yield Pick(f"{_ON_THE_CRAZE} {it}", f"{it} on the craze that your rumour starts", detail)


def _read_bet(text: str, ctx: Context[WoodView], values: Values) -> Trade | None:
    kind, _, amount = text.partition(" ")
    omen, (good, way) = ctx.view.ledger.tomorrow, _CLAIMS[values["claim"]]
    if kind == _ON_THE_CRAZE:
        return Trade(ctx.patron, good, way, reading.amount(amount), cash_out=True)
    if kind == _ON_THE_OMEN and isinstance(omen, Omen):
        return Trade(ctx.patron, omen.good, omen.direction, reading.amount(amount))
    return None


def _move(ctx: Context[WoodView], it: Values) -> Move:
    pitch = fields.chosen(it["pitch"] or it["ready_made"], ctx.view.ledger.pitches)
    return Whisper(ctx.patron, it["creature"], *_CLAIMS[it["claim"]], pitch, bet=it["bet"])


_LINE = fields.line("pitch", "", lambda ledger, _: ledger.pitches, lambda _: Blank("", QUOTED))
VERB = Act(
    name="tell",
    about="Whisper and bet at once",
    fields=(
        Field("claim", "", by_name({it: [it] for it in _CLAIMS}, "a claim"), lambda *_: ()),
        fields.councillor("creature", "Whisper to whom?"),
        Field("bet", "", _read_bet, lambda *_: (), Need.SPARE),
        Field("ready_made", "", _LINE.read, lambda *_: (), Need.SPARE),
        _LINE,
    ),
    move=_move,
    typed=False,
)
