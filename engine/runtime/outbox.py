"""Carries the outbox to its readers: in order for each destination, and at least once."""

import asyncio
import logging
from dataclasses import dataclass, replace

from engine.core.errors import report
from engine.core.question import Question
from engine.core.world import EVERYONE
from engine.runtime.clock import ON_TIME, lengthened
from engine.runtime.committer import Committer
from engine.runtime.letters import ChannelLost, Deliver, Letter, Stale, Undeliverable, up_to_date
from engine.runtime.right_of_way import GiveWay, in_background
from engine.store import Unreadable
from engine.store.rows import Filed, Queued
from engine.tasks import Tasks

log = logging.getLogger(__name__)

_LONGEST_WAIT = 60.0
_MOST_TRIES = 100  # about an hour and a half


@dataclass
class OutboxRelay:
    """One task for each destination that has letters waiting, so none can delay another."""

    committer: Committer
    tasks: Tasks
    deliver: Deliver
    revise: Deliver | None
    line_up: GiveWay  # before a letter sets out
    give_way: GiveWay  # while it is on its way
    narrator: float  # seconds in which to write a line; with no `revise`, its post waits for it

    def __post_init__(self) -> None:
        self._store, self._uptime = self.committer.store, self.committer.uptime
        self._lanes: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._woken: set[tuple[str, str]] = set()  # since each last looked at its queue
        self._narrating: dict[Filed, asyncio.Task[None]] = {}
        self._unnarrated: dict[int, Letter | None] = {}  # by outbox id: as it went, once it has

    async def start(self) -> None:
        await self.wake_all()
        self.tasks.spawn(self._follow(), "Following the outbox")

    async def _follow(self) -> None:
        while True:
            filed, narration = await self.committer.posted.get()
            if narration:
                self._narrating[filed] = self.tasks.spawn(
                    self._narrate(filed, narration), "Narrating"
                )
            self.wake(filed.forest, filed.audience)
            self.committer.posted.task_done()

    def wake(self, forest: str, audience: str) -> None:
        self._woken.add(lane := (forest, audience))
        if lane not in self._lanes:
            self._lanes[lane] = self.tasks.spawn(self._carry(forest, audience), "Delivering")

    async def wake_all(self, forest: str | None = None) -> None:
        for queue in await self._store.queues(forest):
            self.wake(*queue)

    def busy_with(self, forest: str) -> list[asyncio.Task[None]]:
        return [lane for (whose, _), lane in self._lanes.items() if whose == forest]

    async def _narrate(self, post: Filed, question: Question) -> None:
        """Get the narrator's line for a public post, whether or not it has gone by then."""
        thoughts = self.committer.cache.get(post.forest).thoughts
        self._unnarrated[post.letter] = None
        try:
            said = (await thoughts.ask(question, self.narrator, urgent=not self.revise)).answer
            await self._store.narrate(post, said.line, said.mind if said.line else "")
            if said.line and self.revise:
                if lane := self._lanes.get((post.forest, EVERYONE)):  # it may be on its way
                    await asyncio.wait([lane])
                if (sent := self._unnarrated[post.letter]) and not sent.line:
                    await self.line_up()
                    revised = replace(sent, line=said.line, mind=said.mind)
                    if row := await self._store.forest(post.forest):
                        revised = up_to_date(revised, row, self._uptime.both())
                    await in_background(self.revise(revised), self.give_way)
        finally:
            del self._narrating[post], self._unnarrated[post.letter]

    async def _wait_for_narrator(self, forest: str) -> None:
        await self.committer.posted.join()  # the letter may be stored, and word of it not read
        if lines := [task for post, task in self._narrating.items() if post.forest == forest]:
            await asyncio.wait(lines)

    async def _carry(self, forest: str, audience: str) -> None:
        failures, troubled = 0, False
        try:
            while True:
                self._woken.discard((forest, audience))
                began = self._uptime.now()
                try:
                    more = await self._step(forest, audience, failures, troubled)
                except Exception as error:  # noqa: BLE001
                    report(f"Delivering {_kind(audience)}", error, forest)
                    await self._uptime.sleep_until(began + min(_LONGEST_WAIT, 2**failures))
                    failures, troubled = failures + 1, True
                    continue
                failures = 0
                if not more and (forest, audience) not in self._woken:
                    return
        finally:
            del self._lanes[forest, audience]

    async def _step(self, forest: str, audience: str, failures: int, troubled: bool) -> bool:
        """Deal with the letter at the head of a queue. False if there is none."""
        queued, lined_up = None, self._uptime.now()
        try:
            if not await self._store.has_letter(forest, audience):
                return False
            if audience == EVERYONE and not self.revise:
                await self._wait_for_narrator(forest)
            await self.line_up()  # first, so that the letter is addressed as things then are
            if not (queued := await self._store.next_letter(forest, audience)):
                return False
            await self._send(queued, failures, self._owed(queued, lined_up, troubled))
        except Stale:
            return True
        except (Undeliverable, Unreadable) as error:
            if queued and audience == EVERYONE and isinstance(error, ChannelLost):
                await self.committer.channel_lost(forest, queued.address)
                return True
            said = "In forest %s, %s is set aside. %s"
            log.warning(said, forest, _kind(audience), error, extra={"forest": forest})
            letter = queued.id if queued else None
            await self._store.set_aside(forest, audience, self._uptime.wall(), letter)
        return True

    def _owed(self, queued: Queued, lined_up: float, troubled: bool) -> float:
        """How much of a dawn letter's delay fell on the whole table, which gets that time back.

        That is the line in which all letters wait, and any trouble with the channel. What befalls
        a DM on its way is its reader's alone.
        """
        if not queued.post.at_dawn or (troubled and queued.post.event.audience != EVERYONE):
            return 0
        return self._uptime.now() - (queued.queued_at if troubled else lined_up)

    async def _send(self, queued: Queued, failures: int, owed: float) -> None:
        letter = self._letter(queued, failures, owed)
        try:
            message = await in_background(self.deliver(letter), self.give_way) or ""
        except Exception as error:
            if failures + 1 >= _MOST_TRIES and not isinstance(error, Undeliverable | Stale):
                raise Undeliverable(f"It failed {_MOST_TRIES} times.") from error
            raise
        await self._store.delivered(queued.id, letter.destination, message)
        if queued.id in self._unnarrated:
            self._unnarrated[queued.id] = replace(letter, message=message)
        if message and queued.post.at_dawn:  # the day may have moved on while it was on its way
            row = await self._store.forest(letter.forest)
            if row and up_to_date(letter, row, self._uptime.both()).roll != letter.roll:
                self.committer.on_new_face(row)
        if owed > ON_TIME:
            await self.committer.lengthen(letter.forest, letter.moment, self._uptime.now() - owed)

    def _letter(self, queued: Queued, failures: int, owed: float) -> Letter:
        row, moment = queued.forest, queued.post.read_on
        now = self._uptime.both()
        letter = Letter(
            id=queued.nonce,
            forest=row.id,
            moment=moment,
            event=queued.post.event,
            destination=queued.address,
            names=queued.names,
            deadline=None,
            line=queued.line,
            mind=queued.mind,
            failures=failures,
            awaited=queued.post.at_dawn or row.latest != moment,  # or it holds a dawn's back
        )
        return up_to_date(letter, lengthened(row, moment, now.uptime - owed, now.uptime), now)


def _kind(audience: str) -> str:
    """The log is not told who has a letter, for that could give a tip away."""
    return "a post" if audience == EVERYONE else "a DM"
