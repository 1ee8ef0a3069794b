"""Starts every model server and worker, so that none can outlive the command that needs it."""

import asyncio
import json
import sys
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import aiohttp
from yarl import URL

_WATCHDOG = (sys.executable, "-I", "-S", str(Path(__file__).with_name("watchdog.py")))


class ChildProcess:
    def __init__(self, process: asyncio.subprocess.Process, hear: Callable[[str], None]) -> None:
        self._process = process
        self._hear = hear
        self._tail: deque[str] = deque(maxlen=4)
        self._reading = asyncio.create_task(self._read())

    @property
    def running(self) -> bool:
        return not self._reading.done()

    @property
    def last_words(self) -> str:
        return " | ".join(self._tail) or "nothing"

    async def wait(self) -> int:
        """Its exit code."""
        return await asyncio.shield(self._reading)

    async def becomes_healthy(
        self, host: str, port: int, seconds: float, path: str = "/health"
    ) -> bool:
        """Whether it answers well before it ends or the time is up."""
        url = URL.build(scheme="http", host=host, port=port, path=path)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), aiohttp.ClientSession() as http:
                while self.running:
                    with suppress(aiohttp.ClientError, TimeoutError):
                        async with asyncio.timeout(5), http.get(url) as response:
                            if response.ok:
                                return True
                    await asyncio.sleep(0.1)
        return False

    async def _read(self) -> int:
        while self._process.stdout and not self._process.stdout.at_eof():
            try:
                raw = await self._process.stdout.readline()
            except ValueError:  # an overlong line, which the reader has dropped
                continue
            if line := raw.decode(errors="replace").strip():
                self._tail.append(line[:200])
                self._hear(line)
        return await self._process.wait()


@asynccontextmanager
async def supervise(
    command: Sequence[str],
    environment: Mapping[str, str],
    *,
    hear: Callable[[str], None] = lambda line: None,
    log: BinaryIO | None = None,
    grace: float = 0,
) -> AsyncIterator[ChildProcess]:
    """Run `command` until the block ends, and then give it `grace` seconds to stop.

    What it prints goes to `log`, or else to `hear`, a line at a time. It keeps the game's own
    priority: at a lower one, any other work on the machine makes a model miss its deadlines.
    """
    # A model may bring code of its own, which has no use for the bot's token.
    environment = {name: value for name, value in environment.items() if name != "DISCORD_TOKEN"}
    process = await asyncio.create_subprocess_exec(
        *_WATCHDOG,
        stdin=asyncio.subprocess.PIPE,
        stdout=log or asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        start_new_session=True,  # or Ctrl-C would reach it first, and look like a crash
    )
    assert process.stdin
    job = {"command": command, "environment": environment, "grace": grace}
    process.stdin.write(f"{json.dumps(job)}\n".encode())
    child = ChildProcess(process, hear)
    try:
        yield child
    finally:
        process.stdin.close()
        await child.wait()
