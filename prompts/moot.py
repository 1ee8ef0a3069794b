"""What a creature at the Moot is told."""

from dataclasses import dataclass
from typing import ClassVar

from prompts.rendering import Briefing

__all__ = ["MootBriefing"]


@dataclass(frozen=True, slots=True)
class MootBriefing(Briefing):
    """A text that does not apply is empty. The role stays out of the system block."""

    template: ClassVar[str] = "moot.j2"

    name: str
    species: str
    temperament: str
    saying: str
    phase: str  # roam, meeting or vote
    fellow: str  # the other duck; a goose has none
    guilty: bool
    news: str
    sight: str
    friend: str
    foe: str
    suspects: tuple[tuple[str, str], ...]  # who, and why
    quarry: str  # whom it votes against, if it is so sure that no list of names is shown
