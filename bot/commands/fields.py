"""Fields that any game may use."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from bot.cards.card import Weight
from bot.cards.choosers import Candidate
from bot.cards.text import creature_name
from bot.commands import reading
from bot.commands.context import Context
from bot.commands.forms import Field, Need, Options, Values
from engine.core.cast import CAST

Word = TypeVar("Word", bound=str)


def by_name(known: Mapping[Word, Sequence[str]], what: str) -> Callable[..., Word]:
    """A field's `read`, for one of the `known`. A refusal says that the text is not `what`."""
    return lambda text, *_: reading.one_of(text, known, what)


def named(
    name: str,
    question: str,
    known: Mapping[Word, Sequence[str]],
    options: Options,
    need: Need = Need.ASKED,
) -> Field:
    """A field whose values never change. `known` gives the names of each, its own first."""
    read = by_name(known, f"one of the choices for {name}")
    return Field(name, question, read, options, need, choices=tuple(map(str, known)))


def confirmation(label: str) -> Field:
    yes = Candidate("yes", label, weight=Weight.GRAVE)
    return named("sure", "Are you sure?", {"yes": ["yes"]}, lambda *_: [yes], Need.CONFIRMED)


def creature_names(creatures: Iterable[str]) -> dict[str, tuple[str, ...]]:
    def spellings(creature: str) -> tuple[str, ...]:
        name, species = CAST[creature].name, CAST[creature].species
        return name, f"{name} the {species}", species, f"the {species}", creature_name(creature)

    return {creature: spellings(creature) for creature in creatures}


read_creature = by_name(creature_names(CAST), "a creature of the wood")


def sum_of_pebbles(
    most: Callable[[Context[Any], Values], int],
    options: Options,
    need: Need = Need.SUGGESTED,
) -> Field:
    """An amount, in which "all" means `most`."""

    def read(text: str, ctx: Context[Any], values: Values) -> int:
        return reading.amount(text, max(0, most(ctx, values)))

    hint = "Such as 100, half or all."
    return Field("amount", "How many pebbles?", read, options, need, hint, numeric=True)


def shares(
    least: int, most: int, detail: Callable[[int], str] = lambda _: ""
) -> Iterator[Candidate]:
    """A quarter, a half and all of the most, in round numbers."""
    quarter, half = (max(least, most // share // 10 * 10) for share in (4, 2))
    for it in dict.fromkeys((quarter, half, max(least, most))):
        yield Candidate(str(it), f"{it:,}", detail(it), main_if(it == half))


def main_if(usual: bool) -> Weight:
    return Weight.MAIN if usual else Weight.PLAIN


def number(
    name: str,
    question: str,
    need: Need,
    options: Options = lambda *_: (),
    read: Callable[[str], int] = reading.whole,
) -> Field:
    return Field(name, question, lambda text, *_: read(text), options, need, numeric=True)


def _cast(_ctx: Context[Any], _values: Values) -> Iterator[Candidate]:
    for it in CAST.values():
        yield Candidate(it.id, f"{creature_name(it.id)} the {it.species}", it.temperament)


def any_creature(options: Options = _cast) -> Field:
    return Field("creature", "Which creature?", read_creature, options, choices=tuple(CAST))
