"""The phrases that events, records and prompts share."""

from collections.abc import Iterable

from engine.core.cast import CAST
from engine.moot.state import Account, Round


def name(creature: str) -> str:
    return CAST[creature].name


def names(creatures: Iterable[str]) -> str:
    *most, last = map(name, creatures)
    return f"{', '.join(most)} and {last}" if most else last


def whereabouts(account: Account) -> str:
    """What follows "was": "at the Mill with Gorse, and saw Gorse do it"."""
    if account.company is None:
        return f"at the {account.place}, but will not say who else was"
    company = f"with {names(account.company)}" if account.company else "alone"
    seen = f", and saw {name(account.culprit)} do it" if account.culprit else ""
    return f"at the {account.place} {company}{seen}"


def news(round_: Round) -> str:
    if round_.victim:
        return f"{name(round_.victim)} was waylaid at the {round_.scene}."
    return f"Somebody spoiled the chores at the {round_.scene}."


def deed(round_: Round) -> str:
    """What follows the culprit's name."""
    harm = f"waylaid {name(round_.victim)}" if round_.victim else "spoiled the chores"
    return f"{harm} at the {round_.scene}"
