"""News from behind the scenes, held until it will not trample the prompt."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager


class Asides(logging.Handler):
    """It takes the log's lines, and stands in for the models' progress bars."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[str] = []

    def add(self, line: str) -> None:
        self._lines.append(line)

    def take(self) -> list[str]:
        lines, self._lines = self._lines, []
        return list(dict.fromkeys(lines))

    @contextmanager
    def holding_the_log(self) -> Iterator[None]:
        """Whatever is still unread at the end is logged as usual."""
        root = logging.getLogger()
        usual, root.handlers = root.handlers, [self]
        try:
            yield
        finally:
            root.handlers = usual
            for line in self.take():
                root.warning(line)

    def emit(self, record: logging.LogRecord) -> None:
        self.add(self.format(record))

    def update(self, subject: str, stage: str, share: float | None) -> None:
        """Only the outcome is worth a line."""

    def finish(self, subject: str) -> None:
        self.add(f"{subject} is ready.")

    def fail(self, subject: str, why: str) -> None:
        self.add(f"{subject}: {why}")
