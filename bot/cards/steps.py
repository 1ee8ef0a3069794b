"""How a step is spelt: a verb and its arguments, such as "long/honey/250".

An argument left empty is asked for, so "whisper//honey/rise" leads to a choice of creature.
"""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.card import Button, Card, Select

IN_PLACE = "~"  # leads a step whose answer takes the place of the card that holds it
OWN_WORDS = "*"  # as its last argument: the front is to ask for a line, and send it with the step

LEDGER = Button("Ledger", "ledger")
READY = Button("Ready", "ready")
TODAY = Button("My day", "today")
KEEPSAKE = Button("Save the story", "keepsake")
BEGIN = Button("Begin", "begin")


def step(verb: str, *arguments: object) -> str:
    return "/".join((verb, *map(str, arguments))).rstrip("/")


def wants_words(step: str) -> bool:
    return step.endswith(f"/{OWN_WORDS}")


def panel(card: Card) -> Card:
    """A card that gives way to the answer when it is clicked, as a letter must not."""
    rows = tuple(
        replace(row, choices=tuple(replace(c, step=IN_PLACE + c.step) for c in row.choices))
        if isinstance(row, Select)
        else _in_place(row)
        for row in card.rows
    )
    sections = tuple(replace(it, buttons=_in_place(it.buttons)) for it in card.sections)
    return replace(card, rows=rows, sections=sections)


def _in_place(buttons: tuple[Button, ...]) -> tuple[Button, ...]:
    return tuple(replace(it, step=IN_PLACE + it.step) for it in buttons)


def without_buttons(card: Card, unwanted: Callable[[str], bool]) -> Card:
    """The card without those whose steps are `unwanted`."""

    def kept(buttons: tuple[Button, ...]) -> tuple[Button, ...]:
        return tuple(it for it in buttons if not unwanted(it.step))

    rows = (row if isinstance(row, Select) else kept(row) for row in card.rows)
    sections = tuple(replace(it, buttons=kept(it.buttons)) for it in card.sections)
    return replace(card, rows=tuple(filter(None, rows)), sections=sections)
