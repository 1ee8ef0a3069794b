"""The forms in which a Patron writes. Like a button's, a modal's id says all."""

import secrets
from typing import Any

import discord
from discord import ui

from bot.commands.seam import Blank, Part, Sheet
from bot.discord.controls import Origin, option
from bot.discord.fitting import clip
from engine.core.words import LONGEST

LINE = "line"


def for_blank(blank: Blank, step: str) -> Sheet:
    part = Part(LINE, "In your own words", blank.notice, given=blank.hint, required=True)
    return Sheet(blank.title, step, (part,))


def modal(sheet: Sheet, origin: Origin) -> ui.Modal:
    """Its id is new each time, since a phone may show again what it last had under one."""
    form = ui.Modal(
        title=clip(sheet.title, 45), custom_id=origin.id(sheet.step, secrets.randbelow(10**6))
    )
    for it in sheet.parts:
        about = clip(it.about, 100) or None
        form.add_item(ui.Label(text=clip(it.label, 45), description=about, component=_input(it)))
    form.stop()  # or discord.py would keep every one that is dismissed
    return form


def _input(part: Part) -> ui.Item[Any]:
    if part.picks:
        return ui.Select(
            custom_id=part.name,
            options=[
                option(it.value, it.label, it.detail, chosen=it.value == part.given)
                for it in part.picks
            ],
            min_values=int(part.required),
            required=part.required,
        )
    return ui.TextInput(
        custom_id=part.name,
        style=discord.TextStyle.paragraph,  # so that a phone shows all of it
        placeholder=clip(part.given, 100) or None,
        max_length=LONGEST,
        required=part.required,
    )


def answers(interaction: discord.Interaction) -> dict[str, str]:
    """Of a modal that has come back, by each part's name."""
    data: Any = interaction.data
    inputs = (label.get("component") for label in data["components"])
    return {
        it["custom_id"]: it.get("value") or next(iter(it.get("values") or ()), "")
        for it in filter(None, inputs)
    }
