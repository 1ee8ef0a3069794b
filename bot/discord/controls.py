"""Buttons and selects that carry all they need in their ids, and so outlive the process."""

import re
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from bot.cards.card import Button, Select, Weight
from bot.discord.fitting import clip
from bot.discord.pages import Row
from engine.store import Moment

_ID = re.compile(
    r"(?P<forest>\d*):(?P<world>[a-z]*):(?P<chapter>\d+):(?P<day>\d+):\d+:(?P<step>.*)"
)
_STYLES = {
    Weight.MAIN: discord.ButtonStyle.primary,
    Weight.PLAIN: discord.ButtonStyle.secondary,
    Weight.GRAVE: discord.ButtonStyle.danger,
}


@dataclass(frozen=True, slots=True)
class Origin:
    """The forest and the day for which a message was written."""

    forest: str = ""
    moment: Moment | None = None

    def id(self, step: str, place: int = 0) -> str:
        """The `place` makes each unique, even where two buttons take the same step."""
        world, chapter, day = self.moment or ("", 0, 0)
        return f"{self.forest}:{world}:{chapter}:{day}:{place}:{step}"


def used(interaction: discord.Interaction) -> tuple[Origin, str] | None:
    """The origin and step of the button, select or modal of ours that this comes from."""
    data: Any = interaction.data or {}
    if not (match := _ID.fullmatch(data.get("custom_id", ""))):
        return None
    moment = Moment(match["world"], int(match["chapter"]), int(match["day"]))
    step = next(iter(data.get("values", ())), match["step"])
    return Origin(match["forest"], moment if moment.world else None), step


def action_row(row: Row, origin: Origin, number: int) -> ui.ActionRow[Any]:
    """`row` must already be within Discord's limits."""
    if isinstance(row, Select):
        return ui.ActionRow(_select(row, origin.id("", 5 * number)))
    return ui.ActionRow(*(_button(it, origin, 5 * number + n) for n, it in enumerate(row)))


def _button(button: Button, origin: Origin, place: int) -> ui.Item[Any]:
    style, custom_id = _STYLES[button.weight], origin.id(button.step, place)
    return ui.Button(label=clip(button.label, 80), style=style, custom_id=custom_id)


def _select(select: Select, custom_id: str) -> ui.Item[Any]:
    options = [option(it.step, it.label, it.detail) for it in select.choices]
    return ui.Select(placeholder=clip(select.prompt, 150), options=options, custom_id=custom_id)


def option(value: str, label: str, detail: str, *, chosen: bool = False) -> discord.SelectOption:
    about = clip(detail, 100) or None
    return discord.SelectOption(
        label=clip(label, 100), value=value, description=about, default=chosen
    )
