from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from engine.core.record import Outcome

ModelT = TypeVar("ModelT", bound=BaseModel)


@dataclass(frozen=True, slots=True)
class Reading(Generic[ModelT]):
    value: ModelT | None
    outcome: Outcome


def read_reply(
    text: str | None, reply_model: type[ModelT], finish_reason: str | None = "stop"
) -> Reading[ModelT]:
    try:
        return Reading(reply_model.model_validate_json(text or "", strict=True), Outcome.CLEAN)
    except ValidationError:
        return Reading(None, Outcome.DROPPED)
