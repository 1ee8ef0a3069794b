"""Bend: hoard or dump a good, for one clearing, at everyone else's expense."""

from engine.core.world import Refusal
from engine.wood import seats
from engine.wood.books import CARAVAN
from engine.wood.commands import Bend
from engine.wood.night import Night
from engine.wood.pieces import Notice, Offence, What
from engine.wood.state import Forest, Patron


def check(forest: Forest, patron: Patron, bend: Bend) -> int:
    seats.require_liberty(forest, patron, spending=True)
    if any(isinstance(it.scheme, Bend) and it.scheme.good is bend.good for it in patron.plans):
        raise Refusal(f"You are bending {bend.good} tonight already.")
    return forest.rules.bend_cost


def carry_out(night: Night) -> None:
    for patron, bend in night.planned(Bend):
        night.bends.setdefault(bend.good, {})[patron.id] = bend.direction


def send_bills(night: Night) -> None:
    rules = night.forest.rules
    for patron, it in night.planned(Bend):
        night.forest.books.move(patron.id, CARAVAN, rules.bend_cost)
        night.suspect(patron, rules.bend_heat, Offence.BEND, it.good)
        price = night.bent(it.good, night.cleared[it.good])
        night.tell(patron, Notice(What.BENT, -rules.bend_cost, "", it.good, it.direction, price))
