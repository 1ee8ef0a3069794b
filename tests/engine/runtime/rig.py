"""Stand-ins for all that a runtime is handed, each of which a test can stall or break."""

import asyncio
import inspect
import itertools
from contextlib import AsyncExitStack
from dataclasses import dataclass

from engine.core.crafts import attempt
from engine.core.question import Answer, Question
from engine.core.record import Decision, Outcome
from engine.runtime import Limits, Runtime, Time
from engine.store import open_store
from tests.engine.runtime.toy import Join, Toy


async def until(condition):
    async with asyncio.timeout(20):
        while True:
            result = condition()
            if await result if inspect.isawaitable(result) else result:
                return
            await asyncio.sleep(0.002)


class HandTime(Time):
    def __init__(self):
        self.seconds = 0.0
        self.epoch = 1_800_000_000.0
        self._moved = asyncio.Event()

    def wall(self):
        return self.epoch + self.seconds

    def monotonic(self):
        return self.seconds

    async def sleep_until(self, monotonic):
        while self.seconds < monotonic:
            await self._moved.wait()

    def advance(self, seconds):
        self.seconds += seconds
        self._moved.set()
        self._moved = asyncio.Event()


@dataclass
class Call:
    question: Question
    deadline: float | None
    urgency: bool | asyncio.Event
    cancelled: bool = False

    @property
    def urgent(self):
        return self.urgency if isinstance(self.urgency, bool) else self.urgency.is_set()


class YesMinds:
    """Says yes to everything, where instinct would say no."""

    def __init__(self):
        self.calls = []
        self.woken = 0
        self.cold = False
        self.stalled = set()  # kinds of question, which then outstay any deadline

    def asked(self, kind):
        return [call for call in self.calls if call.question.kind == kind]

    async def wake(self):
        self.woken += 1

    async def decide(self, question, *, forest="", deadline=None, urgent=False):
        call = Call(question, deadline, urgent)
        self.calls.append(call)
        try:
            if question.kind in self.stalled and deadline != 0:
                await until(lambda: question.kind not in self.stalled)
        except asyncio.CancelledError:
            call.cancelled = True
            raise
        answer = Answer({menu.name: "yes" for menu in question.menus}, "yes-model", "Indeed.")
        outcome = Outcome.CLEAN
        if self.cold or deadline == 0:
            answer, outcome = question.instinct(), Outcome.TIMEOUT
        about = (question.creature, question.kind, question.facts, question.menus, question.private)
        messages = ({"role": "user", "content": "Well?"},)
        return Decision(*about, answer, outcome, "yes-model", messages, "yes!")


class FairTools:
    async def run(self, errand):
        return attempt(errand.level, errand.difficulty, errand.luck)


class Postbox:
    def __init__(self):
        self.letters = []
        self.tries = []
        self.names_messages = False
        self.faults = {}  # an exception by destination
        self.stalled = set()
        self.on = {}  # what to await while delivering, by an event's text

    async def __call__(self, letter):
        self.tries.append(letter)
        if meanwhile := self.on.get(getattr(letter.event, "text", None)):
            await meanwhile(letter)
        await until(lambda: letter.destination not in self.stalled)
        if fault := self.faults.get(letter.destination):
            raise fault
        self.letters.append(letter)
        return letter.id if self.names_messages else None

    def read(self, destination):
        events = [letter.event for letter in self.letters if letter.destination == destination]
        return [getattr(event, "text", None) or event.kind for event in events]


class Rig:
    def __init__(self, path):
        self.path = path
        self.world, self.other = Toy(), Toy("pond")
        self.minds, self.tools, self.post = YesMinds(), FairTools(), Postbox()
        self.revised = Postbox()
        self.handed = {}  # more for the runtime, from its next boot
        self.time = HandTime()
        self.seeds = itertools.count(1)
        self._stack = AsyncExitStack()

    async def boot(self, **limits):
        """Start, or restart, on the same database."""
        await self.stop()
        enter = self._stack.enter_async_context
        self.store = await enter(open_store(self.path, [self.world, self.other]))
        handed = {"limits": Limits(**limits), "time": self.time, "seeds": self.seeds.__next__}
        parts = (self.store, self.minds, self.tools, self.post)
        revise = None if "narrator" in limits else self.revised
        self.runtime = await enter(Runtime(*parts, revise=revise, **handed, **self.handed))

    async def stop(self):
        await self._stack.aclose()

    async def begin(self, forest="f", users=("ann",), **options):
        await self.runtime.start(forest, "well", channel=f"#{forest}", **options)
        for user in users:
            patron = await self.store.enrol(forest, user, user.title())
            await self.runtime.submit(forest, Join(patron))
        await self.runtime.settle(forest)

    async def dusk(self, forest="f"):
        await self.runtime.advance(forest)
        await self.runtime.settle(forest)

    async def state(self, forest="f"):
        return await self.runtime.look(forest, self.world, lambda state: state)

    async def status(self, forest="f"):
        return await self.runtime.status(forest)

    async def reaches(self, forest="f", **expected):
        async def there():
            status = await self.status(forest)
            return all(getattr(status, name) == value for name, value in expected.items())

        await until(there)
