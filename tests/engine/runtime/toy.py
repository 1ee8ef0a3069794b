"""A world small enough to hold in the head: Patrons drop pebbles in a well."""

from dataclasses import dataclass, field

import prompts
from engine.core.crafts import Errand, Skill
from engine.core.question import NARRATOR, Menu, Option, Question
from engine.core.world import (
    EVERYONE,
    Answered,
    Dusk,
    End,
    Event,
    LastCall,
    Leave,
    Move,
    Open,
    Refusal,
    Result,
    Turn,
)

CREATURES = ("oona", "gorse")
HOUSE = "house:careful"


@dataclass(frozen=True, slots=True)
class Join(Move):
    pass


@dataclass(frozen=True, slots=True)
class Drop(Move):
    pebbles: int


@dataclass(frozen=True, slots=True)
class Whisper(Move):
    creature: str


@dataclass(frozen=True, slots=True)
class Offer(Move):
    pass


@dataclass(frozen=True, slots=True)
class Ready(Move):
    pass


@dataclass(frozen=True, slots=True)
class Said(Event):
    text: str


@dataclass(frozen=True, slots=True)
class Heard(prompts.Briefing):
    day: int
    whispers: int = 0


@dataclass
class Well:
    chapter: int = 0
    day: int = 0
    days: int = 0
    on: bool = False
    seed: int = 0
    pebbles: int = 0
    purses: dict[str, int] = field(default_factory=dict)
    ready: set[str] = field(default_factory=set)
    whispers: dict[str, int] = field(default_factory=dict)
    feelings: dict[str, dict[str, int]] = field(default_factory=dict)
    diary: list[str] = field(default_factory=list)


def _menu(name, sealed_days=0):
    return Menu(name, (Option("no", utility=1), Option("yes")), sealed_days)


class Toy:
    messages = (Join, Drop, Whisper, Offer, Ready, Said)

    def __init__(self, name="well"):
        self.name = name
        self.house = []  # the house's moves, whenever it is asked
        self.narrated = False
        self.cursed_seed = None  # a game with this seed fails halfway through dusk

    def new(self):
        return Well()

    def apply(self, state, command):
        if isinstance(command, Open):
            return self._open(state, command)
        if isinstance(command, Leave):
            state.pebbles += state.purses.pop(command.patron, 0)
            return Result(Said(command.patron, "left"))
        if not state.on:
            raise Refusal("The well is shut.")
        match command:
            case LastCall():
                state.diary.append("last call")
                return Result()
            case Dusk():
                return self._dusk(state, command)
            case End():
                return Result(events=self._close(state))
            case Answered(move, answer):
                state.diary.append(f"{move.patron} offered")
                receipt = Said(move.patron, answer.choice["deal"])
                return Result(receipt, results={"oona": {"deal": "shook on it"}})
        return self._move(state, command)

    def _move(self, state, move):
        match move:
            case Join(patron):
                state.purses[patron] = 1000
                return Result(Said(patron, "joined"), [Said(patron, "welcome")])
            case Drop(patron, pebbles):
                if pebbles > state.purses.get(patron, 0):
                    raise Refusal("Too few pebbles.")
                state.purses[patron] -= pebbles
                state.pebbles += pebbles
                return Result(Said(patron, f"{state.purses[patron]} left"))
            case Whisper(_, creature):
                state.whispers[creature] = state.whispers.get(creature, 0) + 1
            case Ready(patron):
                state.ready.add(patron)
        return Result()

    def _open(self, state, command):
        state.chapter += 1
        state.day, state.days, state.on, state.seed = 1, command.days or 3, True, command.seed
        state.purses, state.pebbles, state.feelings = {HOUSE: 1000}, 0, dict(command.feelings)
        return Result(events=[Said(EVERYONE, "opened")])

    def _dusk(self, state, dusk):
        state.diary += [f"{who}: {answer.choice['dig']}" for who, answer in dusk.answers.items()]
        if state.seed == self.cursed_seed:
            raise RuntimeError("the well fell in")
        state.diary += [report.fault or "dug" for report in dusk.reports.values()]
        state.ready, state.whispers = set(), {}
        events = [Said(EVERYONE, f"digest {state.day}")]
        if state.day == state.days:
            events += self._close(state)
        else:
            state.day += 1
            events += [Said(patron, f"omen {state.day}") for patron in state.purses]
        return Result(events=events, results={who: {"dig": "found a worm"} for who in dusk.answers})

    def _close(self, state):
        state.on = False
        state.feelings = {"oona": {self.name: state.chapter}}
        return [Said(EVERYONE, "finale")]

    def turn(self, state, pace):
        humans = state.purses.keys() - {HOUSE}
        ready = bool(humans) and humans <= state.ready
        seated = tuple(sorted(humans))
        awaited = tuple(it for it in seated if it not in state.ready and state.purses[it] > 0)
        idle = bool(humans) and not awaited  # with an empty purse, there is nothing to do
        return (
            Turn(state.chapter, state.day, pace, ready, idle, seated, awaited) if state.on else None
        )

    def questions(self, state):
        menus = (_menu("dig"), _menu("hoard", sealed_days=1))
        return [
            Question(who, "day", Heard(state.day, state.whispers.get(who, 0)), menus)
            for who in CREATURES
        ]

    def consult(self, state, command):
        if isinstance(command, Offer):
            return Question("oona", "offer", Heard(state.day), (_menu("deal"),), private=True)
        return None

    def errands(self, state, answers):
        diggers = [who for who, answer in answers.items() if answer.choice["dig"] == "yes"]
        return [Errand(who, (Skill.MINER,), "pickaxe", 1, 1, 0) for who in diggers]

    def house_moves(self, state):
        return self.house

    def narration(self, event):
        if self.narrated and event.text.startswith("digest"):
            return Question(NARRATOR, "digest", Heard(0))
        return None

    def feelings(self, state):
        return state.feelings
