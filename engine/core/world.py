"""The seam between a world's rules and everything that runs them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from inspect import getmembers, getmodule, isclass
from typing import Any, Protocol, TypeVar

from engine.core.crafts import Errand, Report
from engine.core.question import Answer, Question

# Rules know a Patron by an id such as "p3" alone. Accounts and nicknames stay in the store.
PatronId = str
# How each creature feels toward each other one, from -100 to 100. Worlds hand this on.
Feelings = dict[str, dict[str, int]]

EVERYONE = "everyone"
HOUSE = "house:"  # how a house Patron's id begins


class Refusal(Exception):
    """A command that is not allowed. It changed nothing, and its text says why."""


@dataclass(frozen=True, slots=True)
class Command:
    """Something asked of a world."""


@dataclass(frozen=True, slots=True)
class Move(Command):
    """A command from a Patron."""

    patron: PatronId


@dataclass(frozen=True, slots=True)
class Leave(Move):
    """Give up a seat. With `forget`, the Patron's titles and record go too; that never fails."""

    forget: bool = False
    kicked: bool = False


@dataclass(frozen=True, slots=True)
class Open(Command):
    """Begin a game. A world takes what applies to it."""

    seed: int
    days: int | None = None
    table: int = 12  # the most Patrons
    house: int = 4  # house Patrons fill the table to this many
    feelings: Feelings = field(default_factory=dict)  # as the forest's last game left them


@dataclass(frozen=True, slots=True)
class Answered(Command):
    """A move, with the answer of the creature that `World.consult` named."""

    move: Command
    answer: Answer


@dataclass(frozen=True, slots=True)
class LastCall(Command):
    """The day is about to end: house Patrons move once more, and then dusk falls."""


@dataclass(frozen=True, slots=True)
class Dusk(Command):
    """End the day. Answers go by `Question.key`; a missing or illegal one is left to instinct."""

    answers: dict[str, Answer] = field(default_factory=dict)
    reports: dict[str, Report] = field(default_factory=dict)
    hurried_by: PatronId | None = None  # the admin who brought it early


@dataclass(frozen=True, slots=True)
class End(Command):
    """Finish the game now."""


@dataclass(frozen=True, slots=True)
class Earlier(Command):
    """A line of the log from before its world's rules changed. It is kept, and never applied."""

    patron: PatronId | None  # whose move it was
    command: dict[str, Any]  # this and its receipt are as they were stored
    receipt: dict[str, Any] | None


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened, whole enough to be told without the state."""

    audience: str  # EVERYONE, or one Patron's id


@dataclass(frozen=True, slots=True)
class Result:
    receipt: Event | None = None  # the private reply to whoever gave the command
    events: Sequence[Event] = ()  # for the outbox, in order
    # What came of the answers that the command carried: by creature, then by menu.
    results: Mapping[str, dict[str, str]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Turn:
    chapter: int
    day: int
    seconds: float  # how long this day lasts
    ready: bool  # everyone has said so, and it may end now
    idle: bool = False  # nobody has anything left to do, and it may end soon
    seated: tuple[PatronId, ...] = ()  # this and the next are public
    awaited: tuple[PatronId, ...] = ()


def messages_beside(*kinds: type[Command | Event]) -> tuple[type[Command | Event], ...]:
    """Every command and event of the modules that define these, for `World.messages`."""
    return tuple(
        kind
        for module in dict.fromkeys(map(getmodule, kinds))
        for _, kind in getmembers(module, isclass)
        if issubclass(kind, Command | Event) and getmodule(kind) is module
    )


State = TypeVar("State")


class World(Protocol[State]):
    """Rules, with no I/O. Only `apply` changes a state. A subclass gets the defaults here."""

    @property
    def name(self) -> str: ...

    @property
    def messages(self) -> Sequence[type[Command | Event]]:
        """This world's own command and event classes, whose names are how they are stored."""

    def new(self) -> State:
        """A dataclass that pydantic can write and read, with no game on."""

    def apply(self, state: State, command: Command) -> Result:
        """Change `state` in place, or raise a Refusal and leave it untouched."""

    def turn(self, state: State, pace: float) -> Turn | None:
        """The day in progress at `pace` seconds to a full day, or None between games."""

    def view(self, state: State, patron: PatronId) -> Any:
        """All that a Patron may see, or that EVERYONE may. It has `rules`, and says if `seated`."""

    def questions(self, state: State) -> Sequence[Question]:
        """What dusk would ask if it fell now: one question at most for each `key`."""

    def consult(self, state: State, command: Command) -> Question | None:
        """The question to put before `command` is applied, as `Answered`. It may refuse."""
        return None

    def errands(self, state: State, answers: Mapping[str, Answer]) -> Sequence[Errand]:
        """The tools to run before dusk, given these answers."""
        return ()

    def house_moves(self, state: State) -> Sequence[Move]:
        """What house Patrons would do now. Asking twice is harmless, and some may be refused."""
        return ()

    def narration(self, event: Event) -> Question | None:
        """What to ask the narrator about a public event."""
        return None

    def feelings(self, state: State) -> Feelings: ...
