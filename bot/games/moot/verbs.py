"""Guess the ducks, and whisper a suspicion."""

from collections.abc import Iterator, Sequence

from bot.cards.card import Card
from bot.cards.choosers import Candidate
from bot.cards.text import creature_name
from bot.commands.context import Context
from bot.commands.fields import by_name, creature_names, read_creature
from bot.commands.forms import Act, Field, Lasts, Look, Need, Values
from bot.commands.verbs import leave
from bot.games.moot.letters import moot_ledger
from engine.core.cast import CAST
from engine.core.world import Move, Refusal
from engine.moot import GuessDucks, MootReady, PatronView, WhisperSuspicion

_NOBODY = "nobody"
_read_fellow = by_name(creature_names(CAST) | {_NOBODY: (_NOBODY,)}, "a creature of the wood")


def _others(ctx: Context[PatronView], values: Values) -> Iterator[Candidate]:
    if not ctx.view.moot:
        raise Refusal("No Moot is sitting. An admin can call one between chapters.")
    for creature in ctx.view.moot.present:
        if creature not in values.values():
            yield Candidate(creature, f"{creature_name(creature)} the {CAST[creature].species}")


def _fellows(ctx: Context[PatronView], values: Values) -> Iterator[Candidate]:
    yield Candidate(_NOBODY, "Nobody else")
    yield from _others(ctx, values)


def _guessing(_ctx: Context[PatronView], values: Values) -> str:
    named = f"\n\nYou name {creature_name(values['first'])}." if "first" in values else ""
    return f"Each duck that you name scores, and the sooner the more.{named}"


def _guess(ctx: Context[PatronView], values: Values) -> Move:
    return GuessDucks(ctx.patron, tuple(it for it in values.values() if it != _NOBODY))


def _suspecting(_ctx: Context[PatronView], values: Values) -> str:
    ear = f"\n\n{creature_name(values['listener'])} is listening." if "listener" in values else ""
    return f"Once in a Moot, you may turn one creature against another until the next vote.{ear}"


async def _ledger(ctx: Context[PatronView], _values: Values) -> Sequence[Card]:
    return [moot_ledger(ctx.view, ctx.telling.until("The Moot moves on"))]


VERBS = (
    Look(name="ledger", about="Your guess and your whisper", show=_ledger),
    leave(lambda *_: "Your guess will be withdrawn."),
    Act(
        name="ready",
        about="Finish this phase: it ends once everybody has",
        move=lambda ctx, _: MootReady(ctx.patron),
        enrols=True,
    ),
    Act(
        name="guess",
        about="At a Moot: name the ducks",
        fields=(
            Field("first", "Who is a duck?", read_creature, _others),
            Field("second", "And who else?", _read_fellow, _fellows, Need.SUGGESTED),
        ),
        pitch=_guessing,
        move=_guess,
        lasts=Lasts.A_GAME,
        enrols=True,
    ),
    Act(
        name="suspect",
        about="At a Moot: whisper a suspicion to one creature about another",
        fields=(
            Field("listener", "Whisper to whom?", read_creature, _others),
            Field("suspect", "Against whom?", read_creature, _others),
        ),
        pitch=_suspecting,
        move=lambda ctx, it: WhisperSuspicion(ctx.patron, it["listener"], it["suspect"]),
        lasts=Lasts.A_GAME,
        enrols=True,
    ),
)
