"""A process to be killed. It plays keyed moves, and prints each acknowledgement and delivery."""

import asyncio
import os
import sys
from pathlib import Path

from engine.core.world import Refusal
from engine.runtime import Limits, Runtime
from engine.store import open_store
from tests.engine.runtime.rig import FairTools, YesMinds
from tests.engine.runtime.toy import Drop, Join, Ready, Toy


def say(*words):
    os.write(1, "\t".join(map(str, words)).encode() + b"\n")


async def deliver(letter):
    say("letter", letter.id, letter.moment.chapter, letter.event.text)


async def play(runtime, step):
    moment = (await runtime.status("f")).moment
    moment = moment or await runtime.start("f", "well", channel="#f", days=4)
    await runtime.submit("f", Join("p1"), f"join {moment.chapter}", moment)
    move = Ready("p1") if step % 3 == 2 else Drop("p1", 1)
    await runtime.submit("f", move, f"step {step}", moment)


async def main(path, step):
    async with (
        open_store(path, [Toy()]) as store,
        Runtime(store, YesMinds(), FairTools(), deliver, limits=Limits(moves=10**6)) as runtime,
    ):
        await store.enrol("f", "ann")
        while True:
            try:
                await play(runtime, step)
            except Refusal:  # dusk is falling
                await asyncio.sleep(0.001)
                continue
            say("done", step)
            step += 1


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1]), int(sys.argv[2])))
