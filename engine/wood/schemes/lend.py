"""Lend: pebbles to a creature, at a rate, for a term."""

from dataclasses import replace

from engine.core.world import Refusal
from engine.wood import purses, ruin, seats
from engine.wood.commands import Lend
from engine.wood.night import Night
from engine.wood.outlook import Outlook, outlook_of
from engine.wood.pieces import Loan, Notice, What
from engine.wood.schemes.offers import Hearing, Terms, best_offers
from engine.wood.state import Forest, Patron

_PEBBLES_THANKED = 40  # of a loan, for each point of gratitude


def check(forest: Forest, patron: Patron, loan: Lend) -> int:
    rules = forest.rules
    seats.require_liberty(forest, patron, spending=True)
    seats.councillor(forest, loan.creature)
    longest = min(rules.longest_loan, forest.days - forest.day)
    if longest < 1:
        raise Refusal("It is the last day, and no loan could be repaid inside the chapter.")
    if not rules.least_loan <= loan.amount <= rules.debt_limit:
        raise Refusal(f"A loan is {rules.least_loan} to {rules.debt_limit} pebbles.")
    if not 0 <= loan.rate <= rules.highest_rate:
        raise Refusal(
            f"A rate is 0% to {rules.highest_rate / 10:g}% a day; "
            f"about {rules.fair_rate / 10:g}% is fair."
        )
    if not 1 <= loan.days <= longest:
        raise Refusal(f"A loan made today can run for at most {longest} days, and at least 1.")
    return loan.amount


def _interest(loan: Lend) -> int:
    return loan.amount * loan.rate * loan.days // 1000


def _room(forest: Forest, creature: str) -> int:
    return forest.rules.debt_limit - purses.debts(forest, creature)


def _ceiling(it: Outlook, feeling: int) -> int:
    """The highest rate that it will bear: more if it is hard up, bold, or fond of the lender."""
    need = max(0.0, 1 - it.spare / it.rules.council_purse)
    return round(it.rules.fair_rate * (0.9 + need + 0.5 * it.character.boldness + feeling / 200))


def hear(forest: Forest, loan: Lend) -> Hearing:
    it, room = outlook_of(forest, loan.creature), _room(forest, loan.creature)
    ceiling = _ceiling(it, forest.creatures[loan.creature].feelings.get(loan.patron, 0))

    def terms(offer: Lend) -> Terms:
        words = f"a loan of {offer.amount} for {offer.days} days at {offer.rate / 10:g}% a day"
        return Terms(offer, words, _interest(replace(offer, rate=ceiling)) - _interest(offer))

    asked = replace(loan, amount=min(loan.amount, room), rate=min(loan.rate, ceiling) * 4 // 5)
    countering = asked != loan and asked.amount >= forest.rules.least_loan
    acceptable = loan.rate <= ceiling and loan.amount <= room
    return Hearing(terms(loan), acceptable, terms(asked) if countering else None, it)


def carry_out(night: Night) -> None:
    forest = night.forest
    for patron, loan in best_offers(night, Lend, lambda loan: -loan.rate, _room):
        forest.books.move(patron.id, loan.creature, loan.amount)
        owed = loan.amount + _interest(loan)
        patron.loans.append(Loan(loan.creature, loan.amount, owed, forest.day + loan.days))
        thanks = loan.amount // _PEBBLES_THANKED * min(loan.days, 3) // 3
        night.stir(loan.creature, patron.id, thanks, "you lent to me")
        night.tell(patron, Notice(What.LENT, who=loan.creature, figure=loan.amount))


def come_due(night: Night) -> None:
    forest = night.forest
    for patron in night.patrons:
        for loan in [loan for loan in patron.loans if loan.due <= forest.day]:
            if ruin.demand(night, forest.creatures[loan.creature], loan.owed):
                patron.loans.remove(loan)
                forest.books.move(loan.creature, patron.id, loan.owed)
                interest = loan.owed - loan.amount
                night.tell(patron, Notice(What.REPAID, interest, loan.creature, figure=loan.owed))
