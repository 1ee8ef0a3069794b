"""With nobody at the keyboard, house Patrons play among themselves."""

import secrets

from bot.cards.names import Names
from bot.cards.steps import without_buttons
from bot.cards.telling import Telling
from bot.terminal.screen import Screen
from bot.terminal.table import TableSetup, tally
from engine.core.world import EVERYONE, Open
from engine.runtime import Headless, Minds
from engine.workshop import Workshop

_SHORT_CHAPTER = 4  # days


async def watch(setup: TableSetup, minds: Minds, screen: Screen) -> None:
    """Show each public post as it comes, and then which minds decided how often."""
    seed = secrets.randbits(64) if setup.seed is None else setup.seed
    async with Workshop(setup.tools) as workshop:
        table = Headless(setup.game.world, minds, workshop)
        await table.open(Open(seed, setup.days or _SHORT_CHAPTER))
        shown, telling = 0, Telling(Names({}), table.view().rules)
        while True:
            events = [event for event in table.events if event.audience == EVERYONE]
            for event in events[shown:]:
                for card in setup.game.tell(event, telling):
                    screen.show(without_buttons(card, lambda _: True))
            shown = len(events)
            if not table.turn:
                break
            await table.dusk()
    screen.say(tally(table.records))
