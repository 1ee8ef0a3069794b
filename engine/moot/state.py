"""What the Moot remembers. The board is public; the rest of a game is not."""

from dataclasses import dataclass, field
from enum import StrEnum

from engine.core.world import Feelings, PatronId


class Phase(StrEnum):
    ROAM = "roam"
    MEETING = "meeting"
    VOTE = "vote"


class Role(StrEnum):
    GOOSE = "goose"
    DUCK = "duck"


class Title(StrEnum):
    SPOTTER = "Duck-spotter"
    VOICE = "Voice in the Reeds"


@dataclass(frozen=True, slots=True)
class Account:
    """One creature's round, as it saw it or as it tells it."""

    place: str
    company: tuple[str, ...] | None  # all the others there but the victim; None if withheld
    culprit: str = ""  # whom it saw do the mischief


@dataclass(slots=True)
class Round:
    """What everybody knows of one round."""

    number: int
    scene: str
    victim: str  # empty if chores were spoiled instead
    claims: dict[str, Account] = field(default_factory=dict)
    accusations: dict[str, str] = field(default_factory=dict)
    vouches: dict[str, str] = field(default_factory=dict)
    votes: dict[str, str] = field(default_factory=dict)
    ousted: str = ""


@dataclass(slots=True)
class Board:
    cast: tuple[str, ...]
    day: int = 1
    phase: Phase = Phase.ROAM
    chores: int = 0
    gone: dict[str, Role] = field(default_factory=dict)  # whoever leaves is unmasked
    rounds: list[Round] = field(default_factory=list)  # each is added when its roaming ends

    @property
    def present(self) -> tuple[str, ...]:
        return tuple(creature for creature in self.cast if creature not in self.gone)

    @property
    def round(self) -> int:
        return len(self.rounds) + (self.phase is Phase.ROAM)

    @property
    def ducks_ousted(self) -> int:
        return sum(role is Role.DUCK for role in self.gone.values())


@dataclass(frozen=True, slots=True)
class Deed:
    """What really happened in one round."""

    culprit: str
    sights: dict[str, Account]
    cover: str  # where the ducks agree to say that the culprit was


@dataclass(slots=True)
class PlantedSuspicion:
    patron: PatronId | None  # None once its Patron is forgotten
    listener: str
    suspect: str
    round: int


@dataclass(slots=True)
class MootGame:
    seed: int
    ducks: tuple[str, ...]
    board: Board
    deeds: list[Deed] = field(default_factory=list)  # one for each of the board's rounds
    rumours: list[PlantedSuspicion] = field(default_factory=list)
    # Whom each Patron names, and since which day. Only one who was kicked names nobody.
    guesses: dict[PatronId, dict[str, int]] = field(default_factory=dict)
    spoken: list[str] = field(default_factory=list)  # authored lines, so that few come twice
    # All who have guessed, and the last phase for which each was ready.
    ready: dict[PatronId, int] = field(default_factory=dict)

    def has_kicked(self, patron: PatronId) -> bool:
        return self.guesses.get(patron) == {}


@dataclass(slots=True)
class MootState:
    chapter: int = 0
    game: MootGame | None = None
    feelings: Feelings = field(default_factory=dict)
    titles: dict[PatronId, dict[Title, int]] = field(default_factory=dict)  # how often each
