"""Whom a creature suspects, once it has weighed its grounds."""

from dataclasses import dataclass, replace

from engine.moot.evidence import Ground, grounds_known
from engine.moot.knowledge import Knowledge
from engine.moot.state import Phase

# Below this a ground still counts, but is too slight to be given as a reason.
_WORTH_SAYING = 2


@dataclass(frozen=True, slots=True)
class Suspicion:
    suspect: str
    weight: float
    against: str  # the strongest grounds each way, if there are any
    in_favour: str


def suspicions(mind: Knowledge) -> list[Suspicion]:
    """Each other creature present, the most suspected first."""
    grounds: dict[str, list[Ground]] = {other: [] for other in mind.others}
    for ground in grounds_known(mind):
        if ground.suspect in grounds:
            grounds[ground.suspect].append(ground)
    found = [_sum_up(mind, suspect, its) for suspect, its in grounds.items()]
    return sorted(found, key=lambda suspicion: -suspicion.weight)


def suspicion_of(mind: Knowledge, suspect: str) -> Suspicion:
    return next(found for found in suspicions(mind) if found.suspect == suspect)


def leanings(mind: Knowledge) -> list[Suspicion]:
    """Whom it would turn on. A duck keeps to its story, and spares its fellow while it can."""
    if mind.plot is None:
        return suspicions(mind)
    fellow, rules = mind.plot.fellow, mind.rules
    reluctance = rules.fellowship * (1 + mind.character.loyalty + mind.fondness(fellow)) / 2
    slant = {fellow: -reluctance}
    if mind.board.phase is Phase.VOTE and (quarry := mind.board.rounds[-1].accusations.get(fellow)):
        slant[quarry] = rules.pack
    found = [
        replace(each, weight=each.weight + slant.get(each.suspect, 0))
        for each in suspicions(mind.professed())
    ]
    return sorted(found, key=lambda suspicion: -suspicion.weight)


def _sum_up(mind: Knowledge, suspect: str, grounds: list[Ground]) -> Suspicion:
    weight = sum(g.weight for g in grounds) + mind.rules.whim * mind.whim("suspect", suspect)
    grounds = sorted(grounds, key=lambda ground: -ground.weight)
    told = grounds[:1]
    if grounds[0].weight < mind.rules.proof:
        told += [ground for ground in grounds[1:] if not ground.stale][:1]
    against = "; ".join(ground.text for ground in told if ground.weight >= _WORTH_SAYING)
    in_favour = grounds[-1].text if grounds[-1].weight <= -_WORTH_SAYING else ""
    return Suspicion(suspect, weight, against, in_favour)
