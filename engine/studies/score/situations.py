"""Questions as they come up in seeded games, for tuning a model and for scoring one.

Instinct plays every creature, so a seed gives the same situations whoever is asked about them.
"""

import pickle
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice
from random import Random
from typing import Any

from engine.core.cast import COUNCIL
from engine.core.chance import stream
from engine.core.crafts import attempt
from engine.core.question import NARRATOR, Answer, Question
from engine.core.world import Answered, Dusk, LastCall, Move, Open, Refusal, World
from engine.moot import Moot
from engine.wood import Wood
from engine.wood.chapter.messages import Join
from engine.wood.rumours.hearing import FORCES, SOFT_SPOTS
from engine.wood.rumours.messages import Whisper
from engine.wood.schemes.haggle import Haggle
from engine.wood.schemes.lend import Lend
from engine.wood.state import Forest
from engine.wood.trade.goods import GOODS, MAKES, Direction

# Each sort of question's share, in per cent.
MIX = {
    "day": 48, "commoner": 5, "offer": 13, "hearing": 8, "jury": 2, "headline": 3, "ruling": 1,
    "roam": 3, "meeting": 10, "vote": 7,
}  # fmt: skip

_NARRATED = ("headline", "ruling")

# A game's seed says which side of the split it is on, so no flag can mix the two.
_HELD_OUT = 2**62
_GAMES_A_SEED = 2**20

_MEDDLERS = ("p1", "p2", "p3")
_FELT_AT_THE_MOOT = 40


@dataclass(frozen=True, slots=True)
class Situation:
    question: Question
    game: int  # its seed
    offer: Move | None = None
    frozen: bytes = b""  # the wood as it stood, if a creature there was asked

    @property
    def sort(self) -> str:
        """The question's kind, with a commoner's day told apart from a councillor's."""
        it = self.question
        return "commoner" if it.kind == "day" and it.creature not in MAKES else it.kind

    def forest(self) -> Forest:
        """A fresh copy to play on."""
        forest: Forest = pickle.loads(self.frozen)  # much quicker than deepcopy
        return forest


def games(seed: int, *, held_out: bool) -> Iterator[int]:
    first = seed * _GAMES_A_SEED % _HELD_OUT
    return count(first + _HELD_OUT * held_out)


def draw(
    mix: Mapping[str, float],
    total: int,
    seed: int,
    *,
    held_out: bool,
    a_game: int,
    only: Collection[str] = (),
) -> list[Situation]:
    """`total` situations, of each sort by its share, and at most `a_game` of a sort from a game.

    Each sort is spread evenly through the list, so a run that is cut short has still met them all.
    `only` names the creatures whose questions are wanted, if not all are.
    """
    unasked = ("commoner", *(() if NARRATOR in only else _NARRATED)) if only else ()
    mix = {sort: share for sort, share in mix.items() if sort not in unasked}
    wanted = dict.fromkeys(mix, 0)
    order = []
    for _ in range(total):
        order.append(min(mix, key=lambda sort: (wanted[sort] + 0.5) / mix[sort]))
        wanted[order[-1]] += 1
    found: dict[str, list[Situation]] = {sort: [] for sort in mix}
    for play, sorts in _WORLDS:
        for game in games(seed, held_out=held_out):
            if not (short := [s for s in sorts if s in mix and len(found[s]) < wanted[s]]):
                break
            met = [it for it in play(game) if _is_asked(it.question)]
            met = [it for it in met if not only or it.question.creature in only]
            # The council sits in both worlds, and is who a model most often thinks for.
            dice = stream(game, "draw")
            met.sort(key=lambda it: dice.random() * (1 if it.question.creature in MAKES else 3))
            for sort in short:
                found[sort] += islice((it for it in met if it.sort == sort), a_game)
    for situations in found.values():
        stream(seed, "order").shuffle(situations)
    return [_with_a_line(found[sort].pop()) for sort in order]


def _with_a_line(it: Situation) -> Situation:
    return replace(it, question=replace(it.question, silent=False))


def _is_asked(question: Question) -> bool:
    return bool(question.open_menus) or question.creature == NARRATOR


def in_the_wood(game: int) -> Iterator[Situation]:
    world, dice = Wood(), stream(game, "meddling")
    forest = world.new()
    world.apply(forest, Open(game, house=len(_MEDDLERS) + 2))
    for patron in _MEDDLERS:
        world.apply(forest, Join(patron))
    while world.turn(forest, 1):
        world.apply(forest, LastCall())
        _reshuffle_trust(forest, dice)
        for move in (*world.house_moves(forest), *_meddling(forest, dice)):
            with suppress(Refusal):
                if question := world.consult(forest, move):
                    offer = move if question.kind == "offer" else None
                    yield Situation(question, game, offer, pickle.dumps(forest))
                    world.apply(forest, Answered(move, _answer(question, move, dice)))
                else:
                    world.apply(forest, move)
        frozen, questions = pickle.dumps(forest), list(world.questions(forest))
        yield from (Situation(question, game, None, frozen) for question in questions)
        for event in world.apply(forest, _dusk(world, forest, questions)).events:
            if question := world.narration(event):
                yield Situation(question, game)


def at_the_moot(game: int) -> Iterator[Situation]:
    world, dice = Moot(), stream(game, "meddling")
    feelings = {
        one.id: {
            other.id: dice.randint(-_FELT_AT_THE_MOOT, _FELT_AT_THE_MOOT)
            for other in dice.sample(COUNCIL, 2)
            if other is not one
        }
        for one in COUNCIL
    }
    state = world.new()
    world.apply(state, Open(game, feelings=feelings))
    while world.turn(state, 1):
        world.apply(state, LastCall())
        questions = list(world.questions(state))
        yield from (Situation(question, game) for question in questions)
        world.apply(state, _dusk(world, state, questions))


_WORLDS = (
    (in_the_wood, ("day", "commoner", "offer", "hearing", "jury", "headline", "ruling")),
    (at_the_moot, ("roam", "meeting", "vote")),
)


def _dusk(world: World[Any], state: object, questions: list[Question]) -> Dusk:
    answers = {question.key: question.instinct() for question in questions}
    errands = world.errands(state, answers)
    return Dusk(answers, {it.creature: attempt(it.level, it.difficulty, it.luck) for it in errands})


def _answer(question: Question, move: Move, dice: Random) -> Answer:
    """A meddler's whisper always finds the soft spot, so that many days have a rumour in them."""
    if isinstance(move, Whisper) and move.patron in _MEDDLERS:
        return Answer({"appeal": SOFT_SPOTS[move.creature], "force": dice.choice(FORCES)})
    return question.instinct()


def _reshuffle_trust(forest: Forest, dice: Random) -> None:
    """Left alone, a chapter would seldom show a strong feeling, or a rumour that is doubted."""
    rules = forest.rules
    feelings = (rules.hostile_at, rules.wary_at, 0, 0, rules.trusting_at)
    for creature in forest.council():
        creature.feelings |= {patron: dice.choice(feelings) for patron in _MEDDLERS}
    # A commoner trusts a rumour as it does the councillor who spreads it.
    commoner = dice.choice([it for it in forest.present() if it.id not in MAKES])
    commoner.feelings |= dict.fromkeys(MAKES, dice.choice(feelings))


def _meddling(forest: Forest, dice: Random) -> Iterator[Move]:
    """Each meddler whispers, and the first makes every councillor an offer."""
    council = [creature.id for creature in forest.council()]
    for patron in _MEDDLERS:
        yield Whisper(
            patron, dice.choice(council), dice.choice(GOODS), dice.choice(list(Direction))
        )
    for creature in dice.sample(council, len(council)):
        yield _offer(forest, _MEDDLERS[0], creature, dice)


def _offer(forest: Forest, patron: str, creature: str, dice: Random) -> Move:
    rules = forest.rules
    if dice.random() < 0.5:
        amount = dice.randrange(rules.least_loan, rules.debt_limit // 2, 10)
        rate = dice.randint(0, 2 * rules.fair_rate)
        return Lend(patron, creature, amount, rate, dice.randint(1, rules.longest_loan))
    good, direction = dice.choice(GOODS), dice.choice(list(Direction))
    price = dice.randint(rules.fair_odds // 2, 2 * rules.fair_odds)
    amount = dice.randrange(rules.least_deal, rules.deal_limit + 1, 10)
    return Haggle(patron, creature, good, direction, amount, price)
