"""The log: lines for people or JSON for machines, and in neither a token or a live secret."""

import json
import logging
import os
import traceback
from collections.abc import Iterable
from datetime import UTC, datetime
from enum import StrEnum

from engine.core.errors import SetupError

_OURS = ("bot", "deploy", "engine")
_SECRET_NAMES = ("_KEY", "_SECRET", "_TOKEN")
_SHORTEST_SECRET = 8  # hiding a key such as "none" would only garble the log


class LogFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def start(*, verbose: bool) -> None:
    logging.basicConfig()
    # Libraries stay at warnings, because their detail can hold headers and keys.
    for package in _OURS:
        logging.getLogger(package).setLevel(logging.DEBUG if verbose else logging.INFO)
    write_as(LogFormat.TEXT)


def write_as(style: LogFormat, secrets: Iterable[str] = ()) -> None:
    """`secrets` are hidden, and so is any key or token that is now in the environment."""
    known = [value for name, value in os.environ.items() if name.upper().endswith(_SECRET_NAMES)]
    formatter = _Formatter(style, [it for it in (*secrets, *known) if len(it) >= _SHORTEST_SECRET])
    for handler in logging.getLogger().handlers:
        handler.setFormatter(formatter)


class _Formatter(logging.Formatter):
    def __init__(self, style: LogFormat, secrets: list[str]) -> None:
        super().__init__()
        self._as_json = style is LogFormat.JSON
        self._secrets = sorted(secrets, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        message = self._hidden(record.getMessage())
        error = record.exc_info[1] if record.exc_info else None
        trace = self._hidden(_trace(error)) if error else None
        if not self._as_json:
            line = f"{self.formatTime(record, '%H:%M:%S')} {record.levelname} {message}"
            return f"{line}\n{trace}" if trace else line
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": message,
            "forest": getattr(record, "forest", None),
            "traceback": trace,
        }
        return json.dumps({name: value for name, value in entry.items() if value is not None})

    def _hidden(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text


def _trace(error: BaseException) -> str:
    """Where it went wrong. An exception's own text may quote an omen, so it needs `--verbose`."""
    if logging.getLogger(_OURS[0]).isEnabledFor(logging.DEBUG):
        return "".join(traceback.format_exception(error)).rstrip()
    lines: list[str] = []
    waiting, seen = [error], set()
    while waiting:
        if id(it := waiting.pop()) in seen:
            continue
        seen.add(id(it))
        said = it if isinstance(it, SetupError) else it.strerror if isinstance(it, OSError) else ""
        name = type(it).__qualname__ + (f": {said}" if said else "")
        frames = "".join(traceback.format_tb(it.__traceback__))
        lines.append(f"Traceback (most recent call last):\n{frames}{name}")
        if cause := it.__cause__ or (None if it.__suppress_context__ else it.__context__):
            waiting.append(cause)
        if isinstance(it, BaseExceptionGroup):
            waiting += it.exceptions
    return "\n".join(reversed(lines))
