"""What a chapter keeps."""

from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True, slots=True)
class Renown:
    """A Patron's public record, over all chapters."""

    chapters: int = 0
    wins: int = 0
    best: int = 0
    tips: int = 0  # to rivals, that have come due
    true_tips: int = 0
    titles: tuple[str, ...] = ()
    last_chapter: int = 0
    rumours: int = 0  # of their own, that have been judged
    lies: int = 0
    fooled: int = 0  # backers of those lies
    answers: int = 0  # to rivals' rumours
    right_answers: int = 0

    def plus(self, **more: int) -> "Renown":
        grown: dict[str, Any] = {name: getattr(self, name) + it for name, it in more.items()}
        return replace(self, **grown)
