"""Builds sections, and keeps a post short enough to be read."""

from collections.abc import Iterable, Iterator

from bot.cards.card import Card, Section, Select

_LONGEST = 3600  # Discord allows 4,000 characters, and a front has marks of its own to add


def section(heading: str, lines: Iterable[str]) -> tuple[Section, ...]:
    """No section if there are no lines."""
    text = "\n".join(filter(None, lines))
    return (Section(heading, text),) if text else ()


def fullest(tellings: Iterable[tuple[Card, int]]) -> Card:
    """Of ever shorter tellings of one thing, the first within its words, or else the last."""
    for card, most_words in tellings:
        if size("".join(_prose(card))) <= _LONGEST and words(card) <= most_words:
            break
    return card


def words(card: Card) -> int:
    """All that there is to read, labels too. An emoji is no word."""
    labels = [it.label for part in card.sections for it in part.buttons]
    for row in card.rows:
        labels += [row.prompt] if isinstance(row, Select) else [it.label for it in row]
    found = " ".join((*_prose(card), *labels)).split()
    return sum(any(map(str.isalnum, word)) for word in found)


def _prose(card: Card) -> Iterator[str]:
    yield from (card.speaker, card.title, card.text, card.footer)
    yield from (text for it in card.sections for text in (it.heading, it.text))
    if card.deadline:
        yield from (card.deadline.lead, "in 3 minutes", card.deadline.then)


def size(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2  # an emoji may count as two
