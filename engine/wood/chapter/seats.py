"""Who is at the table, and who may act."""

from itertools import count, product

from engine.core.chance import roll
from engine.core.world import PatronId, Refusal, Turn
from engine.wood.rulebook import part
from engine.wood.state import Creature, Forest, Patron
from engine.wood.trade import legends
from engine.wood.trade.books import MINT
from engine.wood.trade.goods import MAKES

_COLOURS = (
    "Grey", "Russet", "Amber", "Green", "Black", "White", "Blue", "Scarlet",
    "Silver", "Golden", "Violet", "Brown", "Copper", "Ivory", "Olive", "Rose",
    "Teal", "Bronze", "Indigo", "Pearl", "Coral", "Jade", "Ochre", "Plum",
)  # fmt: skip


def require_chapter(forest: Forest) -> None:
    if not forest.on:
        raise Refusal("No chapter is on. An admin can start one.")


def seated(forest: Forest, who: PatronId) -> Patron:
    patron = forest.patrons.get(who)
    if patron is None or patron.left:
        require_chapter(forest)
        raise Refusal("You have no seat in this chapter. Join, and an omen comes with it.")
    return patron


def require_tomorrow(forest: Forest, verb: str) -> None:
    if forest.day == forest.days:
        raise Refusal(f"This is the last day, so there is no tomorrow to {verb}.")


def at_liberty(forest: Forest, patron: Patron) -> bool:
    return forest.day > max(patron.frozen_until, patron.exiled_until)


def require_liberty(forest: Forest, patron: Patron) -> None:
    if not at_liberty(forest, patron):
        until = max(patron.frozen_until, patron.exiled_until)
        raise Refusal(
            f"The court has stopped your bets and schemes until day {until} ends. "
            "You can still whisper, back and call."
        )


def councillor(forest: Forest, who: str) -> Creature:
    if who not in MAKES:
        names = ", ".join(it.id.capitalize() for it in forest.council())
        raise Refusal(f"Patrons deal only with the council: {names}.")
    if forest.creatures[who].banished:
        raise Refusal(f"{who.capitalize()} is banished until the next chapter.")
    return forest.creatures[who]


def rival(forest: Forest, patron: Patron, who: PatronId, verb: str) -> Patron:
    """Someone who has stepped out is still a rival, or leaving would be a shield."""
    if who == patron.id:
        raise Refusal(f"You cannot {verb} yourself. Pick a rival.")
    other = forest.patrons.get(who)
    if other is None or other.gone:
        raise Refusal("That Patron has no seat in this chapter.")
    return other


def seat(forest: Forest, who: PatronId) -> Patron:
    rules = forest.rules
    # A share of anything but the opening purse would tell a latecomer what the rivals are worth.
    purse = rules.purse if forest.day == 1 else part(rules.purse, rules.late_share)
    patron = Patron(who, _mask(forest, who), {forest.day - 1: purse})
    legends.foretell(forest, patron)
    forest.patrons[who] = patron
    forest.books.move(MINT, who, purse)
    return patron


def _mask(forest: Forest, who: PatronId) -> str:
    """One that nobody wears. When the plain colours are all taken, masks have two, and so on."""
    worn = {patron.mask for patron in forest.patrons.values()}
    racks = ({"-".join(it) for it in product(_COLOURS, repeat=n)} - worn for n in count(1))
    return min(next(filter(None, racks)), key=lambda mask: roll(forest.seed, "mask", who, mask))


def playing(forest: Forest) -> list[Patron]:
    """The humans for whom a day may wait. An absentee is one again after any move."""
    humans = (patron for patron in forest.seated() if not patron.house)
    return [it for it in humans if it.moved or it.missed < forest.rules.absent_after]


def awaited(forest: Forest) -> tuple[PatronId, ...]:
    return tuple(it.id for it in playing(forest) if not (it.ready or _has_finished(forest, it)))


def _has_finished(forest: Forest, patron: Patron) -> bool:
    """Bets and schemes are left out of it, or the wait for one would give it away."""
    owed = (
        not patron.whisper and forest.day < forest.days,
        not patron.moved,
        *(it.teller != patron.id and it.good not in patron.answers for it in forest.rumours),
        *(
            not patron.plea if it.suspect == patron.id else it.suspect not in patron.testimony
            for it in forest.cases
        ),
    )
    return not any(owed)


def turn(forest: Forest, seconds: float) -> Turn:
    players, waiting = playing(forest), awaited(forest)
    return Turn(
        forest.chapter,
        forest.day,
        seconds,
        ready=bool(players) and all(it.ready for it in players),
        idle=bool(players) and not waiting,
        seated=tuple(it.id for it in forest.seated() if not it.house),
        awaited=waiting,
    )
