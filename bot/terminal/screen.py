"""Cards on a terminal, with a number for each button."""

import re
from collections.abc import Iterator

from rich.console import Console, Group, RenderableType
from rich.markdown import Markdown
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from bot.cards.card import Button, Card, Choice, Select, Tone, Weight
from bot.cards.steps import IN_PLACE

_WIDEST = 88
_COLOURS = {
    Tone.PLAIN: "green",
    Tone.SECRET: "magenta",
    Tone.COURT: "red",
    Tone.FESTIVE: "yellow",
    Tone.REFUSAL: "bright_black",
}
_WEIGHTS = {Weight.MAIN: "bold green", Weight.PLAIN: "", Weight.GRAVE: "red"}
_LIST_ITEM = re.compile(r"([-*>]|\d+\.) (.*)")


class Screen:
    """It leaves out deadlines, as nobody is hurried here, and charts, as the text has figures."""

    def __init__(self, console: Console | None = None) -> None:
        self.console = console or Console(highlight=False)
        self._steps: list[str] = []

    def show(self, card: Card) -> None:
        title = " · ".join(filter(None, (card.speaker, card.title)))
        parts: list[RenderableType] = [Text(title, f"bold {_COLOURS[card.tone]}")] * bool(title)
        parts += _lines(card.text)
        for section in card.sections:
            parts += ["", *[Text(section.heading, "bold")] * bool(section.heading)]
            parts += [*_lines(section.text), *[self._row(section.buttons)] * bool(section.buttons)]
        if card.footer:
            parts.append(Text(f"\n{card.footer}", "dim"))
        if card.rows:
            parts += ["", *map(self._row, card.rows)]
        width = min(_WIDEST, self.console.width)
        self.console.print(Panel(Group(*parts), border_style=_COLOURS[card.tone], width=width))

    def say(self, line: str) -> None:
        self.console.print(Text(line, "dim"), width=min(_WIDEST, self.console.width))

    def prompt(self) -> None:
        self.console.print(Text("> ", "bold"), end="")

    def step(self, number: int) -> str | None:
        return self._steps[number - 1] if 1 <= number <= len(self._steps) else None

    def renumber(self) -> None:
        """The next button shown is number 1."""
        self._steps.clear()

    def _row(self, row: tuple[Button, ...] | Select) -> RenderableType:
        if not isinstance(row, Select):
            return Text("   ").join(self._label(it, _WEIGHTS[it.weight]) for it in row)
        table = Table.grid(padding=(0, 2))
        for choice in row.choices:
            table.add_row(self._label(choice), Text(choice.detail, "dim"))
        return Group(Text(row.prompt, "italic"), Padding(table, (0, 0, 0, 2)))

    def _label(self, control: Button | Choice, style: str = "") -> Text:
        step = control.step.removeprefix(IN_PLACE)
        if step not in self._steps:
            self._steps.append(step)
        return Text.assemble((f"[{self._steps.index(step) + 1}] ", "cyan"), (control.label, style))


def _lines(text: str) -> Iterator[RenderableType]:
    """A line at a time, since in a card every newline is a line break."""
    for line in text.strip("\n").splitlines():
        if item := _LIST_ITEM.fullmatch(line):
            table = Table.grid(Column(), Column(overflow="fold"), padding=(0, 1))
            table.add_row({">": "▌", "-": "•", "*": "•"}.get(item[1], item[1]), Markdown(item[2]))
            yield table
        else:
            yield Markdown(line.replace("\u200b", "")) if line else ""
