"""Live days of 90 seconds on real models: six Patrons, who all whisper, and two offers a day.

    python -m benchmarks.live_day [--council cpu] [--days N] [--tables N] [--busy]

Several `--tables` share the models, with their dawns spread evenly through a day.
`--busy` plays them again, while another process keeps a core busy. Each side takes about
95 seconds a day. The first dusk has no legend, and so no headline.
"""

import argparse
import asyncio
import os
import statistics
import sys
import time
from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

import rich
from rich.table import Table

from benchmarks.evening import FOREST, Evening, evening
from benchmarks.load.planting import PITCHES
from bot.cli.common import served
from bot.games.wood import WOOD
from deploy.local import ConsoleProgress
from deploy.supervisor import supervise
from engine.core.question import INSTINCT
from engine.core.record import Decision
from engine.core.words import Words
from engine.core.world import Move, Refusal
from engine.council import CouncilFile, load_council
from engine.runtime import Minds
from engine.wood.rumours.messages import Whisper
from engine.wood.schemes.haggle import Haggle
from engine.wood.schemes.lend import Lend
from engine.wood.schemes.offers import Offer
from engine.wood.trade.goods import GOODS, Direction

# Seconds after dawn. The first whisper meets the dawn's thinking, an offer comes together with
# another, and the last leaves a model little time before dusk.
WHISPERS = (2, 14, 27, 35, 60, 82)  # one for each Patron
OFFERS = (35, 71)


async def moves(table: Evening, day: int, dice: Random) -> list[tuple[int, Move]]:
    """Patrons take turns at the offers, as each has few schemes in a chapter."""
    ears = islice(cycle(await table.council()), day, None)
    goods = islice(cycle(GOODS), 2 * day, None)
    lender, haggler = islice(cycle(table.patrons), 2 * day, 2 * day + 2)
    rules, lines = WOOD.rules, dice.sample(PITCHES, len(table.patrons))
    made = [
        *(
            Whisper(it, next(ears), next(goods), Direction.FALL, Words(it, line))
            for it, line in zip(table.patrons, lines, strict=True)
        ),
        Lend(lender, next(ears), rules.least_loan, rules.fair_rate, days=2),
        Haggle(haggler, next(ears), next(goods), Direction.RISE, rules.least_deal, rules.fair_odds),
    ]
    return list(zip((*WHISPERS, *OFFERS), made, strict=True))


class Days:
    def __init__(self, table: Evening, dice: Random) -> None:
        self.table = table
        self._dice = dice
        self.decisions: list[Decision] = []
        self.hearings: list[float] = []
        self.offers: list[float] = []
        self.dusks: list[float] = []

    async def play(self, day: int) -> None:
        left = (await self.table.runtime.status(FOREST)).seconds_left
        dusk = time.monotonic() + left
        async with asyncio.TaskGroup() as group:
            for second, move in await moves(self.table, day, self._dice):
                group.create_task(self._make(day, move, after=second - 90 + left))
        self.dusks.append(await self.table.digests.get() - dusk)

    async def _make(self, day: int, move: Move, after: float) -> None:
        await asyncio.sleep(after)
        start = time.monotonic()
        try:
            await self.table.runtime.submit(FOREST, move)
        except Refusal as refusal:
            print(f"Day {day}: a {type(move).__name__} was refused. {refusal}")
            return
        (self.offers if isinstance(move, Offer) else self.hearings).append(time.monotonic() - start)


def seconds(times: Sequence[float]) -> str:
    return f"{statistics.median(times):.1f} s, {max(times):.1f} s" if times else "none"


def share(hits: Sequence[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.0%})" if hits else "none"


async def sit(minds: Minds, count: int, number: int, after: float) -> Days:
    await asyncio.sleep(after)
    async with evening(minds, count + WOOD.rules.fewest_days, seed=number + 1) as table:
        days = Days(table, Random(number))
        for day in range(1, count + 1):
            await days.play(day)
        await asyncio.sleep(6)  # for the last headline
        days.decisions = [record.decision for record in await table.records()]
    return days


async def measure(minds: Minds, count: int, tables: int) -> dict[str, str]:
    played = await asyncio.gather(*(sit(minds, count, n, 90 * n / tables) for n in range(tables)))
    seated = [it for days in played for it in days.decisions if it.asked != INSTINCT]
    awaited = [it for it in seated if it.kind in ("hearing", "offer")]
    replies = [it.reply_tokens for it in seated if it.reply_tokens]
    hearings = [it for days in played for it in days.hearings]
    offers = [it for days in played for it in days.offers]
    headlines = [it for days in played for it in days.table.headlines]
    return {
        "moves made": f"{len(hearings + offers)} of {tables * count * len(WHISPERS + OFFERS)}",
        "model seats' decisions by models": share([it.answer.mind != INSTINCT for it in seated]),
        "of which hearings and offers": share([it.answer.mind != INSTINCT for it in awaited]),
        "a hearing: median, slowest": seconds(hearings),
        "an offer: median, slowest": seconds(offers),
        "dusk to digest: median, slowest": seconds([it for days in played for it in days.dusks]),
        "digests given a model's headline": f"{len(headlines)} of {tables * (count - 1)}",
        "digest to headline: median, slowest": seconds(headlines),
        "tokens in a reply, mean": f"{statistics.mean(replies or [0]):.0f}",
    }


async def serve_and_measure(file: CouncilFile, days: int, tables: int) -> dict[str, str]:
    async with served(ConsoleProgress(), file) as council:
        return await measure(council, days, tables)


async def main(council: str, days: int, tables: int, busy: bool) -> None:
    file = load_council(council)
    sides = {"alone": await serve_and_measure(file, days, tables)}
    if busy:
        async with supervise([sys.executable, "-c", "while True: pass"], os.environ):
            sides["one core busy"] = await serve_and_measure(file, days, tables)
    table = Table("", *sides, box=None)
    for row in sides["alone"]:
        table.add_row(row, *(side[row] for side in sides.values()))
    rich.print(table)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--council", default="cpu")
    parser.add_argument("--days", type=int, default=2, choices=range(1, 21), metavar="N")
    parser.add_argument("--tables", type=int, default=1, choices=range(1, 21), metavar="N")
    parser.add_argument("--busy", action="store_true")
    asyncio.run(main(**vars(parser.parse_args())))
