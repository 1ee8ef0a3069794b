"""What a dawn's letter and the ledger both say."""

from collections.abc import Iterable

from bot.cards.names import Names
from bot.cards.text import creature_name, listed, quoted, signed
from bot.games.wood.letters.moves import saleable
from bot.games.wood.words import forecast, foretold, ordered, record, said
from engine.wood.phrases import Notice
from engine.wood.rulebook import Rulebook, charge
from engine.wood.rumours.pieces import Rumour
from engine.wood.trade.pieces import Order, settles
from engine.wood.views import Ledger

_IN_REACH = -30  # points of mercy that a well-aimed defence can make up
_VERDICTS = {True: "Your omen says **true**.", False: "Your omen says **false**."}


def news(notices: Iterable[Notice], names: Names) -> list[str]:
    """The largest sums first."""
    return [
        f"**{signed(it.pebbles)}** " * bool(it.pebbles) + said(it.said, names)
        for it in sorted(notices, key=lambda it: -abs(it.pebbles))
    ]


def tonight(ledger: Ledger, names: Names, rules: Rulebook) -> list[str]:
    lines = [f"You know: {foretold(ledger.tonight)}."] if ledger.tonight else []
    lines += (f"- {rumour(it, ledger, names)}" for it in ledger.rumours)
    lines += tips(ledger, names, ledger.day - 1)
    lines += (f"Your bet: {ordered(it)}.{_cash(it, ledger, rules)}" for it in ledger.positions)
    return lines + [
        f"Your bet with {creature_name(it.creature)}: {it.amount:,} against {it.prize:,} on "
        f"{it.good}."
        for it in ledger.deals
    ]


def rumour(it: Rumour, ledger: Ledger, names: Names) -> str:
    told = f"{it.good} will {it.direction}"
    if it.teller == ledger.patron:
        return f"**Your own rumour** is running: {told}."
    teller = f"**{names[it.teller]}** {record(ledger.records[it.teller])}".strip()
    line = f"{teller} {'**swears**' if it.sworn else 'says'} {told}."
    if it.good in ledger.answers:
        return f"{line} You {'back' if ledger.answers[it.good] else 'call'} it."
    known = settles(ledger.tonight, it.good, it.direction)
    return line if known is None else f"{line} {_VERDICTS[known]}"


def crazes(ledger: Ledger, rules: Rulebook) -> list[str]:
    return [f"You have {ordered(it)}.{_cash(it, ledger, rules)}" for it in saleable(ledger)]


def _cash(bet: Order, ledger: Ledger, rules: Rulebook) -> str:
    crazes = [it.craze for it in ledger.rumours if it.good is bet.good]
    gain = bet.gain(100 + sum(crazes)) - charge(bet.amount, rules.fee)
    return f" The craze would pay {gain:,}." if gain > 0 else ""


def tips(ledger: Ledger, names: Names, day: int) -> list[str]:
    return [
        f"{names[it.tipster]} tipped you that {forecast(it.good, it.direction)}."
        + (f" {quoted(it.words)}" if it.words else "")
        for it in ledger.tips
        if it.day == day
    ]


def tomorrow(ledger: Ledger, names: Names) -> list[str]:
    lines = [f"{foretold(ledger.tomorrow)}."] if ledger.tomorrow else []
    return lines + tips(ledger, names, ledger.day)


def plight(ledger: Ledger) -> list[str]:
    lines = [
        "The court has stopped your bets and schemes. You can still whisper, back and call."
    ] * ledger.barred
    if case := ledger.case:
        lines.append(
            f"You are on trial. Confess and pay {case.confession:,}, or risk {case.fine:,}."
        )
        lines += leanings(ledger)
    return lines


def leanings(ledger: Ledger) -> list[str]:
    groups: dict[str, list[str]] = {}
    for juror, mercy in sorted(ledger.leanings.items(), key=lambda it: -it[1]):
        lean = (
            "Leaning your way"
            if mercy >= 0
            else "Could be swayed"
            if mercy >= _IN_REACH
            else "Set against you"
        )
        groups.setdefault(lean, []).append(creature_name(juror))
    return [f"{lean}: {listed(jurors)}." for lean, jurors in groups.items()]
