"""Words that every card shares, and the one way for a user's or a model's text to get in."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from engine.core.cast import CAST
from engine.core.words import Line

_JOINERS = "\u200c\u200d"  # invisible, but emoji and several scripts are spelt with them
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # count as letters or symbols, and show nothing
_LEFT_TO_RIGHT = "\u200e"
_MOST_MARKS = 3  # on one letter; a taller pile scribbles over the lines around it
_MARKUP = re.compile(r"[\\*_~|`<>\[\]#]|:(?=\S)|&(?=#?\w+;)|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)(?=[.)])")

_SPECIES = {
    "owl": "🦉",
    "badger": "🦡",
    "squirrel": "🐿️",
    "fox": "🦊",
    "toad": "🐸",
    "beaver": "🦫",
    "hedgehog": "🦔",
    "rabbit": "🐇",
    "deer": "🦌",
    "robin": "🐦",
    "mouse": "🐭",
    "boar": "🐗",
    "dormouse": "🐹",
    "magpie": "🪶",
    "otter": "🦦",
    "mole": "🕳️",
    "wren": "🐤",
    "newt": "🦎",
    "stoat": "🐾",
    "tortoise": "🐢",
}


def one_line(text: str) -> str:
    """With single spaces, and nothing that controls, hides or scribbles."""
    kept, marks = [], 0
    for character in text:
        kind = unicodedata.category(character)
        if character.isspace() or character in _BLANKS:
            kept.append(" ")
        elif kind not in {"Cc", "Cf", "Cs", "Co"} or character in _JOINERS:
            marks = marks + 1 if kind in {"Mn", "Me"} else 0
            if marks <= _MOST_MARKS:
                kept.append(character)
    return " ".join("".join(kept).split()).strip(_JOINERS + " ")


def bare(text: str, limit: int | None = None) -> str:
    """`text` as one visible line of at most `limit` characters, for a title, label or footer."""
    line = one_line(text)
    # Without a closing mark, right-to-left words drag the figures after them to their other side.
    backwards = any(unicodedata.bidirectional(character) in {"R", "AL"} for character in line)
    close = _LEFT_TO_RIGHT * backwards
    if limit is not None and len(line) + len(close) > limit:
        line = line[: limit - len(close) - 1].rstrip() + "…"
    return line + close


def plain(text: str, limit: int | None = None) -> str:
    """`bare`, and inert in Markdown: it cannot format, link or mention.

    `limit` counts what the reader sees; with its escapes the result may be twice as long.
    """
    escaped = _MARKUP.sub(r"\\\g<0>", bare(text, limit))
    return _LIST_NUMBER.sub(r"\1\\", escaped).replace("@", "@\u200b")


def shortened(line: str, most_words: int) -> str:
    words = line.split()
    return line if len(words) <= most_words else " ".join(words[:most_words]) + "…"


def quoted(words: Line) -> str:
    return f"“{plain(str(words))}”"


def listed(words: Iterable[str], last: str = "and") -> str:
    """As in "Oona, Gorse and Murk"."""
    *others, final = list(words) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def count(number: int, noun: str, plural: str = "") -> str:
    """As in "1 day", "1,200 days"."""
    word = noun if abs(number) == 1 else plural or noun + "s"
    return f"{number:,} {word}".replace("-", "\N{MINUS SIGN}", number < 0)


def span(seconds: float) -> str:
    """As in "1 hour 30 minutes"."""
    parts, left = [], round(seconds)
    for noun, length in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        number, left = divmod(left, length)
        parts += [count(number, noun)] * bool(number)
    return " ".join(parts) or "no time"


def pebbles(number: int) -> str:
    return count(number, "pebble")


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "\N{MINUS SIGN}") if number else "0"


def fared(gain: int) -> str:
    if not gain:
        return "made nothing"
    return f"made {gain:,}" if gain > 0 else f"lost {-gain:,}"


def ordinal(number: int) -> str:
    endings = {} if number % 100 in {11, 12, 13} else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def creature_emoji(creature: str) -> str:
    return _SPECIES[CAST[creature].species]


def creature_name(creature: str) -> str:
    """As in "🦉 Oona"."""
    return f"{creature_emoji(creature)}\N{NO-BREAK SPACE}{CAST[creature].name}"


def credit(mind: str, *, authored: bool) -> str:
    """Whose words a creature's line is. A stock line never passes for a model's."""
    if mind == "instinct":
        return "instinct"
    return f"stock line; {plain(mind, 32)} chose" if authored else plain(mind, 32)


def speech(creature: str, line: str, mind: str, *, authored: bool) -> str:
    """A creature's line, with the mind behind it."""
    said = quoted(bare(line, 200))
    return f"**{creature_name(creature)}:** {said} *({credit(mind, authored=authored)})*"


_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def in_turn(phrases: Sequence[str], turn: int) -> str:
    """Variety without chance: a post that is sent again reads the same."""
    return phrases[turn % len(phrases)]


def salt(*patrons: str) -> int:
    """A turn that differs from one Patron to the next."""
    return sum("".join(patrons).encode())


def called(*creatures: str) -> str:
    return listed(CAST[creature].name for creature in creatures)


def place(rank: int) -> str:
    return _MEDALS.get(rank, ordinal(rank))


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number} times")


def unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
