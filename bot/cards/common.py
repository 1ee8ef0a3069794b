"""What is said in any game."""

from collections.abc import Sequence
from typing import Any

from bot.cards.card import Button, Card, Section, Tone
from bot.cards.steps import LEDGER, panel
from bot.cards.telling import Telling
from bot.cards.text import count, plain
from engine.core.world import PatronId


def forgotten(forests: int) -> Card:
    if not forests:
        return Card("Nothing to forget", "The wood holds nothing about you.", tone=Tone.SECRET)
    text = f"Your account, name, words, titles and record are gone from {count(forests, 'forest')}."
    return Card("Forgotten", text, tone=Tone.SECRET)


def last_calls(*, wanted: bool) -> Card:
    if wanted:
        return Card("Last calls are on", "One DM, if a slow day is ending without you.")
    return Card("No more last calls", "`/reminders on` brings them back.")


def ready(waiting_for: Sequence[PatronId], telling: Telling[Any], lead: str) -> Card:
    text = (
        f"Waiting for {telling.names.all(waiting_for, 8)}."
        if waiting_for
        else "Everybody has finished."
    )
    if telling.roll and telling.roll.lobby:
        text += " The chapter has yet to begin."
    deadline = telling.until(lead)
    return panel(Card("Ready", text, tone=Tone.SECRET, deadline=deadline, rows=((LEDGER,),)))


def unsent(words: str) -> Section:
    """So that a refusal does not cost a Patron what they wrote."""
    return Section("What you wrote", plain(words, 400))


def refused(why: str, *onward: Button) -> Card:
    return Card("Nothing has changed", plain(why), tone=Tone.REFUSAL, rows=(onward,) * bool(onward))
