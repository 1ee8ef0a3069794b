"""What passes between a front and the dispatcher."""

from dataclasses import dataclass

from bot.cards.card import Card
from engine.store import Moment


@dataclass(frozen=True, slots=True)
class Caller:
    forest: str | None  # None in a DM from someone of no forest, who may use help and forget
    user: str
    name: str | None = None  # as their server shows it; None keeps the name last seen
    barred: str = ""  # why they may not join, such as a role that they lack


@dataclass(frozen=True, slots=True)
class Pick:
    value: str
    label: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Part:
    """One question of a sheet: a choice, or with no `picks`, a line of the Patron's own."""

    name: str  # of the field that it fills
    label: str
    about: str = ""
    picks: tuple[Pick, ...] = ()
    given: str = ""  # the value that is chosen already, or a line's hint
    required: bool = False


@dataclass(frozen=True, slots=True)
class Sheet:
    """Up to five questions, to be answered all at once. All of it is plain text."""

    title: str
    step: str  # to be taken with the answers
    parts: tuple[Part, ...]


@dataclass(frozen=True, slots=True)
class Reply:
    """For the caller's eyes alone."""

    cards: tuple[Card, ...]
    moment: Moment | None = None  # the day that its buttons are meant for: hand it back with them
    replace: bool = False  # show it in place of the card that was clicked
    sheet: Sheet | None = None  # for a front that can, to show in place of the cards


@dataclass(frozen=True, slots=True)
class Blank:
    """What to show a Patron who is about to write a line of their own. All of it is plain text."""

    title: str
    notice: str  # who may come to read it
    hint: str = ""
