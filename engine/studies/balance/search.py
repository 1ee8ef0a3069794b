"""Looks for the best way to play, as one more Patron at the study's table."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from engine.studies.balance.chapters import Match
from engine.studies.balance.study import Referee, matches, win_rate
from engine.studies.statistics import Estimate
from engine.wood import Rulebook
from engine.wood.house import STRATEGIES, Insider, Strategy

_CHALLENGER = "challenger"
_EITHER = (False, True)
_SETTINGS: dict[str, tuple[Any, ...]] = {
    "size": (500, 750, 1000),
    "nerve": (None, 15, 22, 28, 35, 45),
    "patient": _EITHER,
    "follows": (0, 400, 1000),
    "confesses_at": (0, 70, 100),
    "testifies": _EITHER,
    "whispers": (0, 2, 3, 4, 5),
    "baits": _EITHER,
    "tips": _EITHER,
    "denounces": _EITHER,
    "lends": (0, 200, 400),
    "haggles": _EITHER,
    "allies": _EITHER,
    "bribes": _EITHER,
    "bends": _EITHER,
}
# Every scheme that pays a house Patron, together: a strong place to start from.
_GREEDY = Insider(
    size=750,
    patient=False,
    confesses_at=100,
    testifies=True,
    whispers=5,
    tips=True,
    denounces=True,
    lends=400,
    allies=True,
    bribes=True,
)


@dataclass(frozen=True, slots=True)
class Champion:
    player: Insider
    wins: Estimate  # on seeds that the search never saw
    tried: int


def _candidates(dice: Random) -> list[Insider]:
    """The greedy player, its every one-setting neighbour, and some that differ in several."""
    near = [replace(_GREEDY, **{name: it}) for name, values in _SETTINGS.items() for it in values]
    far = [
        replace(_GREEDY, **{it: dice.choice(_SETTINGS[it]) for it in dice.sample([*_SETTINGS], 6)})
        for _ in range(12)
    ]
    return list(dict.fromkeys((*near, *far)))


async def find_champion(rules: Rulebook, seeds: range, referee: Referee) -> Champion:
    """Successive halving, which also crosses the leaders' settings, and then a fair trial."""
    dice = Random(seeds.start)
    field = _candidates(dice)
    tried, first, count = set(field), seeds.stop, max(2, len(seeds) // 25)
    while len(field) > 1:
        heat = range(first, first + count)
        played = [match for player in field for match in _challenge(rules, player, heat)]
        scores = await referee(f"Searching among {len(field)}", played)
        # A lead over the best rival tells more, in few chapters, than a count of wins does.
        leads = [_lead(score.worth) for score in scores]
        merit = {it: sum(leads[n * count : (n + 1) * count]) for n, it in enumerate(field)}
        field = sorted(field, key=lambda it: -merit[it])[: max(1, len(field) // 3)]
        if len(field) > 3:
            field = list(dict.fromkeys((*field, _cross(field[:4]))))
        tried |= set(field)
        first, count = heat.stop, count * 5 // 2
    trial = await referee("The best found", _challenge(rules, field[0], seeds))
    return Champion(field[0], win_rate(trial, _CHALLENGER), len(tried))


def _challenge(rules: Rulebook, player: Strategy, seeds: range) -> list[Match]:
    return matches(rules, STRATEGIES | {_CHALLENGER: player}, seeds)


def _lead(worth: dict[str, int]) -> int:
    """Bounded, since winning by a mile is still one win and losing by a mile one loss."""
    best_rival = max(it for name, it in worth.items() if name != _CHALLENGER)
    return max(-200, min(200, worth[_CHALLENGER] - best_rival))


def _cross(leaders: list[Insider]) -> Insider:
    """Every change from the greedy player that any leader made; the best leader's prevail."""
    changes = {
        name: getattr(leader, name)
        for leader in reversed(leaders)
        for name in _SETTINGS
        if getattr(leader, name) != getattr(_GREEDY, name)
    }
    return replace(_GREEDY, **changes)
