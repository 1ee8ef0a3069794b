"""A verb is a form. Typed or clicked, it is filled in by the same fields, in the same order."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from bot.cards.card import Button, Card, Weight
from bot.cards.choosers import Candidate, chooser
from bot.cards.steps import LEDGER, OWN_WORDS, step
from bot.commands.context import Context
from bot.commands.seam import Blank, Sheet
from engine.core.world import Move, Refusal

Values = dict[str, Any]  # what has been read so far, by each field's name
Options = Callable[[Context[Any], Values], Iterable[Candidate]]


_OWN = Candidate("any words", "Your own words…", weight=Weight.MAIN)


class Need(Enum):
    ASKED = auto()  # left out, it is asked for
    SUGGESTED = auto()  # left out of a typed command, it takes the main option
    SPARE = auto()  # left out, it is None
    CLICKED = auto()  # buttons ask for it; left out of a typed command, it is None
    CONFIRMED = auto()  # it can only be clicked


class Lasts(Enum):
    """For how long a button that makes this move is good."""

    A_DAY = auto()
    A_GAME = auto()
    ALWAYS = auto()


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    question: str
    read: Callable[[str, Context[Any], Values], Any]
    options: Options
    need: Need = Need.ASKED
    hint: str = ""  # how it may be typed
    choices: tuple[str, ...] = ()  # its only values, where they never change
    numeric: bool = False
    write: Callable[[Any], str] = str  # the reverse of `read`
    nothing: str = "There is nothing to choose from just now."
    # Given if it takes a Patron's own words, which only a last field may. From the earlier texts.
    blank: Callable[[Mapping[str, str]], Blank] | None = None

    @property
    def required(self) -> bool:
        """These come first. Left out even so, it is asked for with buttons."""
        return self.need is Need.ASKED


@dataclass(frozen=True, slots=True, kw_only=True)
class Form:
    name: str
    about: str
    fields: tuple[Field, ...] = ()
    pitch: Callable[[Context[Any], Values], str] = lambda _ctx, _values: ""  # above each question
    typed: bool = True  # False if only buttons lead to it

    @property
    def parameters(self) -> list[Field]:
        """The fields that a typed command may fill in. Every argument is text, as typed."""
        return [it for it in self.fields if it.need is not Need.CONFIRMED]

    def read(self, ctx: Context[Any], texts: Mapping[str, str], *, typed: bool) -> Values:
        """Fields up to the first that must be asked for, and any fixed choices after it."""
        values: Values = {}
        asking = False
        for field in self.fields:
            text = texts.get(field.name, "").strip()
            if not text and typed and not asking and field.need is Need.SUGGESTED:
                options = self._offer(ctx, values, field)
                text = next((it for it in options if it.weight is Weight.MAIN), options[0]).value
            if text and asking and field.blank:  # no button could carry the words onward
                first = next(it.name for it in self.fields if it.name not in values)
                raise Refusal(f"Give the {first} too, before the {field.name}.")
            if text and (field.choices or not asking):
                values[field.name] = field.read(text, ctx, values)
            elif field.need is Need.SPARE or (typed and not asking and field.need is Need.CLICKED):
                values[field.name] = None
            else:
                asking = True
        return values

    def ask(self, ctx: Context[Any], values: Values) -> Card | None:
        """The next question, or None if the form is full."""
        missing = [field for field in self.fields if field.name not in values]
        if not missing:
            return None
        field, pitch = missing[0], self.pitch(ctx, values)
        answers = [
            (option, self._step(values, {field.name: option.value}))
            for option in self._offer(ctx, values, field)
        ]
        if field.blank and not self._objection(ctx, values, field, _OWN):
            answers.append((_OWN, self._step(values, {field.name: OWN_WORDS})))
        earlier = self.fields[: self.fields.index(field)]
        ways_out = [Button("◀ Back", self._step(values, {it.name: ""})) for it in earlier[-1:]]
        ways_out += [LEDGER] if ctx.seated else []
        last = isinstance(self, Act) and len(missing) == 1 and field.need is not Need.CONFIRMED
        footer = "This choice makes the move." if last else ""
        title = self.name.capitalize()
        return chooser(title, pitch, field.question, answers, tuple(ways_out), footer)

    def _offer(self, ctx: Context[Any], values: Values, field: Field) -> list[Candidate]:
        """The options that lead to a legal move. If none does, the first objection says why."""
        offered, objections = [], []
        for option in field.options(ctx, values):
            if objection := self._objection(ctx, values, field, option):
                objections.append(objection)
            else:
                offered.append(option)
        if not offered:
            raise objections[0] if objections else Refusal(field.nothing)
        return offered

    def _objection(
        self, ctx: Context[Any], values: Values, field: Field, option: Candidate
    ) -> Refusal | None:
        """None as soon as any way to fill in the rest is found that the rules allow."""
        try:
            values = {**values, field.name: field.read(option.value, ctx, values)}
            if not (rest := [it for it in self.fields if it.name not in values]):
                if isinstance(self, Act):
                    ctx.rehearse(self.move(ctx, values))
                return None
            objections = []
            for further in rest[0].options(ctx, values):
                if not (objection := self._objection(ctx, values, rest[0], further)):
                    return None
                objections.append(objection)
        except Refusal as refusal:
            return refusal
        return objections[0] if objections else Refusal(rest[0].nothing)

    def _step(self, values: Values, changed: Mapping[str, str]) -> str:
        texts = {
            it.name: "" if values.get(it.name) is None else it.write(values[it.name])
            for it in self.fields
        }
        return step(self.name, *{**texts, **changed}.values())


@dataclass(frozen=True, slots=True, kw_only=True)
class Look(Form):
    """A verb that is no move of a game, and so is never stale."""

    show: Callable[[Context[Any], Values], Awaitable[Sequence[Card]]]
    anywhere: bool = False  # it needs no forest


@dataclass(frozen=True, slots=True, kw_only=True)
class Act(Form):
    move: Callable[[Context[Any], Values], Move]
    lasts: Lasts = Lasts.A_DAY
    enrols: bool = False  # a stranger may make it, and is known to the forest from then on
    # For a move that could be made twice: whether the one that gave this receipt still stands.
    # While it does, another click is the same click.
    stands: Callable[[Context[Any], Any], bool] | None = None
    # All its questions at once, for a click that leaves some open.
    sheet: Callable[[Context[Any], Values], Sheet] | None = None


Verb = Act | Look
