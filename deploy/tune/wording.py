"""A fingerprint of how questions are worded, to tell when an adapter has gone stale.

It covers the templates, the cast, and the words that the worlds put on their menus and into
their offers. It leaves out every number, so the rulebook can be balanced freely.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from importlib.resources import files

from engine.core.cast import CAST
from engine.core.question import Question
from engine.moot.rulebook import CLEARINGS
from engine.studies.score.situations import at_the_moot, in_the_wood
from engine.wood.goods import GOODS
from engine.wood.work import JOBS
from prompts.wood import Offered

# Enough games that every phrase comes up many times, however the rules are balanced.
_CHAPTERS, _MOOTS = 3, 12
_NAMES = (*(it.name for it in CAST.values()), *GOODS, *CLEARINGS)
_PARTICULARS = re.compile("|".join((*(job[0] for job in JOBS), *_NAMES, r"\d+(\.\d+)?")))


def wording() -> dict[str, list[str]]:
    """By where it comes from, so that a change can be traced."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    for template in (files("prompts") / "templates").iterdir():
        found[template.name].add(_digest(template.read_text(encoding="utf-8")))
    cast = [(it.id, it.species, it.temperament, it.saying) for it in CAST.values()]
    found["cast"].add(_digest(repr(cast)))
    for play, games in ((in_the_wood, _CHAPTERS), (at_the_moot, _MOOTS)):
        for game in range(games):
            for situation in play(game):
                for place, text in _phrases(situation.question):
                    found[place].update(re.findall("[a-z]+", _PARTICULARS.sub("", text)))
    return {place: sorted(found[place]) for place in sorted(found)}


def _phrases(question: Question) -> Iterator[tuple[str, str]]:
    for menu in question.open_menus:
        for option in menu.options:
            yield f"{menu.name} menu", f"{option.key} {option.detail}"
    if isinstance(question.briefing, Offered):
        yield "offers", question.briefing.terms


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
