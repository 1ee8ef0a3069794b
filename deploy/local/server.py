"""One llama-server, on loopback and behind a key."""

import asyncio
import secrets
import socket
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import aiohttp

from deploy.local.child import Child, spawn
from deploy.local.setups import Setup
from engine.core.errors import SetupError

_HOST = "127.0.0.1"
_LOAD_SECONDS = 300
_NO_WEB_PAGE = {"LLAMA_ARG_UI": "false", "LLAMA_ARG_WEBUI": "false", "LLAMA_ARG_NO_WEBUI": "1"}


@dataclass(frozen=True, slots=True)
class Server:
    base_url: str
    key: str = field(repr=False)
    process: Child


@asynccontextmanager
async def serve(program: Path, model: Path, setup: Setup) -> AsyncIterator[Server]:
    """Enter once the model is loaded. Raises SetupError if it never is."""
    port, key = _free_port(), secrets.token_urlsafe(32)
    origin = f"http://{_HOST}:{port}"
    async with AsyncExitStack() as stack:
        with tempfile.TemporaryDirectory() as private:  # anyone can read a command line
            key_file = Path(private, "key")
            key_file.write_text(key)  # noqa: ASYNC240 - a few bytes
            command = (
                *(str(program), "--model", str(model), "--host", _HOST, "--port", str(port)),
                *("--api-key-file", str(key_file), *setup.flags),
            )
            environment = {**setup.environment, **_NO_WEB_PAGE}
            process = await stack.enter_async_context(spawn(command, environment))
            if not await _loads(origin, process):
                raise SetupError(
                    f"llama-server did not start, saying: {process.last_words}. Check that "
                    f"there is memory to spare, that {program} is a recent version, and that "
                    f"{model} is whole. The game fetches again what you delete from its cache."
                )
        yield Server(f"{origin}/v1", key, process)


def _free_port() -> int:
    with socket.create_server((_HOST, 0)) as probe:
        return int(probe.getsockname()[1])


async def _loads(origin: str, process: Child) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(_LOAD_SECONDS), aiohttp.ClientSession() as http:
            while process.running:
                with suppress(aiohttp.ClientError, TimeoutError):
                    async with asyncio.timeout(2), http.get(f"{origin}/health") as response:
                        if response.ok:
                            return True
                await asyncio.sleep(0.1)
    return False
