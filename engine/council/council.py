"""The council: every question gets a legal answer on time, whatever the models do."""

import asyncio
import importlib
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

from engine.core.errors import SetupError
from engine.core.question import INSTINCT, Question
from engine.core.record import Decision, Outcome
from engine.council import faults
from engine.council.asking import plain_messages, read_answer
from engine.council.exchange import Call, Completion
from engine.council.faults import CallFailed, ModelFault
from engine.council.file import CouncilFile, unknown
from engine.council.health import ModelHealth, Probe
from engine.council.mind import Mind
from engine.council.replica import Replica

log = logging.getLogger(__name__)

_MAX_RAW = 16_000  # characters of a reply that its record keeps
_WAKE_AHEAD = 300.0  # seconds before a day ends: more than a cold start, less than an idle spell


class Council:
    """Use it with `async with`. Raises SetupError if a seated model's key is not set."""

    def __init__(self, file: CouncilFile, *, clock: Callable[[], float] = time.monotonic) -> None:
        self.file = file
        self._clock = clock
        self._minds: dict[str, Mind] = {}
        self._wake_timers: dict[str, asyncio.TimerHandle] = {}  # by forest
        for name in file.seated:
            self._mind(name)

    async def __aenter__(self) -> Self:
        if self.file.models:  # importing the client takes a second or two: keep the loop free
            await asyncio.to_thread(importlib.import_module, "engine.council.client")
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        for timer in self._wake_timers.values():
            timer.cancel()
        await asyncio.gather(*(mind.close() for mind in self._minds.values()))

    async def decide(
        self,
        question: Question,
        *,
        forest: str = "",
        deadline: float | None = None,
        urgent: bool | asyncio.Event = False,
    ) -> Decision:
        """Never raises. `deadline` is in seconds from now, and includes time in the queue.

        A call is `urgent` when people are waiting for it: from the start, or once an event is set.
        """
        seat = self.file.seat(question.creature)
        by_instinct = Decision.by_instinct(question, Outcome.INSTINCT, seat)
        if deadline and deadline > _WAKE_AHEAD:
            self._wake_in(deadline - _WAKE_AHEAD, forest)
        try:
            call = Call(question, question.prompt(), forest)
            if isinstance(urgent, asyncio.Event):
                call.urgent = urgent
            elif urgent:
                call.urgent.set()
            if seat == INSTINCT or not self._minds[seat].replicas:
                return replace(by_instinct, messages=tuple(plain_messages(call.prompt)))
            return await self._consult(call, by_instinct, deadline)
        except Exception as error:  # noqa: BLE001 - no fault in one thought may stop a day
            # Only its type is logged, as the message could quote a prompt or a header.
            log.error("A %s question failed with %s.", question.kind, type(error).__name__)
            return replace(by_instinct, outcome=Outcome.ERROR)

    def attach(
        self, entry_name: str, base_url: str, api_key: str, slots: int, **needs: object
    ) -> None:
        """Say where a `serve` entry is now being served, and which settings its server needs."""
        self._mind(entry_name).attach(base_url, api_key, slots, **needs)

    async def wake(self) -> None:
        """Start cold servers warming, and return at once."""
        for name in self.file.seated:
            for replica in self._minds[name].replicas:
                replica.wake()

    def health(self) -> Sequence[ModelHealth]:
        """One report for each seated entry."""
        return [self._minds[name].health() for name in self.file.seated]

    async def probe(self, entry_name: str, question: Question) -> Probe:
        """Ask every replica, resting or not, and report the worst."""
        try:
            mind = self._mind(entry_name)
        except SetupError as error:
            return Probe(entry_name, cause="it cannot be asked", cure=str(error))
        if not mind.replicas:
            return Probe(entry_name, cause=faults.NOT_SERVED.cause, cure=faults.NOT_SERVED.cure)
        probes = await asyncio.gather(*(self._probe(mind, r, question) for r in mind.replicas))
        return max(probes, key=lambda p: (not p.ok, not p.schema_honoured, p.latency_ms))

    def _mind(self, name: str) -> Mind:
        if name not in self.file.models:
            raise SetupError(f"In the council, {unknown('model', name, self.file.models)}")
        if name not in self._minds:
            self._minds[name] = Mind(name, self.file.models[name], self._clock)
        return self._minds[name]

    def _wake_in(self, seconds: float, forest: str) -> None:
        """Servers that sleep through a long day are needed again for its dusk and its narrator."""

        def wake() -> None:
            del self._wake_timers[forest]
            for mind in self._minds.values():
                for replica in mind.replicas:
                    replica.wake_if_idle()

        if earlier := self._wake_timers.get(forest):
            earlier.cancel()
        self._wake_timers[forest] = asyncio.get_running_loop().call_later(seconds, wake)

    async def _consult(self, call: Call, decision: Decision, deadline: float | None) -> Decision:
        mind, asked_at = self._minds[decision.asked], self._clock()
        fault: ModelFault | None
        try:
            async with asyncio.timeout(deadline):
                asking = mind.ask(call) if deadline is None else mind.ask_within(deadline, call)
                completion = await asking
        except (TimeoutError, CallFailed) as failure:
            fault = failure.fault if isinstance(failure, CallFailed) else faults.TOO_SLOW
            outcome = Outcome.TIMEOUT if fault == faults.TOO_SLOW else Outcome.ERROR
        else:
            answer, outcome = read_answer(call.question, call.prompt, completion, mind.name)
            fault = _fault_in(completion, outcome)
            decision = replace(
                decision,
                answer=answer,
                raw=completion.raw[:_MAX_RAW],
                prompt_tokens=completion.prompt_tokens,
                reply_tokens=completion.reply_tokens,
            )
        mind.tally(fault)
        messages = call.request["messages"] if call.request else plain_messages(call.prompt)
        return replace(
            decision,
            outcome=outcome,
            messages=() if fault == faults.BLOCKED else tuple(messages),
            latency_ms=self._ms_since(asked_at),
        )

    async def _probe(self, mind: Mind, replica: Replica, question: Question) -> Probe:
        call, asked_at = Call(question, question.prompt()), self._clock()
        fault: ModelFault | None
        try:
            completion = await mind.ask_replica(replica, call)
        except CallFailed as failure:
            fault, honoured = failure.fault, False
        else:
            _, outcome = read_answer(question, call.prompt, completion, mind.name)
            fault = _fault_in(completion, outcome)
            honoured = replica.dialect.takes_schema and outcome is Outcome.CLEAN
        probe = Probe(mind.name, self._ms_since(asked_at), honoured)
        return replace(probe, cause=fault.cause, cure=fault.cure) if fault else probe

    def _ms_since(self, moment: float) -> int:
        return round(1000 * (self._clock() - moment))


def _fault_in(completion: Completion, outcome: Outcome) -> ModelFault | None:
    if outcome is not Outcome.DROPPED:
        return None
    if completion.overthought:
        return faults.OVERTHOUGHT
    return faults.CUT_SHORT if completion.finish_reason == "length" else faults.UNUSABLE
