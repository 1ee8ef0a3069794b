"""What admins did, and why a forest had to stop."""

from typing import Any

from bot.cards.card import Button, Card, Tone, Weight
from bot.cards.steps import BEGIN, READY, TODAY
from bot.cards.telling import Telling
from bot.cards.text import listed, plain, span
from engine.store import Announcement, AnnouncementKind, Openers, Pace, Pause, Wording

_STOPS = {
    Pause.FAULT: "Something broke, so the clock has stopped. No move is lost. "
    "An admin can try `/wood resume`, or `/wood end`.",
    Pause.CHANNEL_LOST: "The wood lost its channel, so the clock stopped. "
    "An admin can start it again with `/wood resume`.",
    Pause.REMOVED: "The bot was removed from this server, so the clock stopped. "
    "An admin can start it again with `/wood resume`.",
}
# What to say when a setting is given a value, and when it is cleared.
_SETTINGS = {
    "channel": ("The wood's posts now come here.", "The wood has no channel."),
    "time_zone": ("The wood keeps the time of **{}**.", ""),
    "days": ("Days in a chapter: **{}**, from the next.", "Chapters return to their usual length."),
    "table": ("Seats at the table: **{}**, from the next chapter.", ""),
    "house": ("The house fills the table to **{}**, from the next chapter.", ""),
    "join_role": ("Joining now takes a role. `/wood settings` names it.", "Anyone may join."),
    "master_role": ("A game-master role may now run the wood.", "Only admins run the wood."),
    "observatory_key": (
        "The observatory's old link no longer works.",
        "The observatory is shut.",
    ),
}


def notice(event: Announcement, telling: Telling[Any]) -> Card:
    who = f"**{telling.names[event.by]}**" if event.by else "An admin"
    match event.kind:
        case AnnouncementKind.PAUSED:
            by_hand = f"{who} has stopped the clock. `/wood resume` starts it again."
            return Card("The wood holds still", _STOPS.get(event.pause or Pause.ADMIN, by_hand))
        case AnnouncementKind.RESUMED:
            text = f"{who} has started the clock again."
            return Card("The wood stirs", text, deadline=telling.until("Time is up"))
        case AnnouncementKind.ADVANCED:
            return Card("The sun is hurried along", f"{who} has called time early.")
        case AnnouncementKind.ENDED:
            return Card("The book is shut", f"{who} has ended the game early.")
        case AnnouncementKind.APPOINTED:
            return _appointed(event, telling)
        case AnnouncementKind.LAST_CALL:
            return Card(
                "Last call",
                "You have not finished today.",
                tone=Tone.SECRET,
                deadline=telling.until("Dusk falls"),
                rows=((TODAY, READY, Button("No more last calls", "reminders/off")),),
            )
        case AnnouncementKind.SETTINGS:
            changes = (_setting(name, value) for name, value in event.changes)
            lines = [f"- {it}" for it in changes if it] or ["- Days follow the pace again."]
            return Card("New by-laws", "\n".join((f"{who} has changed the settings.", *lines)))


def _appointed(event: Announcement, telling: Telling[Any]) -> Card:
    empty = telling.roll and telling.roll.lobby
    return Card(
        "It is time",
        "Nobody has a seat yet. Join, and then Begin." if empty else "Day 1 has begun.",
        tone=Tone.FESTIVE,
        deadline=telling.until("The first dusk falls"),
        rows=((Button("Join", "join", Weight.MAIN), BEGIN if empty else TODAY),),
        ping=event.role or "",
    )


def _setting(name: str, value: str | None) -> str:
    if name == "pace":
        return (
            f"The pace is **{value}** from the next dawn: {span(Pace(value or '').seconds)} a day."
        )
    if name == "day_length":
        return f"A day lasts **{span(int(value))}**, from the next dawn." if value else ""
    if name == "dusk_at":
        return f"Dusk falls daily at **{value[:5]}**, from the next dawn." if value else ""
    if name == "openers":
        return "Anyone may open a table." if value == Openers.ANYONE else "Admins open tables."
    if name == "words":
        own = value == Wording.OWN
        return "Patrons may use their own words." if own else "Only ready-made lines may be used."
    given, cleared = _SETTINGS[name]
    return cleared if value is None else given.format(plain(value))


PACES = listed((f"{span(pace.seconds)} ({pace})" for pace in Pace), "or")
