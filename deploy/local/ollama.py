"""Serves a model with the game's own copy of Ollama, on loopback.

It is llama.cpp inside, and it picks the processor's vector instructions as it starts, which
conda-forge's llama-server does not. It takes no key, so it gets a store of its own, which holds
the one model and is read-only: nobody who finds the port can fetch, change or delete anything.
"""

import asyncio
import hashlib
import os
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from deploy.local import server
from deploy.local.chat_template import for_ollama
from deploy.local.server import HOST, Server
from deploy.supervisor import supervise

_NAME = "mind"
_SETTINGS = {
    "OLLAMA_NO_CLOUD": "1",
    "OLLAMA_NOPRUNE": "1",
    "OLLAMA_KEEP_ALIVE": "-1",
}


@asynccontextmanager
async def serve(program: Path, model: Path) -> AsyncIterator[Server]:
    port = server.free_port()
    with tempfile.TemporaryDirectory(prefix="wood-") as home:
        store, recipe = Path(home, "models"), Path(home, "Modelfile")
        await asyncio.to_thread(_lay_out, model, store, recipe)
        # The host's own OLLAMA_ settings are meant for their own Ollama.
        environment = {k: v for k, v in os.environ.items() if not k.startswith("OLLAMA_")}
        environment |= _SETTINGS | {"HOME": home, "USERPROFILE": home}
        environment |= {"OLLAMA_HOST": f"{HOST}:{port}", "OLLAMA_MODELS": str(store)}
        async with supervise((str(program), "serve"), environment) as process:
            if not await process.becomes_healthy(HOST, port, server.LOAD_SECONDS, "/"):
                raise server.did_not_start(program, model, process)
            for step in (("create", _NAME, "-f", str(recipe)), ("run", _NAME, "")):
                async with supervise((str(program), *step), environment) as client:
                    if await client.wait():
                        raise server.did_not_start(program, model, client)
            await asyncio.to_thread(_seal, store)
            yield Server(port, process, needs={"model": _NAME, "grammar": False})


def _lay_out(model: Path, store: Path, recipe: Path) -> None:
    with model.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    (store / "blobs").mkdir(parents=True)
    with suppress(OSError):  # where links are not allowed, Ollama makes a copy
        (store / "blobs" / f"sha256-{digest}").symlink_to(model)
    lines = [
        f'FROM "{model}"',
        f"PARAMETER num_thread {server.threads()}",
        f"PARAMETER num_ctx {server.CONTEXT}",
        "PARAMETER repeat_penalty 1",  # a right answer repeats an option
    ]
    if template := for_ollama(model):
        lines.append(f'TEMPLATE """{template}"""')
    recipe.write_text("\n".join(lines), encoding="utf-8", newline="\n")


def _seal(store: Path) -> None:
    for path in (store, *store.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o500)
