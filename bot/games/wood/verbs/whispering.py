"""Whisper and swear; back and call."""

from collections.abc import Iterator, Mapping

from bot.cards.choosers import Candidate
from bot.cards.text import called, creature_name, quoted
from bot.commands.context import Context
from bot.commands.forms import Act, Values
from bot.commands.seam import Blank
from bot.games.wood import fields
from bot.games.wood.verbs import telling
from bot.games.wood.words import HINTS, forecast
from engine.core.world import Move
from engine.wood.rumours.messages import Stake, Swear, Whisper
from engine.wood.trade.pieces import settles
from engine.wood.views import WoodView


def _ears(ctx: Context[WoodView], _values: Values) -> Iterator[Candidate]:
    ledger = ctx.view.ledger
    for it in ledger.regards:
        yield Candidate(it.creature, creature_name(it.creature), telling.ear(ledger, it))


def _whispering(ctx: Context[WoodView], values: Values) -> str:
    ledger, lines = ctx.view.ledger, []
    if "good" in values and "direction" in values:
        good, direction = values["good"], values["direction"]
        truth = telling.TRUTHS[settles(ledger.tomorrow, good, direction)]
        lines.append(f"You will say that {forecast(good, direction)} tomorrow night: **{truth}**.")
    if who := values.get("creature"):
        lines.append(f"{creature_name(who)} {HINTS[who]}. If it is spread, your pitch is quoted.")
    else:
        lines += [
            "Write a pitch to suit an ear, or match one of these to it:"
            if ctx.own_words
            else "Match one of today's pitches to an ear:",
            *(f"> {quoted(it)}" for it in ledger.pitches),
        ]
    return "\n".join(lines)


def _blank(given: Mapping[str, str]) -> Blank:
    who = given.get("creature", "")
    return Blank(
        "Your pitch",
        telling.QUOTED,
        f"{called(who)} {HINTS[who]}." if who in HINTS else "",
    )


def _whisper(ctx: Context[WoodView], it: Values) -> Move:
    pitch = fields.chosen(it["pitch"], ctx.view.ledger.pitches)
    return Whisper(ctx.patron, it["creature"], it["good"], it["direction"], pitch)


def _answer(name: str, about: str, *, backs: bool) -> Act:
    nothing = "No rival's rumour is running today."
    return Act(
        name=name,
        about=about,
        fields=(fields.rumoured(f"{name.capitalize()} which rumour?", nothing, theirs=True),),
        move=lambda ctx, it: Stake(ctx.patron, it["good"], backs),
    )


VERBS = (
    Act(
        name="whisper",
        about="Tell a creature what tomorrow brings, truly or not",
        fields=(
            fields.councillor("creature", "Whisper to whom?", _ears),
            fields.good("About which good?"),
            fields.direction("What will you say that it does?"),
            fields.line("pitch", "With which pitch?", lambda ledger, _: ledger.pitches, _blank),
        ),
        pitch=_whispering,
        move=_whisper,
        stands=lambda *_: True,
        sheet=telling.sheet,
    ),
    telling.VERB,
    Act(
        name="swear",
        about="Double the stakes on today's whisper",
        move=lambda ctx, _: Swear(ctx.patron),
    ),
    Act(
        name="unswear",
        about="Take an oath back",
        move=lambda ctx, _: Swear(ctx.patron, sworn=False),
        typed=False,
    ),
    _answer("back", "Stake that a rival's rumour comes true tonight", backs=True),
    _answer("call", "Stake that a rival's rumour is false", backs=False),
)
