"""Lays cards out as messages. Whatever its size, a card is split and never rejected."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from bot.cards.card import Button, Card, Chart, File, Section, Select, Tone
from bot.cards.layout import size
from bot.cards.portrait import portrait
from bot.cards.text import plain, quoted, shortened
from bot.discord.fitting import split
from engine.core.words import ERASED

T = TypeVar("T")

_MOST_BUTTONS = 5
_MOST_CHOICES = 25
_MOST_COMPONENTS = 40
_MOST_TEXT = 4000
_LONGEST_LABEL = 500  # of a title, a heading or a footer
_TURNING = 3  # the components that buttons to other pages take


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    portrait: str = ""


@dataclass(frozen=True, slots=True)
class Rule:
    """A line across the card."""


Row = tuple[Button, ...] | Select
Block = Text | Chart | File | Rule | Row


@dataclass(frozen=True, slots=True)
class Box:
    """A card, or as much of it as its page holds."""

    tone: Tone
    blocks: tuple[Block, ...]


@dataclass(frozen=True, slots=True)
class Page:
    """One message's worth."""

    boxes: tuple[Box, ...]

    @property
    def blocks(self) -> list[Block]:
        return [it for box in self.boxes for it in box.blocks]

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(it for it in self.blocks if isinstance(it, tuple | Select))

    def with_row(self, row: Row) -> "Page":
        *others, last = self.boxes
        return Page((*others, Box(last.tone, (*last.blocks, row))))


def lay_out(cards: Iterable[Card], *, turnable: bool = False) -> list[Page]:
    """As few messages as will hold the cards, in order."""
    pages: list[list[Box]] = [[]]
    components = characters = 0
    for card in cards:
        opened = False
        for block in _blocks(card):
            text = size(block.text) if isinstance(block, Text) else 0
            needed = components + _components(block) + (not opened) + _TURNING * turnable
            if needed > _MOST_COMPONENTS or characters + text > _MOST_TEXT:
                pages.append([])
                components, characters, opened = 0, 0, False
            blocks = pages[-1].pop().blocks if opened else ()
            pages[-1].append(Box(card.tone, (*blocks, block)))
            components += _components(block) + (not opened)
            characters, opened = characters + text, True
    return [Page(tuple(boxes)) for boxes in pages if boxes]


def unquoted(page: Page, lines: Iterable[str]) -> Page:
    """The same page with each of these quotations held back, and all else where it was."""
    cuts = {shortened(line, words) for line in lines for words in range(1, len(line.split()) + 1)}
    quotations = sorted(map(quoted, cuts), key=len, reverse=True)  # one may hold another

    def without(block: Block) -> Block:
        for it in quotations:
            if isinstance(block, Text):
                block = replace(block, text=block.text.replace(it, quoted(ERASED)))
        return block

    return Page(tuple(Box(it.tone, tuple(map(without, it.blocks))) for it in page.boxes))


def _blocks(card: Card) -> list[Block]:
    """Neighbouring texts are joined, since a message has few components to spend."""
    blocks: list[Block] = []
    for block in _pieces(card):
        match blocks[-1:], block:
            case [Text(before, "")], Text(text, "") if size(before + text) < _MOST_TEXT // 2:
                under_a_title = before.rpartition("\n")[2].startswith("### ")
                blocks[-1] = Text(before + "\n" * (2 - under_a_title) + text)
            case _:
                blocks.append(block)
    return blocks or [Text("\u200b")]


def _pieces(card: Card) -> Iterator[Block]:
    head = (card.ping and f"<@&{card.ping}>", _marked("-# {}", card.speaker))
    yield from _texts((*head, _marked("### {}", card.title), card.text), card.portrait)
    yield from filter(None, (card.chart, card.file))
    for before, it in pairwise((Section("", ""), *card.sections)):
        yield from [Rule()] * bool(before.portrait or it.portrait)
        yield from _texts((_marked("**{}**", it.heading), it.text), it.portrait)
        yield from _lawful_rows(it.buttons)
    dusk = card.deadline and f"{card.deadline.lead} <t:{card.deadline.at:.0f}:R>."
    then = card.deadline.then if card.deadline else ""
    yield from _texts((f"{dusk or ''} {then}".strip(), _marked("-# {}", card.footer)))
    for row in card.rows:
        yield from _lawful_rows(row)


def _texts(lines: Iterable[str], face: str = "") -> Iterator[Text]:
    for number, piece in enumerate(split("\n".join(filter(None, lines)), _MOST_TEXT)):
        yield Text(piece, face if face and not number and portrait(face) else "")


def _marked(markdown: str, label: str) -> str:
    return markdown.format(inert) if (inert := plain(label, _LONGEST_LABEL)) else ""


def _components(block: Block) -> int:
    match block:
        case Text(_, face):
            return 3 if face else 1
        case tuple():
            return 1 + len(block)
    return 2 if isinstance(block, Select) else 1


def _lawful_rows(row: Row) -> Iterable[Row]:
    if not isinstance(row, Select):
        return _batches(row, _MOST_BUTTONS)
    distinct = list({choice.step: choice for choice in row.choices}.values())
    return (Select(row.prompt, batch) for batch in _batches(distinct, _MOST_CHOICES))


def _batches(items: Sequence[T], most: int) -> Iterator[tuple[T, ...]]:
    return (tuple(items[start : start + most]) for start in range(0, len(items), most))
