"""How much there is to read in a day. `pytest -s` prints the figures."""

import random
import statistics
from contextlib import suppress
from itertools import chain

import pytest

from bot.cards.layout import words
from bot.cards.names import Names
from bot.discord.pages import lay_out
from engine.core.words import Words
from engine.core.world import Open, Refusal
from engine.store import Roll
from engine.studies.score.hearings import held_out
from engine.wood import Wood, ledger
from engine.wood.chapter.messages import Dawn, Digest, Finale, Join, LastWord
from engine.wood.court.messages import Plead, Testify
from engine.wood.rumours.messages import Stake, Swear, Whisper
from engine.wood.schemes.ally import Ally
from engine.wood.schemes.denounce import Denounce
from engine.wood.trade.goods import GOODS, MAKES, Direction
from engine.wood.trade.messages import Trade
from engine.wood.trade.pieces import Omen
from tests.bot.games.reading import play, told
from tests.bot.rules import CREDULOUS

NAMES = ("Ada", "Big Bob", "Cy", "Dee", "Eli", "Fox of York", "Gus", "Hana", "Ivo", "Jo B")
PITCHES, DEFENCES = (list(chain(*held_out(it).values())) for it in ("pitches", "defences"))


def moves(me, mine, patrons, dice):
    omen = mine.tomorrow
    claim = dice.choice(GOODS), dice.choice(list(Direction))
    if isinstance(omen, Omen):
        claim = (omen.good, omen.direction) if dice.random() < 0.7 else claim
        yield Trade(me, omen.good, omen.direction, 400)
    yield Whisper(me, dice.choice(list(MAKES)), *claim, Words(me, dice.choice(PITCHES)))
    yield from (Stake(me, it.good, dice.random() < 0.5) for it in mine.unanswered)
    for case in mine.cases:
        yield Plead(me, False, Words(me, dice.choice(DEFENCES)))
        yield Testify(me, case.suspect, dice.random() < 0.5, Words(me, dice.choice(DEFENCES)))
    extras = Swear(me), Denounce(me, dice.choice(patrons), claim[0])
    yield from (
        it for it in (*extras, Ally(me, *dice.sample(list(MAKES), 2))) if dice.random() < 0.15
    )


def days(seats, seed, world):
    """The messages of each day of a table at which all do everything, in their own words."""
    dice, patrons = random.Random(seed), [f"p{n}" for n in range(1, seats + 1)]

    async def each_day(game):
        for me in patrons:
            if game.turn.day == 1:
                await game.submit(Join(me))
            for move in moves(me, ledger(game.state, me), patrons, dice):
                with suppress(Refusal):
                    await game.submit(move)

    game = play(world, Open(seed), each_day)
    how = {"deadline": 1e9, "roll": Roll(tuple(patrons), tuple(patrons))}
    names = Names(dict(zip(patrons, NAMES, strict=False)))
    dusks = []
    for event in game.events:
        if isinstance(event, Digest):
            dusks.append([])
        if dusks:
            dusks[-1] += [(event, card) for card in told(event, names, **how)]
    for day, posts in enumerate(dusks, 1):
        letters = [
            card
            for it in game.letters
            if (it.ledger.day == day + 1 if isinstance(it, Dawn) else day == len(dusks))
            and isinstance(it, Dawn | LastWord)
            for card in told(it, names, **how)
        ]
        yield posts, letters


def lengths(seats, seeds, world):
    """Of each day's posts, labels and all, with each Patron's letter in turn."""
    found = []
    for posts, letters in chain(*(days(seats, it, world) for it in seeds)):
        dusk = [card for event, card in posts if not isinstance(event, Finale)]
        assert len(dusk) <= 2 and len(posts) <= len(dusk) + 1
        assert all(len(lay_out([card])) == 1 for _, card in posts)
        found += [sum(map(words, dusk)) + words(it) for it in letters]
    print(f"{seats} seats: median {statistics.median(found)}, most {max(found)}, of {len(found)}")
    return found


@pytest.mark.slow
def test_a_day_of_four_is_read_in_180_words_at_the_median():
    assert statistics.median(lengths(4, range(10), Wood())) <= 180


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Wood().rules, CREDULOUS], ids=["usual", "all believed"])
def test_a_day_of_ten_is_never_over_300(rules):
    assert max(lengths(10, range(10), Wood(rules))) <= 300
