import asyncio
import os
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from deploy.local import LocalCouncil
from engine.core.question import Menu, Option, Question
from engine.council import Council, CouncilFile
from prompts import Briefing, Prompt


class AboutHoney(Question):
    def prompt(self):
        return Prompt("You trade in a wood. Reply in JSON.", 'trade: "hold" or "buy honey"?')


def question(creature="oona"):
    menu = Menu("trade", (Option("hold", utility=1), Option("buy honey")))
    return AboutHoney(creature, "day", Briefing(), (menu,))


@dataclass
class Heard:
    stages: list = field(default_factory=list)
    shares: dict = field(default_factory=dict)
    finished: list = field(default_factory=list)
    failed: dict = field(default_factory=dict)

    def update(self, subject, stage, share):
        if (subject, stage) not in self.stages:
            self.stages.append((subject, stage))
        self.shares[stage] = share

    def finish(self, subject):
        self.finished.append(subject)

    def fail(self, subject, why):
        self.failed[subject] = why

    def close(self):
        pass


@dataclass
class Running:
    council: Council
    local: LocalCouncil
    heard: Heard

    async def mind_of(self, creature):
        return (await self.council.decide(question(creature))).answer.mind


@asynccontextmanager
async def running(**seats):
    """Each creature gets an entry of its own name, from a model or a whole table."""
    tables = {c: m if isinstance(m, dict) else {"model": str(m)} for c, m in seats.items()}
    file = CouncilFile(
        models={creature: {"serve": "llama.cpp", **table} for creature, table in tables.items()},
        seats={creature: creature for creature in seats},
    )
    heard = Heard()
    async with Council(file) as council, LocalCouncil(file, council, heard) as local:
        yield Running(council, local, heard)


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110 - other processes send no event
            await asyncio.sleep(0.02)


def alive(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
