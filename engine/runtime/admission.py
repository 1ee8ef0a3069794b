"""Who may give a command, and when. What the command may do is for the rules to say."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from engine.core.words import owned_lines
from engine.core.world import Command, Leave, Move, PatronId, Refusal, World
from engine.store import Moment, Pause, Wording
from engine.store.rows import Clock, ForestRow

_PAUSED = {
    Pause.ADMIN: "The game is paused. An admin can resume it.",
    Pause.FAULT: "The game is paused after a fault, and nothing is lost. An admin can resume it.",
    Pause.CHANNEL_LOST: "The game is paused: it lost its channel. An admin can move and resume it.",
    Pause.REMOVED: "The game is paused, since the bot left its server. An admin can resume it.",
}


def mark(row: ForestRow, user: str) -> str:
    """Enough to know an account again at this door, and too short to say whose it is."""
    return hashlib.blake2s(f"{row.id}/{user}".encode(), digest_size=3).hexdigest()


def welcome(row: ForestRow, user: str) -> None:
    """One account has one seat in a game, whatever becomes of its patron id."""
    if mark(row, user) in row.kicked:
        raise Refusal("An admin has shown you out. You can join the next chapter.")
    if mark(row, user) in row.forgotten:
        raise Refusal("The wood has forgotten you, as you asked. You can join its next game.")


def counted(row: ForestRow, patron: PatronId, most: int) -> ForestRow:
    """The row with one more of this Patron's moves in today's count."""
    if not row.clock:
        return row
    if (made := row.clock.moves.get(patron, 0)) >= most:
        raise Refusal(f"The wood hears {most} moves a day, and you have made them. Wait for dawn.")
    return replace(row, clock=replace(row.clock, moves=row.clock.moves | {patron: made + 1}))


def admit(
    row: ForestRow,
    worlds: Mapping[str, World[Any]],
    command: Command,
    meant_for: tuple[str, int, int] | None,
) -> World[Any]:
    """The world that is to hear a command now."""
    world = _world_of(row, worlds, command)
    still_current(row, meant_for)
    if row.clock and row.clock.moment.world != world.name:
        raise Refusal(f"That move must wait until the {row.clock.moment.world}'s game is over.")
    if row.clock and not isinstance(command, Leave):
        open_day(row)
    if row.settings.words is Wording.READY_MADE and any(owned_lines(command)):
        raise Refusal(
            "An admin has limited this server to ready-made lines. Leave your own words out."
        )
    return world


def _world_of(row: ForestRow, worlds: Mapping[str, World[Any]], command: Command) -> World[Any]:
    latest = [worlds[row.latest.world]] if row.latest else []
    for world in (*latest, *worlds.values()):
        if isinstance(command, Leave) or type(command) in world.messages:
            return world
    kind = "no world's move" if isinstance(command, Move) else "the runtime's to give"
    raise TypeError(f"{type(command).__name__} is {kind}.")


def still_current(row: ForestRow, meant_for: tuple[str, int, int] | None) -> None:
    if meant_for is None:
        return
    meant = Moment(*meant_for)
    if not row.clock or row.clock.moment[:2] != meant[:2]:
        raise Refusal("That was meant for a game that is now over. Nothing has changed.")
    if (today := row.clock.moment.day) != meant.day:
        raise Refusal(
            f"That was meant for day {meant.day}, and it is now day {today}. Choose afresh."
        )


def game_on(row: ForestRow) -> Clock:
    if not row.clock:
        raise Refusal("No game is on. An admin can start one.")
    return row.clock


def open_day(row: ForestRow) -> Clock:
    clock = game_on(row)
    if clock.pause:
        raise Refusal(_PAUSED[clock.pause])
    if clock.dusk:
        raise Refusal(f"Dusk is falling on day {clock.moment.day}. Try again at dawn, in a moment.")
    return clock


def busy(clock: Clock) -> Refusal:
    if clock.roll.lobby:
        return Refusal("A table is open already. `/join` takes a seat, and `/wood begin` begins.")
    return Refusal(f"A game is on already, at day {clock.moment.day}. Finish or end it first.")


def full_lobby(row: ForestRow, meant_for: tuple[str, int, int] | None) -> Clock:
    """The clock of a lobby that has somebody in it."""
    clock = open_day(row)
    if not clock.roll.lobby:
        raise Refusal("The game has begun already.")
    still_current(row, meant_for)
    if not clock.roll.seated:
        raise Refusal("Nobody has a seat yet. Press Join first.")
    return clock
