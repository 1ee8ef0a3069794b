"""Shares a model's slots: urgent calls first, and among equals one forest after another."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

_Lane = dict[str, deque[asyncio.Future[None]]]  # by forest, in the order of their next turns


class Turns:
    def __init__(self, slots: Callable[[], int]) -> None:
        self._slots = slots
        self._busy = 0
        self._urgent: _Lane = {}
        self._patient: _Lane = {}

    @asynccontextmanager
    async def take(self, forest: str, *, urgent: bool) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        (self._urgent if urgent else self._patient).setdefault(forest, deque()).append(turn)
        self._admit()
        try:
            await turn
            yield
        finally:
            if not turn.cancelled():  # a turn can be granted just as its caller gives up
                self._busy -= 1
            self._admit()

    def _admit(self) -> None:
        while self._busy < self._slots() and (lane := self._urgent or self._patient):
            forest = next(iter(lane))
            turn = lane[forest].popleft()
            if not turn.cancelled():
                turn.set_result(None)
                self._busy += 1
                lane[forest] = lane.pop(forest)
            if not lane[forest]:
                del lane[forest]
