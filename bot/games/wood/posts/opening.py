"""The lobby, and who comes and goes."""

from bot.cards.card import Button, Card, Deadline, Tone, Weight
from bot.cards.layout import section
from bot.cards.steps import BEGIN, TODAY
from bot.cards.telling import Telling
from bot.cards.text import called, count, in_turn, salt, span
from engine.store.settings import DAY
from engine.wood.chapter.messages import ChapterOpened, Seated, Unseated
from engine.wood.rulebook import Rulebook

_RULES = (
    "Each dawn you learn something about tomorrow's market.\n"
    "**Whisper** to a creature, the truth or a lie, in your own words: if it believes you, your "
    "rumour runs here under your name.\n"
    "Everyone else **backs** it or **calls** it, and the next dusk shows who lied."
)
_WELCOMES = (
    "The creatures count their spoons.",
    "The magistrate sharpens a quill.",
    "Somewhere, a purse feels watched.",
    "Nothing is known against them yet.",
)


def opened(event: ChapterOpened, telling: Telling[Rulebook]) -> Card:
    market, roll, names = event.market, telling.roll, telling.names
    lobby = roll.lobby if roll else None
    lines = [
        f"{called(*event.returned)}: back from banishment, and thinner." * bool(event.returned)
    ]
    if roll:
        seated = f"**At the table:** {names.all(roll.seated)}." if roll.seated else ""
        lines.append(seated or "The table is empty. Be the first.")
    deadline = telling.waiting("The first dusk falls")
    if lobby and lobby.begins_at:
        deadline = Deadline("It begins", lobby.begins_at)
    elif lobby:
        lines.append(f"No clock runs until {names[lobby.opener]} presses Begin.")
    length = f", of up to {span(roll.seconds)} each," if roll and 0 < roll.seconds < DAY else ""
    consent = "Joining brings a DM each dawn. " * bool(lobby or telling.deadline)
    onward = [BEGIN] if lobby else [TODAY] if roll else []
    return Card(
        speaker=f"Patrons of the Wood · Chapter {market.chapter}",
        title="The market is open",
        text=f"{_RULES}\n\n**The richest after {count(market.days, 'day')}{length} wins.**",
        sections=section("", lines),
        tone=Tone.FESTIVE,
        deadline=deadline,
        footer=f"{consent}The seed's hash: {market.fingerprint}",
        rows=((Button("Join", "join", Weight.MAIN), *onward, Button("Rules", "help")),),
        ping=lobby.role or "" if lobby else "",
    )


def seated(event: Seated, telling: Telling[Rulebook]) -> Card | tuple[()]:
    """On the first day, the lobby's own post says so."""
    if event.day == 1:
        return ()
    welcome = in_turn(_WELCOMES, salt(*event.patrons))
    return Card("", f"**{telling.names.all(event.patrons)}** takes a seat. {welcome}")


def unseated(event: Unseated, telling: Telling[Rulebook]) -> Card | tuple[()]:
    if event.day == 1 and not event.kicked:
        return ()
    how = "has been shown out of the wood" if event.kicked else "has left the wood"
    return Card("", f"**{telling.names[event.patron]}** {how}.")
