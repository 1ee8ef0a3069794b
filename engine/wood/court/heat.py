"""Heat: what the magistrate notices, and whom she names."""

from engine.wood.court.pieces import Case, Offence
from engine.wood.night import Night
from engine.wood.rulebook import part, third
from engine.wood.state import Forest, Patron
from engine.wood.trade import purses
from engine.wood.trade.goods import Good

_ROUND_SUM = 50


def for_winning(night: Night, patron: Patron, good: Good, gain: int, *, foretold: bool) -> None:
    """A win on somebody else's omen is the more suspicious."""
    rules = night.forest.rules
    heat = part(gain, rules.heat_a_hundred)
    night.suspect(patron, heat if foretold else part(heat, rules.uncanny), Offence.WIN, good, gain)


def weigh(night: Night) -> None:
    forest = night.forest
    for patron in forest.patrons.values():
        patron.heat = max(0, patron.heat - forest.rules.cooling)
        patron.evidence = patron.evidence if patron.heat else []
    for patron, heat, evidence in night.suspicions:
        patron.heat += heat
        patron.evidence.append(evidence)


def sits_on(day: int, days: int) -> bool:
    return day <= days and third(day + 1, days) != third(day, days)


def name_a_suspect(night: Night) -> Case | None:
    """On the eve of a sitting: the hottest who is over her line."""
    forest, rules = night.forest, night.forest.rules
    hot = [it for it in night.patrons if it.heat >= rules.heat_line and not it.gone]
    if not hot or not sits_on(forest.day + 1, forest.days):
        return None
    patron = max(hot, key=lambda it: it.heat)
    fine = capped(forest, patron, max(rules.least_fine, sum(it.gain for it in patron.evidence)))
    case = Case(
        patron.id, forest.day + 1, tuple(patron.evidence), fine, part(fine, rules.confession)
    )
    patron.heat, patron.evidence = 0, []
    patron.investigations += 1
    forest.cases.append(case)
    return case


def capped(forest: Forest, patron: Patron, fine: int) -> int:
    """The cap is rounded down, or a summons would tell everyone the accused's worth."""
    cap = max(0, part(purses.worth(forest, patron), forest.rules.most_fine))
    return min(fine, cap - cap % _ROUND_SUM)
