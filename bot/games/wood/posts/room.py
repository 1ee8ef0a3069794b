"""How much of a dusk a post has room for. What is left out is a press away."""

from typing import NamedTuple

from bot.cards.card import Button
from bot.cards.steps import step
from bot.cards.text import quoted, shortened
from engine.core.words import Line

CROWDED = 6  # seats, above which a court day would be too long to read

_ALL = 1000


class Room(NamedTuple):
    talk: int = _ALL  # lines of scandal, news or testimony
    remarks: int = _ALL  # of creatures, and of the magistrate
    named: int = _ALL  # Patrons in any one list
    brief: bool = False
    quoted: int = _ALL  # words of any one pitch or defence

    def quote(self, line: Line) -> str:
        return quoted(shortened(str(line), self.quoted))


def in_full(chapter: int, day: int) -> Button:
    return Button("Full story", step("dusk", chapter, day))
