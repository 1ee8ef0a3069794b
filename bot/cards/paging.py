"""Fits lists of lines to a phone."""

from collections.abc import Iterable, Sequence

from bot.cards.card import Section

_SECTION = 950  # characters: about a phone's screen
_PAGE = 1600


def pages(lists: Iterable[tuple[str, Sequence[str]]]) -> list[list[Section]]:
    """Every line, under its heading, on at least one page."""
    book: list[list[Section]] = [[]]
    for heading, lines in lists:
        for run in _runs(lines):
            text = "\n".join(run)
            if sum(len(it.text) for it in book[-1]) + len(text) > _PAGE:
                book.append([])
            book[-1].append(Section(heading, text))
    return book


def _runs(lines: Sequence[str]) -> list[list[str]]:
    runs: list[list[str]] = []
    for line in lines:
        if not runs or len("\n".join([*runs[-1], line])) > _SECTION:
            runs.append([])
        runs[-1].append(line)
    return runs
