"""Commits a forest's changes, and starts the thinking and the dusks that follow from them."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from engine.core.errors import SetupError, report
from engine.core.question import Question
from engine.core.world import EVERYONE, End, LastCall, Move, Open, Refusal
from engine.runtime import clock as clocks
from engine.runtime.cache import CachedForest, ForestCache
from engine.runtime.days import Draft, nightfall
from engine.runtime.limits import Limits
from engine.runtime.right_of_way import GiveWay, single_file
from engine.runtime.seams import Tools, Uptime
from engine.store import Announcement, AnnouncementKind, Moment, Pace, Pause, Store, Unreadable
from engine.store.codec import dump
from engine.store.rows import Changeset, Clock, Filed, ForestRow, Lobby, Posted, Saved
from engine.tasks import to_the_end

log = logging.getLogger(__name__)

THINK_FROM = Pace.CASUAL.seconds  # a forest this near its dusk is kept in memory, to think ahead
_RETHINK_AFTER = 0.02  # lets the receipt go out first, and a burst of moves count as one
_STORE_RETRY = 5.0
_TOO_LATE = 900.0  # after a lobby's time, when its people will have gone

_Work = Coroutine[Any, Any, None]


@dataclass
class Committer:
    store: Store
    cache: ForestCache
    tools: Tools
    give_way: GiveWay
    uptime: Uptime
    limits: Limits

    def __post_init__(self) -> None:
        # Word of each new letter in the outbox, with what the narrator is to be asked about it.
        self.posted: asyncio.Queue[tuple[Filed, Question | None]] = asyncio.Queue()
        self.on_new_face: Callable[[ForestRow], None] = lambda _: None
        self._worlds = self.store.codec.worlds
        self._to_dusk = single_file(self.give_way)
        self._to_think = single_file(self._to_dusk)  # so that tomorrow never starves tonight

    # Committing. The caller holds the forest's writer.

    async def commit(
        self,
        forest: CachedForest,
        *,
        row: ForestRow | None = None,
        draft: Draft[Any] | None = None,
        notices: Sequence[Announcement] = (),
    ) -> None:
        """Store a changed row, a draft's work and notices together; only then change memory."""
        row = row or forest.row
        moment = row.latest or Moment(next(iter(self._worlds)), 0, 0)
        posts = [Posted(notice, moment, moment) for notice in notices]
        change = Changeset(row, *self.uptime.both(), posts=posts)
        if draft:
            change = _with_draft(change, draft, forest)
        # A caller that is cancelled must not leave the store ahead of memory.
        await to_the_end(self._commit(forest, change, draft))

    async def pause(
        self, forest: CachedForest, row: ForestRow, why: Pause, by: str | None = None
    ) -> None:
        """Commit `row` with its clock stopped, if it has one that is running."""
        if not row.clock or row.clock.pause:
            await self.commit(forest, row=row)
            return
        row = replace(row, clock=clocks.paused(row.clock, why, self.uptime.now()))
        notice = Announcement(EVERYONE, AnnouncementKind.PAUSED, by, why)
        await self.commit(forest, row=row, notices=[notice])

    def _narration(self, post: Posted) -> Question | None:
        if post.event.audience != EVERYONE or isinstance(post.event, Announcement):
            return None
        return self._worlds[post.moment.world].narration(post.event)

    async def _commit(
        self, forest: CachedForest, change: Changeset, draft: Draft[Any] | None
    ) -> None:
        narrations = [self._narration(post) for post in change.posts]
        places = await self.store.commit(change)
        if change.forest.latest != forest.row.latest or not change.forest.clock:
            forest.thoughts.clear()
            forest.thinking = False
        before = forest.row
        forest.adopt(change, draft)
        if _face(before) != _face(forest.row):
            self.on_new_face(forest.row)
        for filed, narration in zip(places, narrations, strict=True):
            if filed:
                self.posted.put_nowait((filed, narration))
        if (clock := forest.row.clock) and not clock.pause:
            if not clock.left(self.uptime.now()):
                self.begin_dusk(forest)
            elif draft and self._dusk_is_near(clock):
                self.rethink(forest)

    def _dusk_is_near(self, clock: Clock) -> bool:
        """Thoughts leave memory with their forest, so any earlier would be paid for again."""
        return clock.left(self.uptime.now()) <= THINK_FROM or len(clock.roll.awaited) <= 1

    # Background work

    def _spawn(self, forest: CachedForest, work: _Work, doing: str) -> asyncio.Task[None]:
        task = forest.tasks.spawn(self._guard(forest, work, doing), doing)
        task.add_done_callback(lambda _: work.close())  # in case it was cancelled unstarted
        return task

    async def _guard(self, forest: CachedForest, work: _Work, doing: str) -> None:
        """A forest's own fault pauses it alone. The store's is waited out, as no forest's doing."""
        began = self.uptime.now()
        try:
            await work
        except Exception as error:  # noqa: BLE001
            report(doing, error, forest.id)
            if isinstance(error, Unreadable) or not isinstance(error, SetupError):
                with suppress(SetupError):
                    async with self.cache.write(forest.id):
                        await self.pause(forest, forest.row, Pause.FAULT)
                    said = "Forest %s is paused, and no other. Its admin can resume it."
                    log.warning(said, forest.id, extra={"forest": forest.id})
                    return
            await self.uptime.sleep_until(began + _STORE_RETRY)

    def rethink(self, forest: CachedForest) -> None:
        if not forest.rethinking:
            forest.rethinking = forest.thinking = True
            self._spawn(forest, self._rethink(forest), "Thinking ahead")

    async def _rethink(self, forest: CachedForest) -> None:
        await asyncio.sleep(_RETHINK_AFTER)
        await self._to_think()
        forest.rethinking = False
        await forest.load()
        if (clock := forest.row.clock) and not clock.dusk:
            world = clock.moment.world
            state = forest.state(world)
            deadline = clock.left(self.uptime.now()) + self.limits.dusk
            questions = self._worlds[world].questions(state)
            forest.thoughts.think_ahead(questions, deadline, self._to_think)

    def put_offers(self, forest: CachedForest, offers: Sequence[Move]) -> None:
        """Let the house make the moves that need a creature's answer, while the day goes on."""
        if offers and (clock := forest.row.clock):
            putting = self._put_offers(forest, clock.moment, offers)
            forest.offers = self._spawn(forest, putting, "A house move")

    async def _put_offers(
        self, forest: CachedForest, moment: Moment, offers: Sequence[Move], *, late: bool = False
    ) -> None:
        """Those that are `late` hold up the dusk, so they share the time of one answer."""
        world, now = self._worlds[moment.world], self.uptime.now
        until = now() + self.limits.consult

        def time_left() -> float | None:
            clock = forest.row.clock
            if not clock or clock.moment != moment or clock.dusk != late:
                return None
            return max(0.0, until - now()) if late else clock.left(now()) or None

        for move in offers:
            with suppress(Refusal):
                if (seconds := time_left()) is None or not (
                    question := world.consult(forest.state(world.name), move)
                ):
                    continue
                decision = await forest.thoughts.ask(question, seconds, urgent=late)
                async with forest.writer:
                    if time_left() is not None:
                        draft = forest.draft(world.name)
                        draft.answered(move, decision)
                        await self.commit(forest, draft=draft)

    def begin_dusk(self, forest: CachedForest) -> None:
        if not forest.dusk or forest.dusk.done():
            forest.dusk = self._spawn(forest, self._dusks(forest), "Dusk")

    async def _dusks(self, forest: CachedForest) -> None:
        await self._to_dusk()
        await forest.load()
        while moment := await self._last_call(forest):
            erasures = forest.erasures
            dusk, decisions = await nightfall(
                self._worlds[moment.world],
                forest.state(moment.world),
                forest.thoughts,
                self.tools,
                answers_within=self.limits.dusk,
                errands_within=self.limits.errands,
                give_way=self._to_dusk,
            )
            async with forest.writer:
                # An admin may have ended the game while the creatures thought.
                # And if words were erased meanwhile, they think again without them.
                clock = forest.row.clock
                if clock and clock.moment == moment and forest.erasures == erasures:
                    draft = forest.draft(moment.world)
                    offers = draft.step(replace(dusk, hurried_by=clock.hurried_by), decisions)
                    await self.commit(forest, draft=draft)
                    self.put_offers(forest, offers)

    async def _last_call(self, forest: CachedForest) -> Moment | None:
        """Close the day to moves if its time is up. After a restart it may be closed already."""
        offers = []
        async with forest.writer:
            clock = forest.row.clock
            if not clock or clock.pause or clock.left(self.uptime.now()):
                return None
            if lobby := clock.roll.lobby:
                await self._stop_waiting(forest, clock, lobby)
                return None
            if forest.offers:  # any that the house still wants, it makes again below
                forest.offers.cancel()
            if not clock.dusk:
                draft = forest.draft(clock.moment.world)
                offers = draft.step(LastCall())
                row = replace(forest.row, clock=replace(clock, dusk=True))
                await self.commit(forest, row=row, draft=draft)
        await self._put_offers(forest, clock.moment, offers, late=True)
        return clock.moment

    async def _stop_waiting(self, forest: CachedForest, clock: Clock, lobby: Lobby) -> None:
        """A lobby's appointed time has come, or else it has been abandoned."""
        draft, now = forest.draft(clock.moment.world), self.uptime.both()
        if not lobby.begins_at:
            draft.apply(End())
            await self.commit(forest, draft=draft)
            return
        missed = now.wall - lobby.begins_at > _TOO_LATE
        if clock.roll.seated and not missed:
            clock = clocks.begun_on_time(clock, forest.row.settings, now)
        else:
            clock = clocks.unappointed(clock, lobby, now)
        notices = [Announcement(EVERYONE, AnnouncementKind.APPOINTED, role=lobby.role)] * (
            not missed
        )
        await self.commit(
            forest, row=replace(forest.row, clock=clock), draft=draft, notices=notices
        )

    async def keep_time(self, forest_id: str) -> None:
        """Hold a day to its hour, and give those who are awaited their one last call."""
        async with self.cache.write(forest_id) as forest:
            row, now, called = forest.row, self.uptime.both(), list[str]()
            if not row.clock or row.clock.pause:
                return
            clock = clocks.kept_to_its_hour(row.clock, row.settings, now)
            if clock.deadline - now.uptime < clock.warning:
                willing = await self.store.wanting_last_calls(forest_id)
                called = [it for it in clock.roll.awaited if it in willing and not clock.dusk]
                clock = replace(clock, warning=0)
            calls = [Announcement(it, AnnouncementKind.LAST_CALL) for it in called]
            await self.commit(forest, row=replace(row, clock=clock), notices=calls)

    # What comes of lost and late posts

    async def channel_lost(self, forest: str, channel: str) -> None:
        async with self.cache.write(forest) as it:
            if it.row.settings.channel == channel:
                await self.pause(it, replace(it.row, channel_lost=True), Pause.CHANNEL_LOST)

    async def lengthen(self, forest_id: str, day: Moment, dawn: float) -> None:
        async with self.cache.write(forest_id) as forest:
            row = clocks.lengthened(forest.row, day, dawn, self.uptime.now())
            if row != forest.row:
                await self.commit(forest, row=row)


def _face(row: ForestRow) -> object:
    """All that a day's post shows of the clock."""
    return row.clock and (row.clock.moment, row.clock.roll, row.clock.pause, row.clock.sooner)


def _with_draft(change: Changeset, draft: Draft[Any], forest: CachedForest) -> Changeset:
    row, world = change.forest, draft.world
    turn = world.turn(draft.state, row.settings.seconds)
    if turn or (row.clock and row.clock.moment.world == world.name):
        now = clocks.Now(change.uptime, change.now)
        clock = clocks.after(row.clock, world.name, turn, row.settings, now)
        forgotten = row.forgotten if clock else ()
        row = replace(row, clock=clock, latest=draft.moment, forgotten=forgotten)
    opened = any(isinstance(entry.command, Open) for entry in draft.entries)
    return replace(
        change,
        forest=row,
        state=Saved(draft.moment, dump(draft.state)),
        snapshot=forest.saved(world.name) if opened else None,
        entries=draft.entries,
        records=draft.records,
        posts=[*change.posts, *draft.posts],
    )
