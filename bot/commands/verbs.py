"""The verbs that no game need write for itself."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from bot.cards.card import Button, Card
from bot.cards.choosers import Candidate
from bot.cards.common import forgotten, last_calls
from bot.cards.help import PRIVACY, help_card
from bot.cards.steps import panel, step
from bot.cards.why import why_cards
from bot.commands.context import Context
from bot.commands.fields import any_creature, confirmation, named, number
from bot.commands.forms import Act, Field, Lasts, Look, Need, Values
from bot.game import Games
from engine.core.world import Leave, Refusal
from engine.store import Moment


def common(games: Games) -> tuple[Look, ...]:
    """These are there in every game, unless it has its own of the same name."""
    return why(any_creature()), _help(games), _REMINDERS, _FORGET


def leave(warning: Callable[[Context[Any], Values], str]) -> Act:
    return Act(
        name="leave",
        about="Give up your seat in this chapter",
        fields=(confirmation("Leave the table"),),
        pitch=warning,
        move=lambda ctx, _: Leave(ctx.patron),
        lasts=Lasts.A_GAME,
    )


def why(whose: Field) -> Look:
    async def show(ctx: Context[Any], values: Values) -> Sequence[Card]:
        who = values["creature"]
        whys = await ctx.runtime.why(ctx.forest, who, values["day"])
        made = Moment(whys[0].world, whys[0].chapter, whys[0].day) if whys else None
        *cards, last = why_cards(who, whys, ctx.games.date(made) if made else "")
        before = made.day - 1 if made else 0
        earlier = [Button("◀ Earlier", step("why", who, before))] if before else []
        return [*cards, panel(replace(last, rows=((*earlier, Button("Another creature", "why")),)))]

    fields = whose, number("day", "On which day?", Need.SPARE)
    return Look(name="why", about="Why a creature did what it did", fields=fields, show=show)


def _help(games: Games) -> Look:
    owners = {name: game for game in games for name in game.topics}
    topics = {name: game.topics[name] for name, game in owners.items()} | {"privacy": PRIVACY}

    async def show(ctx: Context[Any], values: Values) -> Sequence[Card]:
        name = values["topic"] or next(iter(topics))
        rules = ctx.about(owners.get(name, games.main)).view.rules
        return [help_card(topics[name], rules, topics)]

    topic = named(
        "topic",
        "About what?",
        {name: (name, it.title) for name, it in topics.items()},
        lambda *_: (Candidate(name, it.title) for name, it in topics.items()),
        Need.SPARE,
    )
    return Look(name="help", about="How to play", fields=(topic,), show=show, anywhere=True)


async def _reminders(ctx: Context[Any], values: Values) -> Sequence[Card]:
    wanted = values["setting"] == "on"
    if not await ctx.runtime.store.want_last_calls(ctx.caller.user, wanted=wanted):
        raise Refusal("You belong to no forest yet, so nobody will call you.")
    return [last_calls(wanted=wanted)]


_REMINDERS = Look(
    name="reminders",
    about="Turn the last call before a slow day's dusk on or off",
    fields=(
        named(
            "setting",
            "A DM when the table is waiting for you?",
            {"on": ("on", "yes"), "off": ("off", "no")},
            lambda *_: (Candidate("on", "On"), Candidate("off", "Off")),
        ),
    ),
    show=_reminders,
    anywhere=True,
)


async def _forget(ctx: Context[Any], _values: Values) -> Sequence[Card]:
    return [forgotten(await ctx.runtime.forget(ctx.caller.user))]


_FORGET = Look(
    name="forget",
    about="Erase all that the game holds about you",
    fields=(confirmation("Forget me"),),
    pitch=lambda *_: (
        "Your seats, name, own words, titles and record go from every forest, for good. "
        "You cannot rejoin a game that you are in now."
    ),
    show=_forget,
    anywhere=True,
)
