"""A councillor hears a line. Its mind judges the words, and rule adds the rest."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from engine.core.cast import CAST
from engine.core.chance import stream
from engine.core.question import INSTINCT, Answer, Menu, Option, Question
from engine.core.words import Line, Words
from engine.core.world import PatronId
from engine.wood.rulebook import Rulebook, part
from engine.wood.rumours.pieces import Appeal, Belief
from engine.wood.rumours.pitches import APPEALS
from engine.wood.state import Forest, Patron
from prompts.quoting import disarmed
from prompts.wood import Listener, Pitch

_HOSTILE = "it is hostile to {}"
SOFT_SPOTS = {
    "oona": Appeal.EVIDENCE,
    "gorse": Appeal.FEAR,
    "tibbet": Appeal.CROWD,
    "vesper": Appeal.GREED,
    "murk": Appeal.FLATTERY,
}
FORCES = ("weak", "fair", "strong")

_ALIKE = 0.6  # the share of their words that two pitches have in common
_WORD = re.compile(
    r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+"
)  # where none are spaced, a character is one
_NOVELTY = "novelty"


@dataclass(frozen=True, slots=True)
class Impression:
    """What a mind made of the words alone."""

    appeal: Appeal
    force: int  # an index of FORCES
    by_instinct: bool


def question(
    creature: str, words: Line, label: Appeal | None = None, *, defence: bool = False
) -> Question:
    """It is shown the words and nothing else: no good, no direction, and nothing of the teller."""
    who, label, shown = CAST[creature], label or _label(str(words)), disarmed(str(words))
    appeals = tuple(Option(it, utility=it is label) for it in Appeal)
    forces = tuple(Option(it, utility=it == "fair") for it in FORCES)
    listener = Listener(who.name, who.species, who.temperament, who.saying, SOFT_SPOTS[creature])
    return Question(
        creature=creature,
        kind="jury" if defence else "hearing",
        briefing=Pitch(listener, shown, defence),
        menus=(Menu("appeal", appeals), Menu("force", forces)),
        facts=(("defence" if defence else "pitch", str(words)),),
        private=not defence,
        aside=defence,
        owner=words.owner if isinstance(words, Words) else "",
        quotes="" if words in APPEALS else shown,
    )


def label(forest: Forest, patron: PatronId, words: Line, occasion: str) -> Appeal:
    """Instinct cannot read, so to it a Patron's own words are a ready-made line, drawn by lot.

    The lot is secret and the same whatever they write, so no wording can be found that wins it.
    """
    if isinstance(words, Words):
        return stream(forest.seed, occasion, patron, forest.day).choice(list(SOFT_SPOTS.values()))
    return APPEALS[words]


def _label(words: str) -> Appeal:
    """For a line that is tried outside any game."""
    return APPEALS.get(words) or stream(0, "appeal", words).choice(list(SOFT_SPOTS.values()))


def impression(label: Appeal, answer: Answer | None) -> Impression:
    """Whatever is not on the menus is left to instinct, which goes by the label."""
    appeal, force = (answer.choice.get(it) if answer else None for it in ("appeal", "force"))
    if answer and appeal in list(Appeal) and force in FORCES:
        return Impression(Appeal(appeal), FORCES.index(force), answer.mind == INSTINCT)
    return Impression(label, FORCES.index("fair"), by_instinct=True)


def fit(forest: Forest, creature: str, appeal: Appeal) -> int | None:
    """0 for its soft spot, 1 for this chapter's second, 2 for another appeal, None for a dud."""
    if appeal is Appeal.NONE:
        return None
    spots = (SOFT_SPOTS[creature], _second_spots(forest.seed)[creature], appeal)
    return spots.index(appeal)


def _second_spots(seed: int) -> dict[str, Appeal]:
    """Each councillor secretly shares one other's weakness."""
    ring = stream(seed, "second spots").sample(list(SOFT_SPOTS), len(SOFT_SPOTS))
    return {who: SOFT_SPOTS[ring[place - 1]] for place, who in enumerate(ring)}


def weigh(
    forest: Forest, patron: Patron, creature: str, heard: Impression, *, old: bool = False
) -> tuple[int, dict[str, int]]:
    """Points of belief, and among them those that the words did not earn, by their reasons.

    A reason has {} for the teller.
    """
    rules, feeling = forest.rules, forest.creatures[creature].feelings.get(patron.id, 0)
    if feeling <= rules.hostile_at:
        return 0, {_HOSTILE: 0}
    spot = fit(forest, creature, heard.appeal)
    if spot is None:
        liking = min(rules.any_appeal, max(0, feeling) // 2)
        return liking, {"it likes {}": liking} if liking else {}
    worth = (rules.soft_spot, rules.any_appeal, rules.any_appeal)[spot] + rules.forces[heard.force]
    fell_for = [it.appeal for it in forest.rumours if it.creature == creature]
    second = rules.second_spot - rules.any_appeal
    added = {
        "it has a weakness for that, this chapter": (spot == 1, second),
        "it likes {}": (feeling > 0, part(feeling, rules.feeling_share)),
        "it has a grudge against {}": (feeling < 0, -part(-feeling, rules.feeling_share)),
        "it owes {} money": (patron.has_lent_to(creature), rules.debtors_ear),
        "it fell for the same appeal yesterday": (heard.appeal in fell_for, -rules.stale),
        "it has heard that one before": (old, -rules.stale),
    }
    reasons = {why: change for why, (holds, change) in added.items() if holds}
    return worth + sum(reasons.values()), reasons


def account(rules: Rulebook, points: int, reasons: Mapping[str, int]) -> str:
    """Of what `weigh` found, for the record."""
    if _HOSTILE in reasons:
        return "it is hostile to the teller, so no words count"
    terms = (f"{why.format('the teller')} ({change:+})" for why, change in reasons.items())
    words = f"the words are worth {points - sum(reasons.values())}"
    needed = rules.degrees[Belief.BELIEVES - 1]
    total = f"That makes {points}" if reasons else "Nothing else counted"
    return f"{'; '.join((words, *terms))}. {total}, and it takes {needed} to be believed"


def with_novelty(asked: Question, forest: Forest, patron: Patron, pitch: Line) -> Question:
    """Whether a pitch is old depends on words that may be erased, so the log must keep the finding.

    As a menu of one option, no model is shown it, and every answer carries it.
    """
    found = Option("old" if _is_old(forest, patron, pitch) else "new")
    return replace(asked, menus=(*asked.menus, Menu(_NOVELTY, (found,))))


def heard_before(forest: Forest, patron: Patron, pitch: Line, answer: Answer | None) -> bool:
    found = answer.choice.get(_NOVELTY) if answer else None
    return found == "old" if found else _is_old(forest, patron, pitch)


def _is_old(forest: Forest, patron: Patron, pitch: Line) -> bool:
    """Much like one that the whole wood has read, or that this Patron has tried or has copied."""
    words = _words(pitch)
    earlier = [
        _words(it.pitch)
        for teller in forest.patrons.values()
        for it in teller.words
        if it.pitch and not it.to_rival and (it.spread or teller is patron)
    ]
    earlier += map(_stock_words, APPEALS if isinstance(pitch, Words) else ())
    return any(len(words & old) >= _ALIKE * len(words | old) for old in earlier)


def _words(pitch: Line) -> frozenset[str]:
    return _split(pitch.line) if isinstance(pitch, Words) else _stock_words(pitch)


def _split(line: str) -> frozenset[str]:
    return frozenset(_WORD.findall(disarmed(line).casefold()) or line)


_stock_words = cache(_split)


def belief(rules: Rulebook, points: int) -> Belief:
    return Belief(sum(points >= least for least in rules.degrees))
