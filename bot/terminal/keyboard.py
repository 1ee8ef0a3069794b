"""Lines from the terminal, read without holding up the game or its exit."""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import suppress


async def keyboard() -> AsyncIterator[str]:
    """Each line typed, until the input ends."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str | None] = asyncio.Queue()

    # A thread that waited in `input` would hold a lock that Python needs to shut down.
    def listen() -> None:
        with suppress(RuntimeError):  # the loop has closed
            with suppress(OSError):  # the terminal has
                while typed := os.read(sys.stdin.fileno(), 4096):
                    for line in typed.decode(sys.stdin.encoding, "replace").splitlines():
                        loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=listen, daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line
