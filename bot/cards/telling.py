"""What a card needs to know besides its event."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.cards.card import Deadline
from bot.cards.names import Names
from bot.cards.text import plain
from engine.store import Roll

Rules = TypeVar("Rules")


@dataclass(frozen=True, slots=True)
class Telling(Generic[Rules]):
    names: Names
    rules: Rules  # of the event's own chapter
    deadline: float | None = None  # of the day on which it is read, in Unix time
    line: str = ""  # the narrator's
    mind: str = ""  # who wrote that
    roll: Roll | None = None  # of that day, unless it is over

    def narration(self, emphasis: str = "") -> str:
        """The narrator's line with its model's name, or nothing."""
        line = plain(self.line, 200)
        return f"{emphasis}“{line}”{emphasis} *({plain(self.mind, 32)})*" if line else ""

    def until(self, lead: str) -> Deadline | None:
        return None if self.deadline is None else Deadline(lead, self.deadline)

    def waiting(self, lead: str, most: int = 6) -> Deadline | None:
        """For the post that opens a day: the deadline, and who is still awaited."""
        if self.deadline is None:
            return None
        awaited = self.names.all(self.roll.awaited, most) if self.roll else ""
        return Deadline(lead, self.deadline, awaited and f"Waiting for {awaited}.")
