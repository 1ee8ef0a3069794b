"""How long the runtime waits, and how much it allows."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    """Times are in seconds, unless the name says days."""

    consult: float = 9.0  # for a creature to answer a whisper or an offer
    dusk: float = 20.0  # for all of a dusk's answers together
    errands: float = 5.0  # for each of a dusk's tools, which run together
    line: float = 30.0  # for the narrator to write one
    narrator: float = 2.5  # for which a post waits for that line, where it cannot be revised
    moves: int = 30  # from one Patron within `moves_window`
    moves_window: float = 10.0
    moves_a_day: int = 100  # from one Patron, which bounds the log
    idle: float = 300.0  # until an unused forest leaves memory
    keep_prompts_days: float = 30
    keep_removed_days: float = 30
