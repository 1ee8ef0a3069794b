"""The buttons that fit a Patron's situation."""

from bot.cards.card import Button, Weight
from bot.cards.private.steps import step
from bot.cards.private.words import side
from engine.wood.pieces import Omen, Phase
from engine.wood.views import Ledger

READY = Button("Ready for dusk", "ready")


def may_trade(ledger: Ledger) -> bool:
    return ledger.phase is Phase.TRADING and not (ledger.frozen or ledger.exiled)


def unfollowed(ledger: Ledger) -> list[Omen]:
    """Omens on which the Patron has neither a position nor an order, soonest first."""
    placed = {(it.good, it.direction) for it in ledger.orders}
    placed |= {(it.good, it.direction) for it in ledger.positions}
    waiting = [omen for omen in ledger.omens if (omen.good, omen.direction) not in placed]
    return sorted(waiting, key=lambda omen: omen.day)


def follow(omen: Omen) -> Button:
    verb = side(omen.direction)
    return Button(f"Follow it: {verb} {omen.good}", step(verb, omen.good), Weight.MAIN)


def omen_moves(omen: Omen, ledger: Ledger) -> tuple[Button, ...]:
    moves = [follow(omen)] if may_trade(ledger) else []
    if ledger.schemes_left and not ledger.exiled:
        moves.append(Button("Whisper it", step("whisper", "", omen.good, omen.direction)))
        moves.append(
            Button("Bait with it", step("whisper", "", omen.good, omen.direction.opposite))
        )
    return tuple(moves)


def pleas(ledger: Ledger) -> tuple[Button, ...]:
    if not ledger.case:
        return ()
    return (
        Button(f"Confess: pay {ledger.case.confession:,}", "plead/confess", Weight.GRAVE),
        Button("Deny it", "plead/deny"),
    )


def closing(ledger: Ledger) -> tuple[Button, ...]:
    """For positions whose omens have landed."""
    awaited = {omen.good for omen in ledger.omens} | {order.good for order in ledger.orders}
    idle = [it.good for it in ledger.positions if it.good not in awaited and may_trade(ledger)]
    return tuple(Button(f"Close {good}", step("close", good)) for good in idle)
