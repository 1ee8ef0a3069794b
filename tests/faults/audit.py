"""Holds what a table's Patrons read on Discord against what its stored logs say happened."""

from collections import defaultdict

from bot.cards.names import Names
from bot.cards.telling import Telling
from bot.cards.text import bare
from bot.games import GAMES
from bot.games.wood import WOOD
from bot.games.wood.words import foretold
from engine.core.world import EVERYONE
from engine.runtime import replay
from engine.store import Announcement, open_reader
from engine.wood.chapter.messages import Dawn
from tests.bot.discord.tables import omen, title
from tests.engine.wood.playing import balanced


async def audit(bot, table):
    """Every chapter replays, its books balance, and each letter came once and in order.

    Gives the entries of the forest's log.
    """
    forest = str(table.guild.id)
    async with open_reader(bot.data / "wood.db", GAMES.worlds) as store:
        assert await store.check() == []
        assert await store.undelivered(forest) == (0, 0)
        log, events = await _relive(store, forest)
        names = await store.names(forest)
        chronicle = [told.event for told in await store.chronicle(forest)]
        readers = {await store.patron(forest, str(user.id)): user for user in table.patrons}

    def titles(told):
        cards = (
            card for it in told for card in GAMES.main.tell(it, Telling(Names(names), WOOD.rules))
        )
        return [bare(card.title) for card in cards]

    assert [event for event in chronicle if not isinstance(event, Announcement)] == events[EVERYONE]
    assert list(map(title, table.channel.messages)) == titles(chronicle)
    for patron, user in readers.items():
        assert list(map(title, user.dm.messages)) == titles(events[patron])
        for message, event in zip(user.dm.messages, events[patron], strict=True):
            if isinstance(event, Dawn) and event.ledger.tomorrow:
                assert omen(message) == foretold(event.ledger.tomorrow)
    return log


async def _relive(store, forest):
    """The log, and the events that the rules make of it, by audience."""
    log, events = [], defaultdict(list)
    for game in reversed(await store.chapters(forest)):
        assert not (await replay(store, forest, WOOD.name, game.chapter)).fault
        before, entries, _ = await store.history(forest, WOOD.name, game.chapter)
        state = store.codec.load_state(WOOD.name, before)
        for entry in entries:
            for event in WOOD.apply(state, entry.command).events:
                events[event.audience].append(event)
            assert balanced(state.books)
        log += entries
    return log, events
