"""Ways to play a Moot."""

import random

from pydantic import TypeAdapter

from engine.core.question import Answer
from engine.core.world import Dusk, Open
from engine.moot import Moot, MootState

MOOT = Moot()
STATE = TypeAdapter(MootState)


def opened(seed, moot=MOOT, **options):
    state = moot.new()
    moot.apply(state, Open(seed, **options))
    return state


def at_random(questions, dice):
    """How a stock tiny model answers: any option of each open menu."""
    return {
        q.creature: Answer({m.name: dice.choice(m.options).key for m in q.open_menus}, "dice")
        for q in questions
    }


def play_out(state, dice=None, moot=MOOT):
    """The events from here to the end, on instinct unless there are dice."""
    events = []
    for _ in range(18):  # somebody goes at every vote
        answers = at_random(moot.questions(state), dice) if dice else {}
        events += moot.apply(state, Dusk(answers)).events
        if state.game is None:
            return events
    raise AssertionError("the game did not end")


def positions(seeds, **options):
    """The state before each dusk of some games played at random."""
    for seed in seeds:
        state, dice = opened(seed, **options), random.Random(seed)
        while state.game:
            yield state
            MOOT.apply(state, Dusk(at_random(MOOT.questions(state), dice)))


def advance(state, phases, moot=MOOT):
    return [event for _ in range(phases) for event in moot.apply(state, Dusk()).events]


def geese(state):
    return [who for who in state.game.board.present if who not in state.game.ducks]


def question_for(state, creature):
    return next(q for q in MOOT.questions(state) if q.creature == creature)


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]
