"""One entry of the council file at work: its replicas, its queue and its tally."""

import asyncio
import statistics
from collections import deque
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

from engine.council import faults
from engine.council.exchange import Call, Completion, Credentials
from engine.council.fair_queue import FairQueue
from engine.council.faults import CallFailed, ModelFault
from engine.council.file import ModelEntry, api_root
from engine.council.health import ModelHealth, ModelState
from engine.council.replica import Replica


class Mind:
    def __init__(self, name: str, entry: ModelEntry, clock: Callable[[], float]) -> None:
        self.name = name
        self._entry = entry
        self._clock = clock
        credentials = Credentials.from_environment(name, entry)
        self.replicas = [Replica(name, entry, url, credentials, clock) for url in entry.base_url]
        self._replaced: list[Replica] = []
        self._slots_each = entry.concurrency
        self._queues = [FairQueue(self._slots)]
        if limit := entry.requests_per_minute:
            self._queues.insert(0, FairQueue(lambda: limit, cooldown=60))
        self._calls = self._fallbacks = 0
        self._latencies: deque[float] = deque(maxlen=200)
        self._last_fault: ModelFault | None = None
        self._trial: asyncio.Task[None] | None = None

    def attach(self, base_url: str, api_key: str, slots: int, **needs: object) -> None:
        self._replaced += self.replicas  # calls may still be out on them
        address, credentials = api_root(base_url), Credentials(api_key)
        entry = self._entry.model_copy(update=needs)
        self.replicas = [Replica(self.name, entry, address, credentials, self._clock)]
        self._slots_each = max(1, min(slots, self._entry.concurrency))

    async def ask_within(self, seconds: float, call: Call) -> Completion:
        """While nobody is waiting, the time is used to sit out a cold start or a Retry-After."""
        until = self._clock() + seconds
        while not call.urgent.is_set():
            for replica in self.replicas:
                replica.wake_if_idle()
            waking = [replica.waking for replica in self.replicas if replica.waking]
            if len(waking) == len(self.replicas):
                await _wait_for_any(waking, call.urgent)
            try:
                return await self.ask(call)
            except CallFailed:
                pause = min(replica.back_in for replica in self.replicas)
                if not 0 < pause < until - self._clock():
                    raise
            await _wait_for_any([], call.urgent, pause)
        return await self.ask(call)

    async def ask(self, call: Call) -> Completion:
        """Wait for a turn, then try the least busy replicas first. Raises CallFailed."""
        # Thinking ahead can afford to wait for a trial's result. A player cannot.
        if all(replica.breaker.resting for replica in self.replicas):
            raise CallFailed(self._why_resting())
        if call.urgent.is_set() and not any(r.takes_calls and not r.hung for r in self.replicas):
            if not self._trial or self._trial.done():
                self._trial = asyncio.create_task(self._try_unwatched(call))
            raise CallFailed(self._why_resting())
        async with AsyncExitStack() as turns:
            for queue in self._queues:
                await turns.enter_async_context(queue.take(call.forest, call.urgent))
            untried, fault = list(self.replicas), self._why_resting()
            while willing := [replica for replica in untried if replica.takes_calls]:
                replica = min(willing, key=lambda r: (bool(r.waking), r.busy))
                untried.remove(replica)
                try:
                    return await self.ask_replica(replica, call)
                except CallFailed as failure:
                    fault = failure.fault
                if fault == faults.BLOCKED:
                    break
            raise CallFailed(fault)

    async def _try_unwatched(self, call: Call) -> None:
        """A model that only ever gets urgent calls must still have its chance to come back."""
        with suppress(CallFailed):
            await self.ask(replace(call, urgent=asyncio.Event()))

    async def ask_replica(self, replica: Replica, call: Call) -> Completion:
        sent_at = self._clock()
        completion = await replica.ask(call)
        self._latencies.append(self._clock() - sent_at)
        return completion

    def tally(self, fault: ModelFault | None) -> None:
        self._calls += 1
        if fault:
            self._fallbacks += 1
            self._last_fault = fault

    def health(self) -> ModelHealth:
        state = self._state()
        fault = self._why_resting() if state is ModelState.RESTING else self._last_fault
        return ModelHealth(
            name=self.name,
            model=self._entry.model,
            state=state,
            calls=self._calls,
            fallback_share=self._fallbacks / max(1, self._calls),
            median_ms=round(1000 * statistics.median(self._latencies or [0])),
            last_fault=fault.cause if fault else "",
        )

    async def close(self) -> None:
        if self._trial:
            self._trial.cancel()
            await asyncio.wait([self._trial])
        await asyncio.gather(*(replica.close() for replica in (*self.replicas, *self._replaced)))

    def _slots(self) -> int:
        """With no sound replica one slot is left, so that the queue waits behind the trial."""
        return max(1, self._slots_each * sum(not r.breaker.tripped for r in self.replicas))

    def _why_resting(self) -> ModelFault:
        return next((r.fault for r in self.replicas if r.fault), faults.TOO_SLOW)

    def _state(self) -> ModelState:
        if not self.replicas:
            return ModelState.WAITING
        if any(not (r.breaker.tripped or r.waking) for r in self.replicas):
            return ModelState.READY
        return ModelState.WARMING if any(r.warming for r in self.replicas) else ModelState.RESTING


async def _wait_for_any(
    tasks: list[asyncio.Task[None]], urgent: asyncio.Event, seconds: float | None = None
) -> None:
    """Until a task ends, the seconds pass, or the call becomes urgent."""
    hurry = asyncio.create_task(urgent.wait())
    try:
        await asyncio.wait([hurry, *tasks], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    finally:
        hurry.cancel()
