"""Haggle: a private forward deal with a creature, with no fee and no mark on the price."""

from dataclasses import replace
from math import ceil

from engine.core.world import Refusal
from engine.wood import orders, ruin, seats
from engine.wood.commands import Haggle
from engine.wood.goods import MAKES, Direction
from engine.wood.night import Night
from engine.wood.outlook import Outlook, outlook_of
from engine.wood.pieces import Deal, Notice, Offence, Position, What
from engine.wood.rulebook import charge, part
from engine.wood.schemes.offers import Hearing, Terms, best_offers
from engine.wood.state import Forest, Patron

_PEBBLES_FELT = 3  # won or lost, for each point of feeling


def check(forest: Forest, patron: Patron, deal: Haggle) -> int:
    rules, price = forest.rules, forest.price(deal.good)
    seats.require_liberty(forest, patron, spending=True)
    seats.councillor(forest, deal.creature)
    if deal.good is MAKES[deal.creature] and deal.direction is Direction.FALL:
        raise Refusal(f"{deal.creature.capitalize()} makes {deal.good}, and will never buy any.")
    if not rules.least_deal <= deal.amount <= rules.deal_limit:
        raise Refusal(f"A deal is for {rules.least_deal} to {rules.deal_limit} pebbles.")
    if not ceil(price / 2) <= deal.price <= price * 2:
        raise Refusal(
            f"The price of {deal.good} is {price}. Name one from {ceil(price / 2)} to {price * 2}."
        )
    orders.check_limit(forest, patron, deal.good, patron.orders.get(deal.good), deal.amount)
    return charge(deal.amount, rules.margin)


def _room(forest: Forest, creature: str) -> int:
    deals = (deal for patron in forest.patrons.values() for deal in patron.deals)
    dealt = sum(deal.position.stake for deal in deals if deal.creature == creature)
    return min(forest.rules.deal_limit, forest.books.has(creature)) - dealt


def _premium(it: Outlook, feeling: int) -> float:
    """The least that it wants over the market: more if it is timid, less from a friend."""
    return max(0.005, 0.01 + 0.02 * (1 - it.character.boldness) - feeling / 2000)


def hear(forest: Forest, deal: Haggle) -> Hearing:
    it, room = outlook_of(forest, deal.creature), _room(forest, deal.creature)
    price, sign = it.prices[deal.good], deal.direction.sign
    premium = _premium(it, forest.creatures[deal.creature].feelings.get(deal.patron, 0))
    reserve = price + sign * ceil(price * premium)

    def terms(offer: Haggle) -> Terms:
        verb = "sell" if offer.direction is Direction.RISE else "buy"
        words = f"you {verb} {offer.amount} pebbles of {offer.good} at {offer.price}, now {price}"
        return Terms(offer, words, offer.amount * sign * (offer.price - price) / price)

    dearer = sign * max(sign * deal.price + 1, sign * reserve)
    asked = replace(deal, amount=min(deal.amount, room), price=dearer)
    countering = asked.amount >= forest.rules.least_deal and price / 2 <= dearer <= price * 2
    acceptable = sign * (deal.price - reserve) >= 0 and deal.amount <= room
    return Hearing(terms(deal), acceptable, terms(asked) if countering else None, it)


def carry_out(night: Night) -> None:
    forest = night.forest

    def merit(deal: Haggle) -> float:
        return deal.direction.sign * (deal.price / forest.price(deal.good) - 1)

    for patron, it in best_offers(night, Haggle, merit, _room):
        position = Position.at(it.price, it.good, it.direction, it.amount, forest.day)
        patron.deals.append(Deal(it.creature, position))
        night.tell(
            patron, Notice(What.DEAL_STRUCK, 0, it.creature, it.good, it.direction, it.price)
        )


def come_due(night: Night) -> None:
    for patron in night.patrons:
        for deal in list(patron.deals):
            if night.is_due(deal.position.good, deal.position.opened):
                _settle(night, patron, deal)


def _settle(night: Night, patron: Patron, deal: Deal) -> None:
    forest, rules, it, who = night.forest, night.forest.rules, deal.position, deal.creature
    price = forest.price(it.good)
    gain = it.gain_at(price)
    if night.went(it.good, it.direction):
        staked = night.stakes.get((patron.id, it.good), 0)
        night.stakes[patron.id, it.good] = staked + it.direction.sign * it.stake
    if ruin.demand(night, forest.creatures[who], gain):
        if gain > 0 and night.went(it.good, it.direction):
            night.suspect(patron, part(gain, rules.heat_a_hundred), Offence.DEAL, it.good, gain)
            patron.give_away(who)
        patron.deals.remove(deal)
        forest.books.move(who, patron.id, gain)
        why = "you fleeced me" if gain > 0 else "I got the better of you"
        night.stir(who, patron.id, int(-gain / _PEBBLES_FELT), why)
        night.tell(patron, Notice(What.DEAL_SETTLED, gain, who, it.good, it.direction, price))
