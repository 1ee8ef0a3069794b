"""Brings each of a council's `serve` models up, and keeps it up."""

import asyncio
import logging
import shutil
import time
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Self

from deploy.local import llama, ollama
from deploy.local.cache import locate
from deploy.local.prepare import OLLAMA, prepare_ollama, prepare_weights
from deploy.local.progress import Progress
from deploy.local.server import Serving
from engine.core.errors import SetupError
from engine.council import Council, CouncilFile

log = logging.getLogger(__name__)

_LONGEST_PAUSE = 60.0  # seconds between restarts, and the life after which a server counts as well


class LocalCouncil:
    """Use it with `async with`, which returns at once. A seat is on instinct until it is served."""

    def __init__(self, file: CouncilFile, council: Council, progress: Progress) -> None:
        self._entries = {name: entry for name, entry in file.seated.items() if entry.serve}
        self._council = council
        self._progress = progress
        self._settled = {name: asyncio.Event() for name in self._entries}
        self._failures: dict[str, str] = {}
        self._preparing = asyncio.Lock()  # one at a time, so that the first is ready sooner

    async def __aenter__(self) -> Self:
        self._running = asyncio.create_task(self._run())
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        self._running.cancel()
        try:
            await asyncio.wait([self._running])
        finally:
            self._progress.close()
            for name, settled in self._settled.items():
                if not settled.is_set():
                    self._settle(name, "The game stopped before it was ready.")

    async def ready(self) -> Mapping[str, str]:
        """Wait until each model is served or has failed. Gives the cause and cure by entry."""
        for settled in self._settled.values():
            await settled.wait()
        return dict(self._failures)

    async def _run(self) -> None:
        if not self._entries:
            return
        try:
            theirs = shutil.which("llama-server")
            serving = partial(llama.serve, Path(theirs)) if theirs else await self._own()
        except Exception as error:  # noqa: BLE001 - the game goes on without models
            self._give_up(OLLAMA, list(self._entries), error)
            return
        async with asyncio.TaskGroup() as group:
            for name in self._entries:
                group.create_task(self._keep_serving(name, serving, is_own=not theirs))

    async def _own(self) -> Serving:
        async with self._preparing:
            return partial(ollama.serve, await prepare_ollama(self._progress))

    async def _keep_serving(self, name: str, serving: Serving, *, is_own: bool) -> None:
        try:
            entry = self._entries[name]
            weights = locate(entry.model, entry.revision, entry.adapter)
            if not weights.complete:
                async with self._preparing:
                    await prepare_weights(name, weights, self._progress)
            self._progress.update(name, "loading", None)
            try:
                await self._serve_until_it_dies(name, weights.file, serving)
            except SetupError as failure:
                if is_own:
                    raise
                serving = await self._own_in_place_of(failure)
                await self._serve_until_it_dies(name, weights.file, serving)
            await self._keep_restarting(name, weights.file, serving)
        except Exception as error:  # noqa: BLE001 - the other models go on without this one
            self._give_up(name, [name], error)

    async def _own_in_place_of(self, failure: SetupError) -> Serving:
        """The llama-server on PATH may be too old for the model."""
        log.info("%s Trying the game's own server.", failure)
        try:
            return await self._own()
        except SetupError as error:
            self._progress.fail(OLLAMA, str(error))
            raise failure from error

    async def _keep_restarting(self, name: str, model: Path, serving: Serving) -> None:
        pause = 0.0
        while True:
            await asyncio.sleep(pause)
            started = time.monotonic()
            try:
                await self._serve_until_it_dies(name, model, serving)
            except SetupError as error:
                log.warning("%s: %s", name, error)
            was_well = time.monotonic() - started > _LONGEST_PAUSE
            pause = 0 if was_well else min(_LONGEST_PAUSE, 2 * pause + 0.5)

    async def _serve_until_it_dies(self, name: str, model: Path, serving: Serving) -> None:
        async with serving(model) as server:
            # One slot: a CPU gains nothing from batching, and the queue knows who is urgent.
            self._council.attach(name, server.base_url, server.key, 1, **server.needs)
            self._progress.finish(name)
            self._settled[name].set()
            await server.process.wait()
        log.warning("%s stopped, saying: %s. Restarting it.", name, server.process.last_words)

    def _give_up(self, subject: str, names: list[str], error: Exception) -> None:
        why = str(error) if isinstance(error, SetupError) else f"It failed with {error!r}."
        for name in names:
            self._settle(name, why)
        self._progress.fail(subject, f"{why} Until then, its seats play on instinct.")

    def _settle(self, name: str, failure: str) -> None:
        self._failures[name] = failure
        self._settled[name].set()
