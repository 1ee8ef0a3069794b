"""Joining, leaving and being ready."""

from dataclasses import replace

from engine.core.world import EVERYONE, Leave, PatronId, Refusal, Result
from engine.wood.chapter import dawn, seats
from engine.wood.chapter.messages import Join, Joined, Left, Readied, Ready, Seated, Unseated
from engine.wood.state import Forest, Patron
from engine.wood.trade import legends


def join(forest: Forest, move: Join) -> Result:
    seats.require_chapter(forest)
    patron = forest.patrons.get(move.patron)
    _check_room(forest, patron)
    if patron is None:
        patron = seats.seat(forest, move.patron)
    else:  # whoever returns finds the purse that they left
        patron.left, patron.missed, patron.returned_on = False, 0, forest.day
        legends.foretell(forest, patron)
    letter = dawn.letter(forest, patron)
    return Result(
        Joined(patron.id, letter.ledger),
        [Seated(EVERYONE, (patron.id,), forest.day), letter],
    )


def _check_room(forest: Forest, patron: Patron | None) -> None:
    if patron and not patron.left:
        raise Refusal("You have a seat already. Your ledger shows your omens.")
    if patron and patron.kicked:
        raise Refusal("An admin took your seat for this chapter. You can join the next.")
    if patron and patron.forgotten:
        raise Refusal("The wood has forgotten you, as you asked. You can join the next chapter.")
    if patron and patron.returned_on == forest.day:
        raise Refusal("You have come back once today already. Your seat opens again at dawn.")
    seated = forest.seated()
    humans = sum(not it.house for it in seated)
    if humans >= forest.table or len(seated) >= forest.rules.most_patrons:
        raise Refusal(f"The table is full, at {len(seated)}. Join the next chapter.")


def seat_the_house(forest: Forest, roster: list[PatronId]) -> Result:
    """At the first dusk, house Patrons take the seats that nobody wanted."""
    empty = forest.house - len(forest.seated()) if forest.day == 1 else 0
    waiting = [who for who in roster if who not in forest.patrons][: max(0, empty)]
    for who in waiting:
        seats.seat(forest, who)
    return Result(events=[Seated(EVERYONE, tuple(waiting), forest.day)] if waiting else [])


def leave(forest: Forest, move: Leave) -> Result:
    patron = forest.patrons.get(move.patron)
    playing = patron is not None and not patron.left and forest.on
    if not (playing or move.forget or (move.kicked and patron)):
        seats.require_chapter(forest)
        raise Refusal(f"{'They have' if move.kicked else 'You have'} no seat in this chapter.")
    events = [Unseated(EVERYONE, move.patron, move.kicked, forest.day)] if playing else []
    if patron:
        patron.left = True
        patron.kicked |= move.kicked
        patron.forgotten |= move.forget
        # What is running stays, to be judged: leaving is no way out of a lie or a trial.
        patron.orders, patron.plan = {}, patron.plan and patron.plan.called_off()
        patron.whisper = patron.whisper and replace(patron.whisper, withdrawn=True)
    if move.forget:
        forest.renown.pop(move.patron, None)
        for creature in forest.creatures.values():
            creature.feelings.pop(move.patron, None)
            creature.notes.pop(move.patron, None)
    return Result(Left(move.patron), events)


def ready(forest: Forest, patron: Patron, _: Ready) -> Result:
    patron.ready = True
    return Result(Readied(patron.id, seats.awaited(forest)))
