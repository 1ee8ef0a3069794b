"""What the council tells operators about its models. None of it holds a key or a prompt."""

from dataclasses import dataclass
from enum import StrEnum


class ModelState(StrEnum):
    WAITING = "waiting"  # the game serves this one itself, and it is not up yet
    WARMING = "warming"  # it was woken, and has not answered yet
    READY = "ready"
    RESTING = "resting"  # it kept failing, so instinct stands in between trials


@dataclass(frozen=True, slots=True)
class ModelHealth:
    name: str
    model: str
    state: ModelState
    calls: int
    fallback_share: float  # of the calls, 0 to 1
    median_ms: int  # of recent replies, without time in the queue
    last_fault: str


@dataclass(frozen=True, slots=True)
class Probe:
    """How an entry fared with one real question."""

    name: str
    latency_ms: int = 0
    schema_honoured: bool = False
    cause: str = ""  # these two are empty if it gave a usable answer
    cure: str = ""

    @property
    def ok(self) -> bool:
        return not self.cause
