"""Everything that a Patron does, for any front: steps and typed commands in, cards out.

    dispatcher = Dispatcher(runtime, games)
    await dispatcher.step(caller, "long/honey/250", meant_for=moment)      # a button or a select
    await dispatcher.command(caller, "long", {"good": "Honey", "amount": "250"}, key=interaction_id)
    await dispatcher.suggest(caller, "long", "amount", {"good": "honey", "amount": "2"})
    Dispatcher.replaces(step)  # known at once, for a front that must acknowledge before it answers
    dispatcher.blank(step)  # also at once: what to ask first, if the step wants a Patron's words
    await dispatcher.hand_in(caller, step, moment, answers, key)  # a Reply's sheet, filled in

The first two give a Reply, and a refusal is a card like any other. A step needs no key: clicked
twice, it takes effect once. `dispatcher.commands` holds the form of every typed command.
"""

from bot.commands.dispatcher import Dispatcher
from bot.commands.seam import Blank, Caller, Reply

__all__ = ["Blank", "Caller", "Dispatcher", "Reply"]
