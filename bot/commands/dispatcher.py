"""Takes a step or a typed command through its form, and on to the runtime."""

import itertools
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.cards.card import Button, Card, Weight
from bot.cards.choosers import Candidate
from bot.cards.common import refused, unsent
from bot.cards.steps import IN_PLACE, LEDGER, wants_words, without_buttons
from bot.cards.text import one_line
from bot.commands import reading
from bot.commands.context import Context
from bot.commands.forms import Act, Lasts, Look, Verb
from bot.commands.seam import Blank, Caller, Reply, Sheet
from bot.commands.suggesting import reading_labels, suggestions
from bot.commands.verbs import common
from bot.game import Game, Games
from engine.core.world import Move, Refusal
from engine.runtime import Runtime
from engine.store import Moment

_MENTION = re.compile(r"<@!?(\d+)>")
_LONGEST_STEP = 60
_UNKNOWN = "The wood no longer knows that button."  # it may come from an older version


class Dispatcher:
    """It keeps nothing between requests, so every button outlives a restart."""

    def __init__(self, runtime: Runtime, games: Games) -> None:
        self._runtime = runtime
        self._games = games
        # By name, and then by whose it is: games may share a name, and None stands for all.
        self._verbs: dict[str, dict[Game | None, Verb]] = {}
        for game, verbs in [*((it, it.verbs) for it in games), (None, common(games))]:
            for verb in verbs:
                self._verbs.setdefault(verb.name, {})[game] = verb
        firsts = (next(iter(it.values())) for it in self._verbs.values())
        self.commands = tuple(verb for verb in firsts if verb.typed)

    @staticmethod
    def replaces(step: str) -> bool:
        """Whether this step's answer, unless it is a refusal, replaces the card that holds it."""
        return step.startswith(IN_PLACE)

    def enrols(self, asked: str) -> bool:
        """Whether this command or step lets a stranger in, and so heeds `Caller.barred`."""
        verbs = self._named(asked).values()
        return bool(verbs) and all(isinstance(it, Act) and it.enrols for it in verbs)

    def needs_no_forest(self, asked: str) -> bool:
        return any(isinstance(it, Look) and it.anywhere for it in self._named(asked).values())

    def blank(self, step: str) -> Blank | None:
        """What to ask before taking a step that wants the Patron's own words."""
        for verb in self._named(step).values() if wants_words(step) else ():
            if verb.fields and (blank := verb.fields[-1].blank):
                return blank(_given(verb, step))
        return None

    async def step(
        self,
        caller: Caller,
        step: str,
        meant_for: tuple[str, int, int] | None = None,
        words: str = "",
        key: str | None = None,
    ) -> Reply:
        """Answer a click. `meant_for` is the moment of the letter or reply that held the step.

        `words` fill in its `blank`. They make no two clicks alike, so they come with a `key`.
        """
        ctx = await Context.begin(self._runtime, self._games, caller)
        try:
            ctx, verb = self._find(ctx, step)
            too_long = len(step.removeprefix(IN_PLACE)) > _LONGEST_STEP
            if too_long or step.count("/") > len(verb.fields):
                raise Refusal(_UNKNOWN)
            texts = _given(verb, step)
            if self.blank(step):
                texts[verb.fields[-1].name] = words
            moment = Moment(*meant_for) if meant_for else None
            cards = await self._serve(ctx, verb, texts, typed=False, key=key, meant_for=moment)
            sheet = _sheet(ctx, verb, texts, in_place=self.replaces(step))
        except Refusal as refusal:
            return _refusal(ctx, refusal, words, joining=self.enrols(step))
        return Reply(_allowed(ctx, cards), ctx.moment, self.replaces(step), sheet)

    async def hand_in(
        self,
        caller: Caller,
        step: str,
        meant_for: tuple[str, int, int] | None,
        answers: Mapping[str, str],
        key: str,
    ) -> Reply:
        """Answer a filled sheet, whose `step` this is."""
        ctx, words = await Context.begin(self._runtime, self._games, caller), ""
        try:
            ctx, verb = self._find(ctx, step)
            words = next((answers.get(it.name, "") for it in verb.fields if it.blank), "")
            moment = Moment(*meant_for) if meant_for else None
            cards = await self._serve(ctx, verb, answers, typed=True, key=key, meant_for=moment)
        except Refusal as refusal:
            return _refusal(ctx, refusal, words, joining=False)
        return Reply(_allowed(ctx, cards), ctx.moment, self.replaces(step))

    async def command(
        self,
        caller: Caller,
        name: str,
        arguments: Mapping[str, str | None] | None = None,
        key: str | None = None,
    ) -> Reply:
        """Answer a typed command. Given a `key` seen before, it changes nothing a second time."""
        ctx = await Context.begin(self._runtime, self._games, caller)
        arguments, words = arguments or {}, ""
        try:
            ctx, verb = self._typed(ctx, name)
            words = next((arguments.get(it.name) or "" for it in verb.fields if it.blank), "")
            texts = await self._texts(ctx, verb, arguments)
            cards = await self._serve(ctx, verb, texts, typed=True, key=key)
        except Refusal as refusal:
            return _refusal(ctx, refusal, words, joining=self.enrols(name))
        return Reply(_allowed(ctx, cards), ctx.moment)

    async def suggest(
        self, caller: Caller, name: str, parameter: str, arguments: Mapping[str, str | None]
    ) -> list[Candidate]:
        """Ways to complete `parameter`, given all that has been typed so far."""
        ctx = await Context.begin(self._runtime, self._games, caller)
        with suppress(Refusal):
            ctx, verb = self._typed(ctx, name)
            texts = await self._texts(ctx, verb, arguments)
            for index, field in enumerate(verb.fields):
                if field.name == parameter:
                    earlier = {it.name: texts.get(it.name, "") for it in verb.fields[:index]}
                    read = verb.read(ctx, earlier, typed=True)
                    if earlier.keys() <= read.keys():
                        values = {it: read[it] for it in earlier}
                        return suggestions(ctx, field, values, texts.get(parameter, ""))
        return []

    def _named(self, asked: str) -> Mapping[Game | None, Verb]:
        return self._verbs.get(asked.removeprefix(IN_PLACE).partition("/")[0], {})

    def _find(self, ctx: Context[Any], asked: str) -> tuple[Context[Any], Verb]:
        """The verb of the game that is on, or else a common one, or else another game's."""
        verbs = self._named(asked)
        for game in (ctx.game, None, *verbs):
            if verb := verbs.get(game):
                if isinstance(verb, Act) and game is not ctx.game and ctx.game.busy:
                    raise Refusal(ctx.game.busy)
                return ctx.about(game or ctx.game), verb
        raise Refusal(_UNKNOWN)

    def _typed(self, ctx: Context[Any], name: str) -> tuple[Context[Any], Verb]:
        known = {it.name: [it.name] for it in self.commands}
        ctx, verb = self._find(ctx, reading.one_of(_short(name), known, "a command"))
        return ctx, reading_labels(verb)

    async def _texts(
        self, ctx: Context[Any], verb: Verb, arguments: Mapping[str, str | None]
    ) -> dict[str, str]:
        texts = {
            field.name: (str.strip if field.blank else _short)(arguments.get(field.name) or "")
            for field in verb.parameters
        }
        if mention := _MENTION.fullmatch(texts.get("patron", "")):
            if not (patron := await self._runtime.patron(ctx.forest, mention[1])):
                raise Refusal("The member you mentioned has no seat at this table.")
            texts["patron"] = patron
        return texts

    async def _serve(
        self,
        ctx: Context[Any],
        verb: Verb,
        texts: Mapping[str, str],
        *,
        typed: bool,
        key: str | None = None,
        meant_for: Moment | None = None,
    ) -> Sequence[Card]:
        if not (isinstance(verb, Look) and verb.anywhere):
            ctx.need_forest()
        values = verb.read(ctx, texts, typed=typed)
        if question := verb.ask(ctx, values):
            return [question]
        if isinstance(verb, Look):
            return await verb.show(ctx, values)
        if not ctx.moment:
            raise Refusal("No game is on. An admin can start one.")
        if verb.enrols:
            if ctx.caller.barred:
                raise Refusal(ctx.caller.barred)
            patron = await self._runtime.enrol(ctx.forest, ctx.caller.user, ctx.caller.name)
            ctx = replace(ctx, patron=patron)
        elif not ctx.patron:
            raise Refusal("You have no seat in this wood. Join first.")
        move = verb.move(ctx, values)
        meant_for = _good_for(verb.lasts, meant_for, ctx.moment)
        if not (typed or key) and verb.stands and meant_for in (None, ctx.moment):
            key = await self._key_of_click(ctx, move, verb.stands)
        receipt = await self._runtime.submit(ctx.forest, move, key, meant_for)
        deadline, roll = await self._runtime.today(ctx.forest)
        telling = replace(ctx.telling, deadline=deadline, roll=roll)
        return ctx.game.tell(receipt, telling) if receipt else []

    async def _key_of_click(
        self, ctx: Context[Any], move: Move, stands: Callable[[Context[Any], Any], bool]
    ) -> str:
        """One key for every click on the same move, for as long as the first of them stands."""
        for attempt in itertools.count():
            key = f"{ctx.moment}/{move}/{attempt}"
            if not (receipt := await self._runtime.receipt(ctx.forest, key)):
                break
            now = await Context.begin(self._runtime, self._games, ctx.caller)
            if stands(now.about(ctx.game), receipt):
                break
        return key


def _given(verb: Verb, step: str) -> dict[str, str]:
    return {it.name: text for it, text in zip(verb.fields, step.split("/")[1:], strict=False)}


def _sheet(
    ctx: Context[Any], verb: Verb, texts: Mapping[str, str], *, in_place: bool
) -> Sheet | None:
    if not (isinstance(verb, Act) and verb.sheet):
        return None
    values = verb.read(ctx, texts, typed=False)
    if len(values) == len(verb.fields):
        return None
    if ctx.status and ctx.status.pause:  # said now, and not after it has been filled in
        raise Refusal("The game is paused. An admin can resume it.")
    sheet = verb.sheet(ctx, values)
    return replace(sheet, step=IN_PLACE * in_place + sheet.step)


def _allowed(ctx: Context[Any], cards: Sequence[Card]) -> tuple[Card, ...]:
    """Where an admin allows only ready-made lines, no button asks for others."""
    return tuple(it if ctx.own_words else without_buttons(it, wants_words) for it in cards)


def _good_for(lasts: Lasts, meant_for: Moment | None, now: Moment | None) -> Moment | None:
    """The day against which the runtime is to check a move, if any."""
    same_game = meant_for and now and meant_for[:2] == now[:2]
    return None if lasts is Lasts.ALWAYS or (lasts is Lasts.A_GAME and same_game) else meant_for


def _short(text: str) -> str:
    if len(text := text.strip()) > reading.LONGEST:
        raise Refusal(f"That is {len(text):,} characters long. The wood reads {reading.LONGEST}.")
    return text


def _refusal(ctx: Context[Any], refusal: Refusal, words: str, *, joining: bool) -> Reply:
    if ctx.seated:
        onward = LEDGER
    elif ctx.moment and not (joining or ctx.caller.barred):
        onward = Button("Join", "join", Weight.MAIN)
    else:
        onward = Button("Help", "help")
    kept = (unsent(words),) if one_line(words) and not words.isdecimal() else ()
    return Reply((replace(refused(str(refusal), onward), sections=kept),), ctx.moment)
