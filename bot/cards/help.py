"""`/help`: a topic at a time. Each game brings its own, and privacy is everybody's."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from bot.cards.card import Card, Choice, Section, Select


@dataclass(frozen=True, slots=True)
class Topic:
    title: str
    about: str
    paragraphs: Callable[[Any], Iterable[str]]  # from its game's rulebook
    sections: tuple[Section, ...] = ()


def _privacy(_: object) -> Iterable[str]:
    return (
        "Your omens, bets and whispers are yours alone until the rules reveal them. "
        "No command shows them to an admin.",
        "No model sees your name, or any words of yours but a pitch or a defence. "
        "Creatures know you by a mask.",
        "If your DMs are closed, your omens are still in `/ledger`.",
        "`/leave` gives up your seat. `/forget` erases your name, words and record too.",
    )


def _policy() -> tuple[Section, ...]:
    """The same file is the page that a host gives to Discord."""
    page = files("bot.cards").joinpath("privacy.md").read_text("utf-8")
    parts = (part.strip().split("\n\n") for part in page.removeprefix("# ").split("\n## "))
    return tuple(
        Section(title, "\n\n".join(it.replace("\n", " ") for it in text)) for title, *text in parts
    )


PRIVACY = Topic("Secrets and privacy", "Who sees what, and how to go", _privacy, _policy())


def help_card(chosen: Topic, rules: object, topics: Mapping[str, Topic]) -> Card:
    others = tuple(
        Choice(other.title, f"help/{name}", other.about)
        for name, other in topics.items()
        if other is not chosen
    )
    text = "\n\n".join(chosen.paragraphs(rules))
    onward = Select("Read about something else", others)
    return Card(chosen.title, text, chosen.sections, rows=(onward,))
