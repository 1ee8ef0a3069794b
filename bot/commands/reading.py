"""Amounts, rates and names, as people type them. Whatever is unclear is refused, with the cause."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from bot.cards.text import listed, one_line
from engine.core.words import Words
from engine.core.world import PatronId, Refusal

T = TypeVar("T")

LONGEST = 100  # characters in one argument
_LARGEST = 1_000_000
_SHORTEST_PREFIX = 3
_SHARES = {
    "all": Fraction(1),
    "max": Fraction(1),
    "everything": Fraction(1),
    "half": Fraction(1, 2),
    "1/2": Fraction(1, 2),
    "quarter": Fraction(1, 4),
    "1/4": Fraction(1, 4),
}
_GROUPED = re.compile(r"[1-9]\d{0,2}([, '’_])\d{3}(\1\d{3})*")
_DECIMAL = re.compile(r"\d+|\d*[.,]\d+")
_IN_QUOTES = re.compile(r'["“]([^"“”]*)["”]')
_UNCLEAR = re.compile(r"([1-9]\d{0,2})[.,](\d{3})")


def tidy(text: str) -> str:
    """One spelling for all that look alike: case, width, spacing and invisible marks."""
    if text.isascii():
        return " ".join(text.lower().split())
    kept = (
        str(unicodedata.decimal(char, char))
        for char in unicodedata.normalize("NFKC", text).casefold()
        if unicodedata.category(char) != "Cf"
    )
    return " ".join("".join(kept).split())


def amount(text: str, most: int | None = None) -> int:
    """Pebbles. Where there is a `most`, a share such as "half" is a share of that."""
    words = re.sub(r" ?(pebbles?|p)$", "", _unsigned(text))
    share = _SHARES.get(words.removeprefix("a "))
    if share is None and words.endswith("%"):
        share = _decimal(words[:-1].strip(), text, "50%") / 100
    if share is not None and most is not None:
        return _share_of(most, share, text)
    if words.endswith("k"):
        return _counted(_decimal(words[:-1].strip(), text, "1.5k") * 1000, text)
    return _counted(_number(words, text, "100, half or all" if most else "250"), text)


def whole(text: str) -> int:
    """A count of days, or a day's number."""
    words = re.sub(r"^day ?| ?(days?|d)$", "", _unsigned(text))
    return _counted(_number(words, text, "3"), text)


def rate(text: str) -> int:
    """Per cent a day, given in tenths."""
    words = re.sub(r" ?(%|per ?cent)?( ?(a |per |/ ?)day| daily)?$", "", _unsigned(text))
    tenths = _decimal(words, text, "7 or 7.5%") * 10
    if tenths.denominator != 1:
        raise Refusal(f"Rates go in tenths of a per cent, and {_quoted(text)} is finer. Try 7.5%.")
    return _bounded(int(tenths), text)


def one_of(text: str, known: Mapping[T, Iterable[str]], what: str) -> T:
    """The thing that goes by this name, or by the start of it. Its first name is the one shown."""
    typed = tidy(text)
    names = {thing: list(spellings) for thing, spellings in known.items()}
    pairs = [(tidy(name), thing) for thing, spellings in names.items() for name in spellings]
    found = {thing: None for name, thing in pairs if name == typed}
    if not found and len(typed) >= _SHORTEST_PREFIX:
        found = {thing: None for name, thing in pairs if name.startswith(typed)}
    if len(found) == 1:
        return next(iter(found))
    if found:
        meant = listed((names[thing][0] for thing in found), "or")
        raise Refusal(f"{_quoted(text)} could be {meant}. Pick one from the list.")
    fault = f"{_quoted(text)} is not {what}."
    if near := difflib.get_close_matches(typed, dict(pairs), n=1, cutoff=0.65):
        raise Refusal(f"{fault} Did you mean {names[dict(pairs)[near[0]]][0]}?")
    choices = listed((spellings[0] for spellings in names.values()), "or")
    raise Refusal(f"{fault} Choose {choices}." if names else fault)


def own_words(text: str, owner: PatronId) -> Words:
    """The one door by which a Patron's words come in."""
    line = unicodedata.normalize("NFC", one_line(text))
    if wrapped := _IN_QUOTES.fullmatch(line):  # the game adds its own
        line = wrapped[1].strip()
    if all(unicodedata.category(char)[0] in "CMZ" for char in line):
        raise Refusal("There is nothing in that line that anyone could read. Write a few words.")
    return Words(owner, line)


def _quoted(text: str) -> str:
    return f"“{' '.join(text.split())}”"


def _unsigned(text: str) -> str:
    # Tidying alone would make 22 of a 2 with a superscript 2.
    words = tidy(re.sub(r"(?<=\d)(?=[^\W\d_a-zA-Z])", " ", text)).removeprefix("+")
    if re.match(r"[-−–] ?[\d.,]", words):
        raise Refusal(f"{_quoted(text)} is below zero. Leave out the minus sign.")
    return words.replace("\N{FRACTION SLASH}", "/")


def _number(words: str, text: str, example: str) -> Fraction:
    if _GROUPED.fullmatch(words):
        return Fraction(re.sub(r"\D", "", words))
    return _decimal(words, text, example)


def _decimal(words: str, text: str, example: str) -> Fraction:
    if unclear := _UNCLEAR.fullmatch(words):
        small = f"{unclear[1]}.{unclear[2]}".rstrip("0").rstrip(".")
        large = unclear[1] + unclear[2]
        raise Refusal(f"{_quoted(text)} could mean {small} or {large}. Type the one you mean.")
    if not _DECIMAL.fullmatch(words):
        near = (
            difflib.get_close_matches(words, filter(str.isalpha, _SHARES), n=1)
            if "half" in example
            else []
        )
        cure = f"Did you mean {near[0]}?" if near else f"Try {example}."
        raise Refusal(f"{_quoted(text)} is not a number that the wood can read. {cure}")
    return Fraction(words.replace(",", "."))


def _share_of(most: int, share: Fraction, text: str) -> int:
    if not 0 < share <= 1:
        raise Refusal(f"A share is above 0% and at most 100%, and {_quoted(text)} is not.")
    if (pebbles := int(most * share)) < 1:
        if not most:
            raise Refusal("You can put up no more here: you are at the limit, or out of pebbles.")
        raise Refusal(f"You can put up {most:,} here, so {_quoted(text)} comes to nothing.")
    return pebbles


def _counted(number: Fraction, text: str) -> int:
    if number.denominator != 1:
        raise Refusal(f"The wood counts in whole numbers, and {_quoted(text)} is not one.")
    if not number:
        raise Refusal(f"{_quoted(text)} is nothing at all. Name a number above 0.")
    return _bounded(int(number), text)


def _bounded(number: int, text: str) -> int:
    if number > _LARGEST:
        raise Refusal(f"{_quoted(text)} is too large: nothing in the wood is over {_LARGEST:,}.")
    return number
