"""Puts a phase's menus to a creature, and checks what comes back."""

import re

from engine.core.question import Answer, Menu, Question
from engine.moot import wording
from engine.moot.knowledge import Knowledge
from engine.moot.rulebook import CLEARINGS
from engine.moot.state import Phase
from engine.moot.suspicion import leanings
from prompts.moot import MootBriefing

# A small model echoes its prompt, so each secret in a prompt sits beside one of these words.
# Geese are held to the same list: otherwise whose lines get through would tell who is who.
HUSH = frozenset(
    {
        *("duck", "ducks", "goose", "geese", "quack", "fellow", "partner", "accomplice"),
        *("secret", "secretly", "lie", "lied", "alibi", "blame", "vague", "pretend", "confess"),
        *("waylay", "waylaid", "spoil", "spoiled", "pounce", "stalk"),
        *(place.lower() for place in CLEARINGS),
    }
)
_FELT = 15  # the weakest feeling that a prompt mentions
_SUSPECTS_TOLD = 2


def question(mind: Knowledge, menus: tuple[Menu, ...]) -> Question:
    board, plot, character = mind.board, mind.plot, mind.character
    roaming = board.phase is Phase.ROAM
    suspects = tuple(
        (wording.name(each.suspect), each.against)
        for each in leanings(mind)[:_SUSPECTS_TOLD]
        if each.against
    )
    by_feeling = sorted(mind.others, key=lambda other: mind.feelings.get(other, 0))
    foe, friend = by_feeling[0], by_feeling[-1]
    sure = board.phase is Phase.VOTE and len(menus[0].options) == 1
    briefing = MootBriefing(
        name=character.name,
        species=character.species,
        temperament=character.temperament,
        saying=character.saying,
        phase=board.phase.value,
        fellow=wording.name(plot.fellow) if plot else "",
        guilty=bool(plot and plot.guilty and not roaming),
        news="" if roaming else wording.news(board.rounds[-1]),
        sight="" if roaming else wording.whereabouts(mind.accounts[-1]),
        friend=wording.name(friend) if mind.feelings.get(friend, 0) >= _FELT else "",
        foe=wording.name(foe) if mind.feelings.get(foe, 0) <= -_FELT else "",
        suspects=() if roaming else suspects,
        quarry=menus[0].options[0].key if sure else "",
    )
    facts = {
        "role": f"duck, with {briefing.fellow}" if plot else "goose",
        "saw": f"was {briefing.sight}" if briefing.sight else "nothing yet this round",
        "suspects": "; ".join(f"{who} ({why})" for who, why in suspects) or "nobody in particular",
    }
    return Question(
        mind.me, board.phase.value, briefing, menus, tuple(facts.items()), HUSH, private=True
    )


def accepted(asked: Question, answer: Answer | None) -> Answer:
    """The answer made whole, or instinct's if any part of it is missing or illegal."""
    if answer is None:
        return asked.instinct()
    choice = {}
    for menu in asked.menus:
        keys = [option.key for option in menu.options]
        chosen = answer.choice.get(menu.name, keys[0] if len(keys) == 1 else "")
        if chosen not in keys:
            return asked.instinct()
        choice[menu.name] = chosen
    hushed = asked.hush.intersection(re.findall(r"[a-z]+", answer.line.lower()))
    return Answer(choice, answer.mind, "" if hushed else answer.line.strip())
