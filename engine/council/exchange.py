"""What passes between the game and a model server."""

import os
from dataclasses import dataclass, field
from typing import Any, Self

from engine.core.errors import SetupError
from engine.council.file import ModelEntry

Request = dict[str, Any]  # the whole body of a chat completion request

_SHORTEST_SECRET = 6  # anything shorter turns up in honest replies


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    finish_reason: str
    prompt_tokens: int
    reply_tokens: int


@dataclass(frozen=True, slots=True, repr=False)
class Credentials:
    key: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    secret_values: tuple[str, ...] = ()  # of the headers

    @classmethod
    def from_environment(cls, name: str, entry: ModelEntry) -> Self:
        key = _read(name, entry.api_key_env) if entry.api_key_env else ""
        secret = {header: _read(name, variable) for header, variable in entry.headers_env.items()}
        return cls(key, entry.headers | secret, tuple(secret.values()))

    def redact(self, text: str) -> str:
        """A server that echoes its request must not put a key in the records."""
        for secret in (self.key, *self.secret_values):
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "[key]")
        return text


def _read(name: str, variable: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not value:
        raise SetupError(
            f"The council's model {name!r} takes a key from {variable}, which is not set. "
            f"Set {variable}, or take it out of the council file if the server needs no key."
        )
    if not (value.isascii() and value.isprintable()):
        raise SetupError(f"{variable} holds a character that no key has. Copy the key again.")
    return value
