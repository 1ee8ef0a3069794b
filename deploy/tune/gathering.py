"""Asks a teacher about situations from seeded games, and about the stock of pitches, and
keeps its legal and sound decisions.

No Patron in these games is a person, so no player's text can be in the data.
"""

import asyncio
import json
from collections.abc import Callable
from dataclasses import replace
from random import Random

from deploy.tune.pitches import hearings
from deploy.tune.recipe import Example, Recipe
from deploy.tune.speech import lines_for
from engine.core.chance import stream
from engine.core.question import INSTINCT, NARRATOR, Answer, Question
from engine.council import Council
from engine.council.asking import plain_messages
from engine.studies.score.situations import MIX, Situation, draw
from engine.wood.creatures.instinct import whim
from engine.wood.creatures.outlook import outlook_of
from engine.wood.rumours.hearing import SOFT_SPOTS
from prompts.wood import Pitch

_A_GAME = 60
_LINES = 3  # for each decision. They cost little, as they share its prompt.
_ANSWERED = 0.4  # of the pitches that miss the soft spot, those that are taught with a line
_AT_ONCE = 32
_SOUND = 0.5  # a sound choice is this far up from its menu's worst option to its best


async def gather(
    teacher: Council, recipe: Recipe, report: Callable[[float], None]
) -> list[Example]:
    total, only = recipe.examples, recipe.only
    runs = hearings(total * recipe.pitches // 100, recipe.seed, only or list(SOFT_SPOTS))
    rest = total - sum(map(len, runs))
    speakers = [*only, NARRATOR] if only else []  # its few short lines cost next to nothing
    played = draw(MIX, rest, recipe.seed, held_out=False, a_game=_A_GAME, only=speakers)
    situations = _interleaved(runs, [[it] for it in played])
    examples: list[Example] = []
    for start in range(0, total, _AT_ONCE):
        batch = situations[start : start + _AT_ONCE]
        examples += filter(None, await asyncio.gather(*(_learn(teacher, it) for it in batch)))
        report((start + len(batch)) / total)
    return examples


def _interleaved(*lists: list[list[Situation]]) -> list[Situation]:
    """Each list's runs are kept whole, and spread evenly through the rest."""
    placed = [(n / len(runs), run) for runs in lists for n, run in enumerate(runs)]
    return [it for _, run in sorted(placed, key=lambda it: it[0]) for it in run]


async def _learn(teacher: Council, situation: Situation) -> Example | None:
    question = _without_whim(situation)
    if teacher.file.seat(question.creature) == INSTINCT:
        answer = question.instinct()
    else:
        answer = (await teacher.decide(question)).answer
        if answer.mind == INSTINCT or not _is_sound(question, answer.choice):
            return None
    dice = stream(situation.game, question.prompt().user)
    most = 1 if isinstance(question.briefing, Pitch) else _LINES
    lines = [answer.line] if answer.line else lines_for(question, answer.choice, most, dice)
    chosen = {menu.name: answer.choice[menu.name] for menu in question.open_menus}
    # Spaced as vLLM's grammar spaces it. llama.cpp's allows either.
    replies = [json.dumps(chosen | {"say": line}, ensure_ascii=False) for line in lines]
    if _teaches_only_the_choice(question, answer, dice):
        replies = [json.dumps(chosen).removesuffix('"}')]
    messages = plain_messages(question.prompt())
    return Example(situation.sort, situation.game, messages, replies) if replies else None


def _teaches_only_the_choice(question: Question, answer: Answer, dice: Random) -> bool:
    """The stock has few ways to be unmoved, and they would drown what there is to learn."""
    if answer.line or not isinstance(question.briefing, Pitch):
        return False
    return answer.choice["appeal"] != SOFT_SPOTS[question.creature] and dice.random() > _ANSWERED


def _without_whim(situation: Situation) -> Question:
    """No prompt shows instinct's whim, so to a pupil it is only noise."""
    question = situation.question
    if not situation.frozen or isinstance(question.briefing, Pitch):
        return question
    outlook = outlook_of(situation.forest(), question.creature)
    menus = (
        replace(
            menu,
            options=tuple(
                replace(it, utility=it.utility - round(whim(outlook, it.key), 2))
                for it in menu.options
            ),
        )
        for menu in question.menus
    )
    return replace(question, menus=tuple(menus))


def _is_sound(question: Question, choice: dict[str, str]) -> bool:
    for menu in question.open_menus:
        utilities = {option.key: option.utility for option in menu.options}
        worst, best = min(utilities.values()), max(utilities.values())
        if utilities[choice[menu.name]] - worst < _SOUND * (best - worst):
            return False
    return True
