"""What the game says to people, in a form that any front can show.

Text is the Markdown that Discord and Rich share (bold, italics, quotes, code and lists), in which
a newline is a line break. Labels, titles, footers and alt text are plain.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum


class Tone(StrEnum):
    PLAIN = "plain"  # the day's ordinary business
    SECRET = "secret"  # for one Patron's eyes
    COURT = "court"  # the magistrate's, and hers alone
    FESTIVE = "festive"  # openings and finales
    REFUSAL = "refusal"


class Weight(StrEnum):
    MAIN = "main"
    PLAIN = "plain"
    GRAVE = "grave"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    step: str  # what it does, such as "long/honey/250": at most 60 characters, and no secret
    weight: Weight = Weight.PLAIN


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    step: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Select:
    prompt: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Section:
    heading: str  # it may have none
    text: str
    portrait: str = ""  # whose face goes beside it
    buttons: tuple[Button, ...] = ()  # that go under it


@dataclass(frozen=True, slots=True)
class Chart:
    alt: str
    draw: Callable[[], bytes]  # makes a PNG; slow, so call it off the event loop


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Deadline:
    lead: str  # "Dusk falls", to which a front adds "in 2 minutes"
    at: float  # seconds since the epoch
    then: str = ""  # such as who is still awaited


@dataclass(frozen=True, slots=True)
class Card:
    title: str
    text: str = ""
    sections: tuple[Section, ...] = ()
    tone: Tone = Tone.PLAIN
    speaker: str = ""  # shown above the title
    portrait: str = ""
    chart: Chart | None = None
    file: File | None = None
    deadline: Deadline | None = None
    footer: str = ""
    rows: tuple[tuple[Button, ...] | Select, ...] = ()
    ping: str = ""  # a role's id
