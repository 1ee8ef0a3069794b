"""The real bot process under load, on Linux: `python -m benchmarks.load PART`.

steady  1,000 forests of six Patrons, 450 of them at the live pace, and 50 commands a second. A
        bare echo bot gets as many at the same time, as a baseline.
dusks   The same, but all live days end in the same instant.
scale   What a command costs with ten times the forests, and with ten times the history.
"""

import argparse
import asyncio
import gc
import re
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

from benchmarks.load.crowd import RATE, Act, crowd, outcomes, play, waits
from benchmarks.load.planting import Server, Stock
from benchmarks.load.stage import Stage, stage, strict_discord
from engine.store import Pace
from tests.loopback import Loopback

FORESTS = 1000
DAY = Pace.LIVE.seconds
STARTING = 60  # seconds after a start, in which every live forest thinks ahead at once


def thousand(discord: Loopback, seconds_left: list[float]) -> tuple[list[Server], list[Server]]:
    """Every one is in mid-chapter. Those that are not live play at the slow pace."""
    stocks = [Stock(day=2 + number % 6) for number in range(FORESTS)]
    live = [Server.new(discord, stocks.pop(), Pace.LIVE, left) for left in seconds_left]
    return live, [Server.new(discord, it) for it in stocks]


def players(live: list[Server], slow: list[Server]) -> Act:
    def act(dice):
        server = dice.choice(live if dice.random() < 0.9 else slow)
        return play(dice.choice(server.patrons), dice)

    return act


def report(it: Stage, seconds: float) -> None:
    print(f"Replies:             {outcomes(it.discord)}")
    print(f"Decisions:           {it.decisions()}")
    print(f"To Discord:          {it.requests()}")
    print(f"Model calls:         {len(it.models.requests):,}")
    print(f"Peak memory:         {it.peak_megabytes:.0f} MB (to beat: 500)")
    print(f"Share of one core:   {it.cpu_seconds / seconds:.0%}")
    for trouble, times in Counter(re.sub(r"\d+", "N", t) for t in it.troubles()).most_common(5):
        print(f"TROUBLE, {times} times: {trouble}")


def digests(server: Server) -> list:
    return [it for it in server.guild.general.messages if "Dusk, day" in it.text]


async def steady(folder: Path, seconds: float, tables: int) -> None:
    async with strict_discord() as discord, strict_discord() as other:
        caller = other.guild().member("Caller")

        def echo(_dice):
            return caller.slash("echo", text="Hello")

        async with other.bot(folder / "echo", command=("benchmarks.load.echo",)):
            live, slow = thousand(discord, [10 + DAY * n / tables for n in range(tables)])
            async with stage(discord, live + slow, folder / "wood") as it:
                planted = await it.metric("wood_database_bytes")
                began, total = time.monotonic(), STARTING + seconds
                crowds = crowd(players(live, slow), total), crowd(echo, total, seed=3)
                overdue, *_ = await asyncio.gather(it.overdue(total), *crowds)
                settled = began + STARTING
                game, beside = waits(discord, settled), waits(other, settled)
                print(f"Echo bot, beside:    {beside}")
                print(f"The game:            {game}")
                print(f"  its first {STARTING} s:    {waits(discord, until=settled)}")
                posted = [digest for server in live for digest in digests(server)]
                print(f"Digests:             {len(posted):,}")
                waiting = await it.metric('wood_letters{state="waiting"}')
                print(f"Letters waiting:     {waiting:,.0f}, at the end")
                latest = max(late for _, late in overdue)
                print(f"The latest dusk:     {latest:.1f} s overdue, as sampled")
                grown = await it.metric("wood_database_bytes") - planted
                print(f"Disk:                {grown / len(posted) / 1000:.0f} kB for each digest")
                report(it, total)


async def dusks(folder: Path, _seconds: float, tables: int) -> None:
    async with strict_discord() as discord:
        live, slow = thousand(discord, [DAY] * tables)
        async with stage(discord, live + slow, folder) as it:
            total = 2 * DAY + 20
            overdue, _ = await asyncio.gather(it.overdue(total), crowd(players(live, slow), total))
            dusk = next(at - late for at, late in overdue if late)
            told = [digests(server)[0].sent_at.timestamp() - dusk for server in live]
            omens, left = [], []
            for server in live:
                dawn = f"Day {server.stock.day + 1} of"
                letters = [await patron.dm.wait_for(dawn) for patron in server.patrons]
                last = max(letters, key=lambda letter: letter.sent_at)
                omens.append(last.sent_at.timestamp() - dusk)
                left.append(int(re.search(r"<t:(\d+):R>", last.text)[1]) - dusk - omens[-1])
            fell = dusk - time.time() + time.monotonic()
            print(f"Until the last omen: {waits(discord, fell, fell + max(omens))}")
            print(f"Deadline to digest:  {spread(told)}")
            print(f"To a table's omens:  {spread(omens)}")
            print(f"Its day then left:   {spread(left)}, of {DAY:.0f}")
            report(it, total)


def spread(seconds: list[float]) -> str:
    return f"{min(seconds):.0f} to {max(seconds):.0f} s, median {median(seconds):.0f}"


async def scale(folder: Path, seconds: float, _tables: int) -> None:
    await compare(folder, seconds, "forests", [(1000, Stock(1)), (10_000, Stock(1))])
    await compare(folder, seconds, "past chapters", [(20, Stock(6, 10)), (20, Stock(6, 100))])


async def compare(folder: Path, seconds: float, of: str, sizes: list[tuple[int, Stock]]) -> None:
    """Two bots at once, each with half the commands, spread evenly over its forests."""
    async with AsyncExitStack() as stack:
        sides = []
        for forests, stock in sizes:
            discord = await stack.enter_async_context(strict_discord(1 + forests // 2500))
            slow = [Server.new(discord, stock) for _ in range(forests)]
            place = folder / f"{forests}-{stock.past_chapters}"
            sides.append((await stack.enter_async_context(stage(discord, slow, place)), slow))

        async def crowds(seconds: float, seed: int) -> None:
            await asyncio.gather(
                *(
                    crowd(players(slow, slow), seconds, RATE / 2, seed + number)
                    for number, (_, slow) in enumerate(sides)
                )
            )

        await crowds(10, seed=1)
        began, before = time.monotonic(), [it.cpu_seconds for it, _ in sides]
        await crowds(min(seconds, 40), seed=3)
        costs = []
        for (it, _), was, (forests, stock) in zip(sides, before, sizes, strict=True):
            taken = waits(it.discord, began)
            # All of the process's time, so that what it spends on idle forests counts too.
            costs.append((taken.median, 1000 * (it.cpu_seconds - was) / len(taken.answered)))
            size = f"{stock.past_chapters or forests:,} {of}"
            print(f"{size}: {taken}; {costs[-1][1]:.1f} ms of CPU each; {it.peak_megabytes:.0f} MB")
        wait, cpu = (large / small for small, large in zip(*costs, strict=True))
        print(f"Ten times the {of}: median {wait:.2f} times, CPU {cpu:.2f} times (to beat: 1.5)")


def main() -> None:
    parts = {"steady": steady, "dusks": dusks, "scale": scale}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=list(parts))
    parser.add_argument("--seconds", type=float, default=240, help="for which commands are timed")
    parser.add_argument("--live", type=int, default=450, help="forests at the live pace")
    options = parser.parse_args()
    gc.disable()  # a pause in the stand-in for Discord would be charged to the bot
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(parts[options.part](Path(folder), options.seconds, options.live))


if __name__ == "__main__":
    main()
