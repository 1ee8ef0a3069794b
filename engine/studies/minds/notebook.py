"""Keeps each reply as it comes, so that a stopped study asks nothing twice."""

import hashlib
from collections import Counter
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from engine.core.question import Question
from engine.core.record import Decision

_LINE = TypeAdapter(tuple[str, Decision])


class Notebook:
    """A file of JSON lines. A line that cannot be read, as after a crash, is asked again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._asked: Counter[str] = Counter()
        self.kept: dict[str, Decision] = {}
        for line in path.read_bytes().splitlines() if path.exists() else ():
            with suppress(ValidationError):
                key, decision = _LINE.validate_json(line.removeprefix(b"\xef\xbb\xbf"))
                self.kept[key] = decision

    def key(self, question: Question, mind: str) -> str:
        """A question that comes again is a new trial, and gets a new key."""
        whole = (mind, question.creature, question.prompt(), question.menus, question.facts)
        digest = hashlib.blake2b(repr(whole).encode(), digest_size=12).hexdigest()
        self._asked[digest] += 1
        return f"{digest}/{self._asked[digest]}"

    def keep(self, key: str, decision: Decision) -> None:
        with self._path.open("ab") as file:
            # The break comes first, so that a torn line never spoils the next.
            file.write(b"\n" + _LINE.dump_json((key, decision)))
