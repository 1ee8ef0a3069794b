"""Lets a player's command pass the background work with which it shares the event loop.

asyncio has no priorities: twenty calls that start together hold up whatever comes next. So such
work calls `give_way` before each step, and goes on one step at a time, between commands. Where
the steps are a library's, `in_background` calls it for them.
"""

import asyncio
import time
import types
from collections.abc import Awaitable, Callable, Generator, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")
GiveWay = Callable[[], Awaitable[None]]

_PATIENCE = 0.25  # the most seconds that a step waits, so that a flood of commands stops no dusk
_SHARE = 0.05  # for which steps then go on without waiting
_LEASE = 0.1  # a command that is slower than this is waiting for something other than the loop

_slow: ContextVar[asyncio.Event | None] = ContextVar("slow", default=None)
_claim: ContextVar[asyncio.Future[None] | None] = ContextVar("claim", default=None)


async def carry_on() -> None:
    """The `GiveWay` for where nobody is waiting."""
    await asyncio.sleep(0)


def single_file(give_way: GiveWay) -> GiveWay:
    """One place in the line for a whole kind of work, whose backlog then crowds out no other."""
    line = asyncio.Lock()

    async def in_turn() -> None:
        async with line:
            await give_way()

    return in_turn


@types.coroutine
def in_background(work: Awaitable[T], give_way: GiveWay) -> Generator[Any, None, T]:
    """Await `work`, and give way whenever it wakes. Whatever it holds, it holds meanwhile."""
    steps = work.__await__()
    interruption: BaseException | None = None
    while True:
        try:
            awaited = steps.throw(interruption) if interruption else steps.send(None)
        except StopIteration as end:
            result: T = end.value
            return result
        finally:
            interruption = None  # or it and this frame would be a cycle, left to the collector
        try:
            yield awaited
            if awaited is not None:  # a bare `sleep(0)` has waited for nothing
                yield from give_way().__await__()
        except BaseException as error:  # noqa: BLE001 - a cancellation is the work's to handle
            interruption = error


def mark_slow() -> None:
    """Tell the present command's front that it will be slow, as it is about to ask a model."""
    if slow := _slow.get():
        slow.set()


def stand_aside() -> None:
    """End the present command's claim, as what it will now wait for may be behind other work."""
    if claim := _claim.get():
        claim.cancel()


class RightOfWay:
    def __init__(self) -> None:
        self._claims: set[asyncio.Future[None]] = set()
        self._line = asyncio.Lock()  # first come, first served
        self._owed_until = 0.0

    @contextmanager
    def claim(self) -> Iterator[asyncio.Event]:
        """For a front, while it works on a command. `mark_slow` sets the event."""
        loop, slow = asyncio.get_running_loop(), asyncio.Event()
        claim: asyncio.Future[None] = loop.create_future()
        claim.add_done_callback(self._claims.discard)
        self._claims.add(claim)
        lapse = loop.call_later(_LEASE, claim.cancel)
        slow_token, claim_token = _slow.set(slow), _claim.set(claim)
        try:
            yield slow
        finally:
            _slow.reset(slow_token)
            _claim.reset(claim_token)
            lapse.cancel()
            claim.cancel()

    async def give_way(self) -> None:
        async with self._line:
            if time.perf_counter() < self._owed_until:
                await asyncio.sleep(0)
                return
            until = time.perf_counter() + _PATIENCE
            while (now := time.perf_counter()) < until:
                if self._claims:
                    await asyncio.wait(self._claims, timeout=until - now)
                    continue
                await asyncio.sleep(0)  # a turn for a new command to be read,
                await asyncio.sleep(0)  # and one for it to claim
                if not self._claims:
                    return
            self._owed_until = now + _SHARE
