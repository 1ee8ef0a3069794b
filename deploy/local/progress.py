"""How the wait for models is shown."""

import logging
from typing import Protocol

from rich import progress as bars
from rich.console import Console

log = logging.getLogger(__name__)


class Progress(Protocol):
    """A subject is "Ollama" or an entry's name. Called on the event loop, so never block."""

    def update(self, subject: str, stage: str, share: float | None) -> None:
        """`share` of this stage is done, from 0 to 1, or None if that cannot be known."""

    def finish(self, subject: str) -> None: ...

    def fail(self, subject: str, why: str) -> None:
        """`why` names the cause and the cure."""

    def close(self) -> None:
        """Nothing more will come, even for unfinished subjects."""


class ConsoleProgress:
    """Bars on standard error, or one log line for each stage where that is no terminal."""

    def __init__(self, console: Console | None = None) -> None:
        console = console or Console(stderr=True)
        self._bars = bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,  # which may be a pipe that wants only JSON
            disable=not console.is_interactive,
        )
        self._showing: dict[str, tuple[str, bars.TaskID]] = {}

    def update(self, subject: str, stage: str, share: float | None) -> None:
        if subject not in self._showing or self._showing[subject][0] != stage:
            self._begin(subject, stage)
        if share is not None:
            self._bars.update(self._showing[subject][1], total=1, completed=share)

    def finish(self, subject: str) -> None:
        self._remove(subject)
        log.info("%s is ready.", subject)

    def fail(self, subject: str, why: str) -> None:
        self._remove(subject)
        log.warning("%s: %s", subject, why)

    def close(self) -> None:
        for subject in list(self._showing):
            self._remove(subject)

    def _begin(self, subject: str, stage: str) -> None:
        if subject in self._showing:
            self._bars.remove_task(self._showing[subject][1])
        self._showing[subject] = stage, self._bars.add_task(f"{subject}: {stage}", total=None)
        self._bars.start()
        if self._bars.disable:
            log.info("%s: %s.", subject, stage)

    def _remove(self, subject: str) -> None:
        if shown := self._showing.pop(subject, None):
            self._bars.remove_task(shown[1])
        if not self._showing:
            self._bars.live.stop()
