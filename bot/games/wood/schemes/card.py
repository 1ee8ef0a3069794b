"""All that the fronts need of one scheme."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.cards.card import Button
from bot.commands.context import Context
from bot.commands.forms import Act, Field, Values
from bot.games.wood.words import forecast, good_name, per_cent, somebody
from engine.core.world import Move
from engine.wood.rulebook import Rulebook
from engine.wood.views import Ledger


@dataclass(frozen=True, slots=True)
class Idea:
    """A scheme that fits a Patron's day, ready filled in."""

    why: str
    button: Button
    urgency: int = 0  # a dawn offers only the most urgent


def to_spare(ledger: Ledger, rules: Rulebook) -> bool:
    """They have more schemes left than the days to come would use."""
    return (
        ledger.schemes_left * rules.days_a_scheme > ledger.days - ledger.day + rules.days_a_scheme
    )


@dataclass(frozen=True, slots=True, kw_only=True)
class SchemeCard:
    lesson: int  # its place in a menu
    emoji: str
    gist: str  # one plain line, for a menu
    gains: Callable[[Rulebook], str]
    risks: Callable[[Rulebook], str]
    asks: tuple[Field, ...]
    move: Callable[..., Move]  # from the Patron, and then the fields' values in order
    idea: Callable[[Ledger, Rulebook], Idea | None] = lambda _ledger, _rules: None

    def pitch(self, rules: Rulebook) -> str:
        return f"**Gain:** {self.gains(rules)}\n**Risk:** {self.risks(rules)}"

    def verb(self, kind: str) -> Act:
        """Its slash command, autocomplete, buttons and terminal command all come from this."""
        return Act(
            name=kind,
            about=self.gist,
            fields=self.asks,
            pitch=lambda ctx, it: f"{self.pitch(ctx.view.rules)}{_so_far(ctx, it)}",
            move=lambda ctx, it: self.move(ctx.patron, *(it[f.name] for f in self.asks)),
            stands=lambda ctx, receipt: receipt.plan == ctx.view.ledger.plan,
        )


def _so_far(ctx: Context[Any], values: Values) -> str:
    parts = [somebody(values[name]) for name in ("creature", "first", "second") if name in values]
    parts += [ctx.names[values["patron"]]] if "patron" in values else []
    if "good" in values:
        good, direction = values["good"], values.get("direction")
        parts.append(forecast(good, direction) if direction else good_name(good))
    parts += [f"{values['amount']:,} pebbles"] if "amount" in values else []
    parts += [f"{per_cent(values['rate'])} a day"] if "rate" in values else []
    return f"\n\nSo far: {' · '.join(parts)}" if parts else ""
