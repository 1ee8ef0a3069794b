"""Child processes that cannot outlive the game."""

import asyncio
import json
import sys
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

_KEEPER = (sys.executable, "-I", "-S", str(Path(__file__).with_name("keeper.py")))


class Child:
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

    async def wait(self) -> bool:
        """Whether it ended well."""
        return await asyncio.shield(self._reading) == 0

    async def _read(self) -> int:
        assert self._process.stdout
        while not self._process.stdout.at_eof():
            try:
                raw = await self._process.stdout.readline()
            except ValueError:  # an overlong line, which the reader has dropped
                continue
            if line := raw.decode(errors="replace").strip():
                self._tail.append(line[:200])
                self._hear(line)
        return await self._process.wait()


@asynccontextmanager
async def spawn(
    command: Sequence[str],
    extra_environment: Mapping[str, str],
    hear: Callable[[str], None] = lambda line: None,
) -> AsyncIterator[Child]:
    """Run `command` until the block ends. `hear` gets each line that it prints."""
    process = await asyncio.create_subprocess_exec(
        *_KEEPER,
        json.dumps(dict(extra_environment)),
        *command,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        process_group=0,  # or Ctrl-C would reach it first, and look like a crash
    )
    child = Child(process, hear)
    try:
        yield child
    finally:
        assert process.stdin
        process.stdin.close()
        await child.wait()
