"""Serves a model with the host's own llama-server, on loopback and behind a key."""

import os
import secrets
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from deploy.local import server
from deploy.local.server import HOST, Server
from deploy.supervisor import supervise

_NO_WEB_PAGE = {"LLAMA_ARG_UI": "false", "LLAMA_ARG_WEBUI": "false", "LLAMA_ARG_NO_WEBUI": "1"}


@asynccontextmanager
async def serve(program: Path, model: Path) -> AsyncIterator[Server]:
    port, key = server.free_port(), secrets.token_urlsafe(32)
    # In the environment, a version that does not know one ignores it, and the host's value wins.
    settings = dict.fromkeys(("LLAMA_ARG_THREADS", "OMP_NUM_THREADS"), str(server.threads()))
    settings["LLAMA_ARG_CACHE_RAM"] = "256"  # for system prompts. The default grows to 8 GB
    async with AsyncExitStack() as stack:
        with tempfile.TemporaryDirectory() as private:  # anyone can read a command line
            key_file = Path(private, "key")
            key_file.write_text(key)  # noqa: ASYNC240 - a few bytes
            command = (
                *(str(program), "--model", str(model), "--host", HOST, "--port", str(port)),
                *("--api-key-file", str(key_file)),
                *("--parallel", "1", "--ctx-size", str(server.CONTEXT)),
            )
            environment = {**settings, **os.environ, **_NO_WEB_PAGE}
            process = await stack.enter_async_context(supervise(command, environment))
            if not await process.becomes_healthy(HOST, port, server.LOAD_SECONDS):
                raise server.did_not_start(program, model, process)
        yield Server(port, process, key)
