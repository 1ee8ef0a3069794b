"""Denounce: post a bond on the claim that a rival is placed for a legend still to come."""

from engine.core.world import Refusal
from engine.wood import purses, seats
from engine.wood.books import COURT
from engine.wood.commands import Denounce
from engine.wood.night import Night
from engine.wood.pieces import Claim, Notice, Offence, What
from engine.wood.state import Forest, Patron


def check(forest: Forest, patron: Patron, claim: Denounce) -> int:
    seats.require_trading(forest)
    seats.rival(forest, patron, claim.rival, "denounce")
    if any((it.rival, it.good) == (claim.rival, claim.good) for it in patron.claims):
        raise Refusal(f"Your last claim against them on {claim.good} has not come due yet.")
    return forest.rules.bond


def carry_out(night: Night) -> None:
    forest = night.forest
    for patron, it in night.planned(Denounce):
        forest.books.move(patron.id, COURT, forest.rules.bond)
        patron.claims.append(Claim(forest.day, it.rival, it.good))


def come_due(night: Night) -> None:
    exposed: set[tuple[str, str]] = set()
    for patron in night.patrons:
        for claim in [it for it in patron.claims if night.is_due(it.good, it.day)]:
            patron.claims.remove(claim)
            if not _sound(night, claim):
                bond = night.forest.rules.bond
                night.tell(patron, Notice(What.CLAIM_WRONG, -bond, claim.rival, claim.good))
                continue
            _uphold(night, patron, claim, fresh=(claim.rival, claim.good) not in exposed)
            exposed.add((claim.rival, claim.good))


def _sound(night: Night, claim: Claim) -> bool:
    legend = night.legends.get(claim.good)
    staked = night.stakes.get((claim.rival, claim.good), 0)
    return legend is not None and legend.direction.sign * staked >= night.forest.rules.placed_at


def _uphold(night: Night, patron: Patron, claim: Claim, *, fresh: bool) -> None:
    forest, rules, rival = night.forest, night.forest.rules, night.forest.patrons[claim.rival]
    forest.books.move(COURT, patron.id, rules.bond)
    paid = purses.pay_bounty(forest, rival.id, patron, rules.bond)
    if fresh:  # a crowd of accusers tells her no more than one
        night.suspect(rival, rules.denounced_heat, Offence.DENOUNCED, claim.good)
    night.tell(patron, Notice(What.CLAIM_RIGHT, paid, rival.id, claim.good))
    night.tell(rival, Notice(What.DENOUNCED, -paid, patron.id, claim.good))
