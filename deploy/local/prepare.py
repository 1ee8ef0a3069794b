"""Gets Ollama and a model's GGUF file onto this machine, if they are not there yet.

The work is done by `worker` in another process. A thread would fight the event loop for the
interpreter, could not be stopped halfway, and would leave its memory behind.
"""

import json
import os
import sys
from pathlib import Path

from deploy.local.cache import Installation, Weights
from deploy.local.progress import Progress
from deploy.supervisor import supervise
from engine.core.errors import SetupError

OLLAMA = "Ollama"
MARK = "@wood "  # starts the worker's own lines, as libraries print too

_PACKAGES = str(Path(__file__).parents[2])


async def prepare_ollama(progress: Progress) -> Path:
    installation = Installation()
    if not installation.complete:
        await _work(OLLAMA, progress, "install", str(installation.prefix))
        progress.finish(OLLAMA)
    return installation.program


async def prepare_weights(name: str, weights: Weights, progress: Progress) -> None:
    if not weights.complete:
        job = (weights.source, weights.revision, str(weights.file), str(weights.adapter or ""))
        await _work(name, progress, "convert", *job)


async def _work(subject: str, progress: Progress, *job: str) -> None:
    failures: list[str] = []

    def hear(line: str) -> None:
        if line.startswith(MARK):
            match json.loads(line.removeprefix(MARK)):
                case {"stage": stage, "share": share}:
                    progress.update(subject, stage, share)
                case {"failure": why}:
                    failures.append(why)

    # It must run this copy of the game, wherever that was started from.
    search = os.pathsep.join(filter(None, (_PACKAGES, os.environ.get("PYTHONPATH"))))
    command = (sys.executable, "-P", "-m", "deploy.local.worker", *job)
    async with supervise(command, os.environ | {"PYTHONPATH": search}, hear=hear) as worker:
        if await worker.wait() == 0:
            return
    crash = f"Preparing it stopped, saying: {worker.last_words}. Start the game again to retry."
    raise SetupError(failures[0] if failures else crash)
