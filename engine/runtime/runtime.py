"""What a front may ask of the forests."""

import asyncio
import math
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, Self, TypeVar

from engine.core.errors import report
from engine.core.record import Decision, Why
from engine.core.world import (
    EVERYONE,
    Command,
    End,
    Event,
    Leave,
    Move,
    Open,
    PatronId,
    Refusal,
    State,
    World,
)
from engine.runtime import admission
from engine.runtime import clock as clocks
from engine.runtime.cache import CachedForest, ForestCache
from engine.runtime.committer import Committer
from engine.runtime.letters import Deliver
from engine.runtime.limits import Limits
from engine.runtime.noticeboard import Noticeboard
from engine.runtime.outbox import OutboxRelay
from engine.runtime.reading import Status, Vitals, read_whys, wall_deadline
from engine.runtime.right_of_way import GiveWay, carry_on, mark_slow, single_file
from engine.runtime.scheduler import Scheduler
from engine.runtime.seams import Minds, Time, Tools, Uptime
from engine.runtime.viewing import Viewer
from engine.store import (
    Announcement,
    AnnouncementKind,
    Lobby,
    Moment,
    Pace,
    Pause,
    Roll,
    Settings,
    Store,
)
from engine.store.rows import ForestRow
from engine.tasks import Tasks

T = TypeVar("T")


class Runtime:
    """Runs every forest in a store, inside `async with`.

    A forest is any string, and comes into being when it is first named. Patron ids, `by` among
    them, come from `enrol`. Whatever is not allowed raises a Refusal and changes nothing. The
    first world is the main game, whose games are called chapters.

    Given `revise`, no post waits for its narrator. If the line comes after `deliver` has had the
    letter, `revise` gets the same letter with the line, once, and its failure costs only the line.
    It also gets a day's first post again when the roll changes, after awaiting `when_idle`.
    Background work awaits `give_way` before each step, and each letter awaits `line_up`.
    """

    def __init__(
        self,
        store: Store,
        minds: Minds,
        tools: Tools,
        deliver: Deliver,
        *,
        revise: Deliver | None = None,
        give_way: GiveWay = carry_on,
        line_up: GiveWay = carry_on,
        when_idle: GiveWay = carry_on,
        limits: Limits | None = None,
        time: Time | None = None,
        seeds: Callable[[], int] = lambda: secrets.randbits(128),
    ) -> None:
        self.store = store
        self._worlds = store.codec.worlds
        self._main = next(iter(self._worlds.values()))
        self._minds = minds
        self._limits = limits or Limits()
        self._seeds = seeds
        self._uptime = uptime = Uptime(time or Time())
        self._cache = cache = ForestCache(store, minds, single_file(give_way), uptime)
        self._committer = committer = Committer(store, cache, tools, give_way, uptime, self._limits)
        patience = self._limits.line if revise else self._limits.narrator
        self._tasks = tasks = Tasks()
        self._relay = OutboxRelay(committer, tasks, deliver, revise, line_up, give_way, patience)
        self._board = None
        if revise:
            self._board = board = Noticeboard(
                store, uptime, tasks, revise, line_up, when_idle, give_way
            )
            committer.on_new_face = board.changed

    async def __aenter__(self) -> Self:
        self._uptime.resume_from(await self.store.uptime())
        await self._relay.start()
        if self._board:  # their deadlines have moved by the time for which the bot was down
            for forest in await self.store.due(math.inf):
                self._board.outdate(forest)
        Scheduler(self._committer).start(self._tasks)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._tasks.aclose()
        await self._cache.close()
        try:
            await self.store.beat(self._uptime.now())
        except Exception as error:  # noqa: BLE001
            report("The last heartbeat", error)

    # Patrons

    async def enrol(self, forest: str, user: str, name: str | None = None) -> PatronId:
        """The patron id of a user who would play. Nothing is kept of one who may not."""
        async with self._cache.write(forest) as it:
            admission.welcome(it.row, user)
            return await self.store.enrol(forest, user, name)

    async def patron(self, forest: str, user: str, name: str | None = None) -> PatronId | None:
        """The patron id of a user who has one. A `name` then replaces their last."""
        patron = await self.store.patron(forest, user)
        return await self.store.enrol(forest, user, name) if patron and name else patron

    async def forests_of(self, user: str) -> list[str]:
        return list(await self.store.memberships(user))

    async def chosen_forest(self, user: str) -> str | None:
        """The one that a user's DMs are about: their only one, or else the one that they chose."""
        forests = await self.forests_of(user)
        return forests[0] if len(forests) == 1 else await self.store.chosen_forest(user)

    async def choose_forest(self, user: str, forest: str) -> None:
        await self.store.choose_forest(user, forest)

    async def submit(
        self,
        forest: str,
        command: Command,
        key: str | None = None,
        meant_for: tuple[str, int, int] | None = None,
    ) -> Event | None:
        """Apply a move and give its receipt. A `key` seen before gives that receipt again."""
        async with self._cache.write(forest) as it:
            if key is not None and (done := await self.store.entry(forest, key)):
                return done.receipt
            if patron := _mover(command):
                if (user := await self.store.user(forest, patron)) is None:
                    raise Refusal("You have no seat in this wood. Join first.")
                admission.welcome(it.row, user)
                it.count_move(patron, self._uptime.now(), self._limits)
            world = admission.admit(it.row, self._worlds, command, meant_for)
            if not world.consult(it.state(world.name), command):
                return await self._apply(it, world, command, key, None)
            made_on = it.row.clock.moment if it.row.clock else None
        mark_slow()
        # One at a time, or a burst of offers that the rules will refuse could tie up a model.
        async with it.offering[command.patron if isinstance(command, Move) else EVERYONE]:
            return await self._offer(forest, command, key, made_on)

    async def _offer(
        self, forest: str, command: Command, key: str | None, made_on: Moment | None
    ) -> Event | None:
        """Check it, let go of the writer while the creature thinks, and then check it again."""
        decision = None
        while True:
            async with self._cache.write(forest) as it:
                if key is not None and (done := await self.store.entry(forest, key)):
                    return done.receipt
                world = admission.admit(it.row, self._worlds, command, made_on)
                if decision or not (question := world.consult(it.state(world.name), command)):
                    return await self._apply(it, world, command, key, decision)
            decision = await it.thoughts.ask(question, self._limits.consult, urgent=True)

    async def _apply(
        self,
        forest: CachedForest,
        world: World[Any],
        command: Command,
        key: str | None,
        decision: Decision | None,
    ) -> Event | None:
        row, draft = forest.row, forest.draft(world.name)
        if patron := _mover(command):
            row = admission.counted(row, patron, self._limits.moves_a_day)
        receipt = draft.answered(command, decision, key) if decision else draft.apply(command, key)
        await self._committer.commit(forest, row=row, draft=draft)
        return receipt

    async def forget(self, user: str) -> int:
        """Erase a user from every forest, and say from how many. The books stay whole."""
        memberships = await self.store.memberships(user, removed=True)
        for forest, patron in memberships.items():
            async with self._cache.write(forest) as it:
                await self._forget(it, user, patron)
        return len(memberships)

    async def _forget(self, forest: CachedForest, user: str, patron: PatronId) -> None:
        row = forest.row
        if row.clock and await self.store.has_moved(row.id, *row.clock.moment[:2], patron):
            forgotten = (*row.forgotten, admission.mark(row, user))
            await self._committer.commit(forest, row=replace(row, forgotten=forgotten))
        for world in list(forest.played):
            with suppress(Refusal):
                draft = forest.draft(world)
                draft.apply(Leave(patron, forget=True))
                if draft.state != forest.state(world):  # a stranger adds nothing to the log
                    await self._committer.commit(forest, draft=draft)
        forest.erase_words(patron)  # first, so that no fault can leave them to be written back
        await self.store.erase_member(row.id, patron)

    # Admins

    async def enrol_admin(self, forest: str, user: str, name: str) -> PatronId:
        """An id to give as `by`, even for an admin who may not play."""
        return await self.store.enrol(forest, user, name)

    async def start(
        self,
        forest: str,
        world: str,
        *,
        channel: str | None = None,
        pace: Pace | None = None,
        days: int | None = None,
        time_zone: str | None = None,
        lobby: Lobby | None = None,
    ) -> Moment:
        """Open a game. Pace, days and zone become settings; so does `channel`, if none is bound.

        With a `lobby`, its first day has no clock until it is begun.
        """
        async with self._cache.write(forest) as it:
            if it.row.clock:
                raise admission.busy(it.row.clock)
            self._check_days(days)
            settings, latest = it.row.settings, it.row.latest
            if channel and (it.row.channel_lost or not settings.channel):
                settings = replace(settings, channel=channel)
            given = {"pace": pace, "days": days, "time_zone": time_zone}
            settings = settings.changed(**{name: it for name, it in given.items() if it})
            feelings = self._worlds[latest.world].feelings(it.state(latest.world)) if latest else {}
            draft = it.draft(world)
            opening = Open(self._seeds(), settings.days, settings.table, settings.house, feelings)
            offers = draft.step(opening)
            row = replace(it.row, settings=settings, channel_lost=False, removed_at=None)
            row = replace(row, kicked=()) if world == self._main.name else row
            if lobby:
                clock = clocks.in_a_lobby(draft.moment, lobby, settings, self._uptime.both())
                row = replace(row, clock=clock)
            # People plan their days around an hour, so they are told if it has moved.
            moved = it.row.settings.dusk_at and _differences(
                it.row.settings, replace(settings, days=it.row.settings.days)
            )
            notices = (
                [Announcement(EVERYONE, AnnouncementKind.SETTINGS, changes=moved)] if moved else []
            )
            await self._committer.commit(it, row=row, draft=draft, notices=notices)
            self._committer.put_offers(it, offers)
        self._tasks.spawn(self._minds.wake(), "Waking the minds")
        return draft.moment

    async def begin(self, forest: str, meant_for: tuple[str, int, int] | None = None) -> None:
        """Start a lobby's clock."""
        async with self._cache.write(forest) as it:
            clock = clocks.begun(
                admission.full_lobby(it.row, meant_for), it.row.settings, self._uptime.both()
            )
            row, draft = replace(it.row, clock=clock), it.draft(clock.moment.world)
            notice = Announcement(EVERYONE, AnnouncementKind.APPOINTED)
            await self._committer.commit(it, row=row, draft=draft, notices=[notice])

    async def kick(self, forest: str, user: str, key: str | None = None) -> bool:
        """Keep a user from any seat until the next chapter. False if that changes nothing."""
        async with self._cache.write(forest) as it:
            world, mark = admission.game_on(it.row).moment.world, admission.mark(it.row, user)
            if mark in it.row.kicked:
                return False
            row, draft = replace(it.row, kicked=(*it.row.kicked, mark)), it.draft(world)
            if patron := await self.store.patron(forest, user):
                with suppress(Refusal):  # they have no seat, and now can take none
                    draft.apply(Leave(patron, kicked=True), key)
            elif mark not in row.forgotten:
                return False
            await self._committer.commit(it, row=row, draft=draft)
        return True

    async def advance(
        self, forest: str, by: PatronId | None = None, meant_for: tuple[str, int, int] | None = None
    ) -> None:
        """Bring dusk now. This returns as it begins to fall."""
        async with self._cache.write(forest) as it:
            admission.still_current(it.row, meant_for)
            clock = clocks.run_out(admission.open_day(it.row), self._uptime.now(), by)
            notice = Announcement(EVERYONE, AnnouncementKind.ADVANCED, by)
            await self._committer.commit(it, row=replace(it.row, clock=clock), notices=[notice])

    async def pause(self, forest: str, by: PatronId | None = None) -> None:
        """Stop the clock. A dusk that is already falling finishes first."""
        async with self._cache.write(forest) as it:
            if admission.game_on(it.row).pause:
                raise Refusal("The game is paused already.")
            await self._committer.pause(it, it.row, Pause.ADMIN, by)

    async def resume(self, forest: str, by: PatronId | None = None) -> None:
        """Go on with the time that was left, whatever the pause was for."""
        async with self._cache.write(forest) as it:
            clock = admission.game_on(it.row)
            if not clock.pause:
                raise Refusal("The game is not paused.")
            clock = clocks.resumed(clock, it.row.settings, self._uptime.both())
            row = replace(it.row, clock=clock, channel_lost=False)
            notice = Announcement(EVERYONE, AnnouncementKind.RESUMED, by)
            await self._committer.commit(it, row=row, notices=[notice])

    async def end(
        self, forest: str, by: PatronId | None = None, game: tuple[str, int] | None = None
    ) -> None:
        """Finish the game now. `game` is the world and chapter that the admin was asked about."""
        async with self._cache.write(forest) as it:
            moment = admission.game_on(it.row).moment
            if game and game != moment[:2]:
                raise Refusal("That game is over already, and another has begun.")
            draft = it.draft(moment.world)
            draft.apply(End())
            notice = Announcement(EVERYONE, AnnouncementKind.ENDED, by)
            await self._committer.commit(it, draft=draft, notices=[notice])

    async def configure(self, forest: str, by: PatronId | None = None, **changes: Any) -> Settings:
        """Change settings, and announce those that differ. `new_key()` renews the observatory's."""
        async with self._cache.write(forest) as it:
            settings = it.row.settings.changed(**changes)
            self._check_days(changes.get("days"))
            lost = it.row.channel_lost and "channel" not in changes
            changed = _differences(it.row.settings, settings)
            notice = Announcement(EVERYONE, AnnouncementKind.SETTINGS, by, changes=changed)
            row = replace(it.row, settings=settings, channel_lost=lost)
            await self._committer.commit(it, row=row, notices=[notice] * bool(changed))
        self._relay.wake(forest, EVERYONE)
        return settings

    def _check_days(self, days: int | None) -> None:
        """Only the rules know how long a chapter may be, so one is opened in a blank forest."""
        if days is not None:
            self._main.apply(self._main.new(), Open(0, days))

    # Servers

    async def channel_lost(self, forest: str, channel: str) -> None:
        """A channel was deleted. If it was the forest's, the game pauses and its posts wait."""
        if await self.store.forest(forest):
            await self._committer.channel_lost(forest, channel)

    async def removed(self, forest: str) -> None:
        """The bot has left a server. Its game pauses, and its data will go unless it returns."""
        if (row := await self.store.forest(forest)) and row.removed_at is None:
            async with self._cache.write(forest) as it:
                row = replace(it.row, removed_at=self._uptime.wall())
                await self._committer.pause(it, row, Pause.REMOVED)

    async def returned(self, forest: str) -> None:
        """The bot is in a server. If it had left, the data stays, and an admin may resume."""
        if (row := await self.store.forest(forest)) and row.removed_at is not None:
            async with self._cache.write(forest) as it:
                await self._committer.commit(it, row=replace(it.row, removed_at=None))
            await self._relay.wake_all(forest)

    # Reading

    async def look(self, forest: str, world: World[State], view: Callable[[State], T]) -> T:
        """Take a view of a world's committed state. The view must not change it."""
        async with self._cache.read(forest) as it:
            return view(it.state(world.name))

    async def viewer(self, forest: str | None) -> Viewer:
        if forest is None:
            return Viewer(self.store.codec)
        async with self._cache.read(forest) as it:
            return Viewer(self.store.codec, it.state)

    async def rules(self, forest: str, world: str, chapter: int) -> Any:
        """The rulebook that a game was played under, which a later one may not share."""
        async with self._cache.read(forest) as it:
            past = chapter < it.saved(world).moment.chapter
            state = await self.store.state(forest, world, chapter) if past else it.state(world)
        return self._worlds[world].view(state, EVERYONE).rules

    async def names(self, forest: str) -> dict[PatronId, str]:
        return await self.store.names(forest)

    async def ending(self, forest: str, world: str, chapter: int) -> Event | None:
        """A game's last public event so far."""
        return await self.store.last_event(forest, world, chapter)

    async def told_on(self, forest: str, day: Moment) -> list[Event]:
        """The public events of a day and its dusk."""
        return [it.event for it in await self.store.chronicle(forest, **day._asdict())]

    async def receipt(self, forest: str, key: str) -> Event | None:
        """Of the move that was submitted under this key, if one was."""
        return done.receipt if (done := await self.store.entry(forest, key)) else None

    async def settings(self, forest: str) -> Settings:
        return (await self._row(forest)).settings

    async def status(self, forest: str) -> Status:
        row = await self._row(forest)
        clock, uptime, wall = row.clock, self._uptime.now(), self._uptime.wall()
        waiting, set_aside = await self.store.undelivered(forest)
        return Status(
            settings=row.settings,
            moment=clock.moment if clock else None,
            latest=row.latest,
            seconds_left=clock.left(uptime) if clock else 0.0,
            deadline=wall_deadline(row, uptime, wall),
            dusk=bool(clock and (clock.dusk or not (clock.pause or clock.left(uptime)))),
            pause=clock.pause if clock else None,
            channel_lost=row.channel_lost,
            waiting=waiting,
            set_aside=set_aside,
            roll=clock.roll if clock else None,
        )

    async def today(self, forest: str) -> tuple[float | None, Roll | None]:
        """A `status`'s deadline and roll, at less cost."""
        row = await self._row(forest)
        return wall_deadline(row, *self._uptime.both()), row.clock.roll if row.clock else None

    async def _row(self, forest: str) -> ForestRow:
        # For an instant the store can be ahead of memory, and so of what `look` would show.
        return self._cache.row(forest) or await self.store.plant(forest)

    async def why(self, forest: str, creature: str, day: int | None = None) -> list[Why]:
        """A creature's public decisions on a day of the latest game: by default, its last day's."""
        row = await self.store.forest(forest)
        if not row or not row.latest:
            return []
        world, chapter, _ = row.latest
        whys = await read_whys(
            self.store, forest, world, chapter, day=day, creature=creature, prompts=False
        )
        return [why for why in whys if why.day == whys[-1].day]

    async def settle(self, forest: str) -> None:
        """Wait until a falling dusk is over and the forest's letters have been delivered."""
        it = self._cache.get(forest)
        while True:
            await self._committer.posted.join()
            tasks = (it.dusk, *self._relay.busy_with(forest))
            if not (busy := [task for task in tasks if task and not task.done()]):
                return
            await asyncio.wait(busy)

    async def vitals(self) -> Vitals:
        census, now = await self.store.census(), self._uptime.now()
        overdue = 0.0 if census.next_dusk is None else max(0.0, now - census.next_dusk)
        return Vitals(census, len(self._cache), overdue, now - census.uptime)


def _mover(command: Command) -> PatronId | None:
    """Whose own move it is. A kick or an erasure is nobody's, so that no limit can stop it."""
    imposed = isinstance(command, Leave) and (command.kicked or command.forget)
    return command.patron if isinstance(command, Move) and not imposed else None


def _differences(old: Settings, new: Settings) -> tuple[tuple[str, str | None], ...]:
    changed = []
    for name in (field.name for field in fields(Settings)):
        if (value := getattr(new, name)) != getattr(old, name):
            shown = "renewed" if name == "observatory_key" else str(value)
            changed.append((name, None if value is None else shown))
    return tuple(changed)
