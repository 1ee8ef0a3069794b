"""Patrons' bets at dusk: filled on one night, and closed on the next."""

from engine.wood.court import heat
from engine.wood.night import Night
from engine.wood.phrases import Source
from engine.wood.rulebook import charge
from engine.wood.state import Patron
from engine.wood.trade.pieces import Order, settles


def fill(night: Night) -> None:
    for patron in night.patrons:
        patron.positions |= patron.orders


def cash_out(night: Night) -> None:
    for patron in night.patrons:
        for bet in [it for it in patron.positions.values() if it.cash_out]:
            craze = night.crazes[bet.good]
            how = f"was cashed out {'of the craze' if craze else 'with no craze to sell into'}"
            _close(night, patron, bet, bet.gain(100 + craze), Source.BET, how)


def close(night: Night) -> None:
    """A bet is on the legend alone, whatever else moves the price that night."""
    day = night.forest.day
    for patron in night.patrons:
        for bet in list(patron.positions.values()):
            legend = night.legends.get(bet.good)
            gain = bet.gain(*legend.ratio) if legend else 0
            foretold = bool(settles(patron.omen_of(day), bet.good, bet.direction))
            how = "came good" if gain > 0 else "went the other way" if gain else "met no legend"
            night.closed[patron.id, bet.good] = bet, gain
            _close(night, patron, bet, gain, Source.OMEN if foretold else Source.BET, how)
            if gain > 0:
                heat.for_winning(night, patron, bet.good, gain, foretold=foretold)


def _close(night: Night, patron: Patron, bet: Order, gain: int, source: Source, how: str) -> None:
    """The fee is taken now, so that a bet has one figure: what it made."""
    del patron.positions[bet.good]
    made = gain - charge(bet.amount, night.forest.rules.fee)
    night.pay(patron, made, source, f"Your bet on {bet.good} to {bet.direction} {how}.")
