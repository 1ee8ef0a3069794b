"""Phrases that the wood's cards and pages share."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.cards.names import Names
from bot.cards.text import count, creature_name, listed, pebbles
from engine.core.cast import MAGISTRATE
from engine.core.world import PatronId
from engine.wood.chapter.messages import Honour
from engine.wood.court.pieces import THE_MAGISTRATE, Case, Offence, Reason
from engine.wood.phrases import Phrase
from engine.wood.rulebook import Rulebook, part
from engine.wood.rumours.pieces import Rumour
from engine.wood.trade.goods import Direction, Good
from engine.wood.trade.pieces import Calm, Omen, Order
from engine.wood.views import Ledger

_GOODS = {
    Good.ACORNS: "🌰",
    Good.BERRIES: "🍓",
    Good.HONEY: "🍯",
    Good.MUSHROOMS: "🍄",
    Good.FIREWOOD: "🪵",
}
SINGULAR = {Good.ACORNS: "acorn", Good.BERRIES: "berry", Good.MUSHROOMS: "mushroom"}


def arrow(direction: Direction) -> str:
    return "▲" if direction is Direction.RISE else "▼"


def good_emoji(good: Good) -> str:
    return _GOODS[good]


def good_name(good: Good) -> str:
    """As in "🍯 honey", which no line's end can part."""
    return f"{_GOODS[good]}\N{NO-BREAK SPACE}{good}"


EMBLEMS: dict[str, str] = {
    Honour.WINNER: "👑",
    Honour.LIAR: "🎭",
    Honour.SUSPECT: "⚖️",
    Honour.ORACLE: "🔮",
    Honour.DARLING: "💐",
    Honour.USURER: "📜",
    Honour.INFORMER: "👂",
}


def change(before: int, after: int) -> str:
    if after == before:
        return "steady"
    way = Direction.RISE if after > before else Direction.FALL
    return f"{arrow(way)}{max(1, round(100 * abs(after - before) / before))}%"


def side(direction: Direction) -> str:
    return "long" if direction is Direction.RISE else "short"


def forecast(good: Good, direction: Direction) -> str:
    return f"{good_name(good)} will {direction}"


def somebody(creature: str) -> str:
    return MAGISTRATE if creature == THE_MAGISTRATE else creature_name(creature)


def per_cent(tenths: int) -> str:
    return f"{tenths / 10:g}%"


_RECORD_SHOWN = 8
# What each councillor falls for, as the wood would put it.
HINTS = {
    "oona": "wants to see the figures",
    "gorse": "lies awake, fearing the worst",
    "tibbet": "cannot bear to be left out",
    "vesper": "has never had enough",
    "murk": "loves to be admired",
}


def said(phrase: Phrase, names: Names) -> str:
    return phrase.text.format(*(names[patron] for patron in phrase.patrons))


def claim(good: Good, direction: Direction) -> str:
    """As in "🍯▲ Honey will rise"."""
    return f"{good_emoji(good)}{arrow(direction)} {good.capitalize()} will {direction}"


def foretold(omen: Omen | Calm) -> str:
    if isinstance(omen, Omen):
        return forecast(omen.good, omen.direction)
    return f"{listed(map(good_name, omen.goods))} won't move"


def ordered(order: Order) -> str:
    how = ", to cash out" * order.cash_out
    return f"{order.amount:,} on {good_name(order.good)} to {order.direction}{how}"


def record(truths: Sequence[bool]) -> str:
    """A teller's rumours so far, the latest last."""
    return "".join("✅" if true else "❌" for true in truths[-_RECORD_SHOWN:])


def craze(rumour: Rumour) -> str:
    return f"{arrow(rumour.direction)}{abs(rumour.craze)}%"


def terms(rules: Rulebook, stake: int) -> str:
    """What an answer stands to make, and to lose."""
    forfeit = part(stake, rules.liars_forfeit)
    return f"Back wins {stake:,} if true. Call wins {forfeit:,} if false. Wrong costs {stake:,}."


def means(free: int, schemes_left: int) -> str:
    return f"{pebbles(max(0, free))} free · {count(schemes_left, 'scheme')} left this chapter"


def warmth(ledger: Ledger, rules: Rulebook) -> str:
    """Nothing until it is worth a thought, nor once the magistrate has named her last."""
    if (
        ledger.case
        or not ledger.on
        or ledger.day == ledger.days
        or 2 * ledger.heat < rules.heat_line
    ):
        return ""
    if ledger.heat >= rules.heat_line:
        return f"⚖️ Heat **{ledger.heat}**: the hottest is tried next."
    return f"⚖️ Heat **{ledger.heat}** of {rules.heat_line}, from winning."


OFFENCES = {
    Offence.WIN: "lucky bet",
    Offence.DEAL: "lucky deal",
    Offence.RUMOUR: "true rumour",
    Offence.CRONY: "oddly loyal backer",
    Offence.BEND: "bent price",
    Offence.DENOUNCED: "hidden bet",
    Offence.BRIBE: "bribe",
    Offence.FALSE_WITNESS: "disbelieved statement",
}


def charges(case: Case) -> str:
    counts = Counter(OFFENCES[it.offence] for it in case.evidence)
    return listed(count(times, offence) for offence, times in counts.items()) or "her suspicions"


REASONS = {
    Reason.CHARGES: "unmoved",
    Reason.GRUDGE: "having been lied to",
    Reason.DEFENCE: "swayed by the defence",
    Reason.WITNESSES: "heeding the witnesses",
    Reason.FELLOWS: "following other jurors",
    Reason.FRIENDSHIP: "as a personal favour",
}


def fleecings(
    taken: Mapping[tuple[PatronId, PatronId], int],
) -> list[tuple[int, PatronId, PatronId]]:
    """What passed between each two Patrons on balance, the most first: sum, taker and loser."""
    net = ((much - taken.get((b, a), 0), a, b) for (a, b), much in taken.items())
    return sorted((it for it in net if it[0] > 0), reverse=True)
