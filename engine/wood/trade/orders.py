"""Sealing and withdrawing a Patron's bets during the day."""

from dataclasses import replace

from engine.core.world import Refusal, Result
from engine.wood.chapter import seats
from engine.wood.rulebook import Rulebook
from engine.wood.state import Forest, Patron
from engine.wood.trade import purses
from engine.wood.trade.goods import Direction, Good
from engine.wood.trade.messages import Close, OrderSealed, OrderWithdrawn, Trade, WithdrawOrder
from engine.wood.trade.pieces import Order, settles
from engine.wood.views import Ledger


def trade(forest: Forest, patron: Patron, move: Trade) -> Result:
    order = patron.orders[move.good] = lawful(forest, patron, move)
    return _sealed(forest, patron, order, running=False)


def lawful(forest: Forest, patron: Patron, move: Trade) -> Order:
    rules = forest.rules
    seats.require_liberty(forest, patron)
    seats.require_tomorrow(forest, "bet on")
    if move.amount < rules.least_order:
        raise Refusal(f"The smallest bet is {rules.least_order} pebbles.")
    others = sum(it.amount for it in patron.orders.values() if it.good is not move.good)
    if others + move.amount > rules.bet_limit:
        placed = f", and you have {others:,} on other goods" if others else ""
        raise Refusal(f"A day's bets come to {rules.bet_limit:,} at most{placed}.")
    replaced = patron.orders.get(move.good)
    free = purses.free(forest, patron) + (
        purses.held_for(rules, replaced.amount) if replaced else 0
    )
    if (needed := purses.held_for(rules, move.amount)) > free:
        raise purses.ShortOfPebbles(free, needed, "bet")
    return Order(move.good, move.direction, move.amount, forest.day + 1, move.cash_out)


def close(forest: Forest, patron: Patron, move: Close) -> Result:
    """Tonight's bet on the good, or else the one that was sealed today."""
    running = move.good in patron.positions
    bets = patron.positions if running else patron.orders
    if move.good not in bets:
        raise Refusal(f"You have no bet on {move.good}.")
    bets[move.good] = replace(bets[move.good], cash_out=move.cash_out)
    return _sealed(forest, patron, bets[move.good], running=running)


def withdraw(forest: Forest, patron: Patron, move: WithdrawOrder) -> Result:
    if move.good not in patron.orders:
        raise Refusal(f"You have sealed no bet on {move.good} today.")
    order = patron.orders.pop(move.good)
    return Result(OrderWithdrawn(patron.id, order, purses.free(forest, patron)))


def _sealed(forest: Forest, patron: Patron, order: Order, *, running: bool) -> Result:
    foretold = settles(patron.omen_of(order.due), order.good, order.direction)
    free, may_whisper = purses.free(forest, patron), not (running or patron.whisper)
    return Result(OrderSealed(patron.id, order, running, foretold, free, may_whisper))


def most(rules: Rulebook, ledger: Ledger, good: Good, direction: Direction) -> int:
    """The largest bet that the limit and the free pebbles allow, which is the same either way."""
    replaced = sum(it.amount for it in ledger.orders if it.good is good)
    room = rules.bet_limit - sum(it.amount for it in ledger.orders) + replaced
    free = ledger.free + purses.held_for(rules, replaced)
    return max(0, min(room, free * 100 // (100 + rules.fee)))
