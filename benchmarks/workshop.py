"""One errand through the workshop on each transport, beside a bare call of the MCP SDK.

python -m benchmarks.workshop
"""

import asyncio
import shlex
import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial

from mcp import Client

from engine.workshop import Workshop
from engine.workshop.server import make_server
from tests.engine.workshop.helpers import WOOD_WORKSHOP, announced, errand, wood_workshop

CALLS = 500


async def measure(name: str, call: Callable[[], Awaitable[object]]) -> None:
    times = []
    for _ in range(CALLS):
        start = time.perf_counter()
        await call()
        times.append(time.perf_counter() - start)
    print(f"{name:<28}{1000 * statistics.median(times):6.2f} ms at the median")


async def main() -> None:
    async with Client(make_server()) as client:
        job = {"level": 5, "difficulty": 5, "luck": 30}
        await measure("the bare SDK, in process", partial(client.call_tool, "quill", job))
    async with wood_workshop("--port", "0") as process:
        routes = {
            "in process": "",
            "stdio": shlex.join(WOOD_WORKSHOP),
            "HTTP": await announced(process),
        }
        for name, route in routes.items():
            async with Workshop(route, deadline=30) as workshop:
                if fault := (await workshop.run(errand())).fault:
                    raise SystemExit(f"The errand failed over {name}: {fault}.")
                await measure(f"the workshop, {name}", partial(workshop.run, errand()))


if __name__ == "__main__":
    asyncio.run(main())
