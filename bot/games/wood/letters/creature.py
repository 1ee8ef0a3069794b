"""A creature as anyone sees it, and how it feels about the Patron who is looking."""

from bot.cards.card import Button, Card, Section, Tone
from bot.cards.layout import section
from bot.cards.steps import LEDGER, panel, step
from bot.cards.text import creature_emoji, creature_name, listed, plain, signed
from bot.games.wood.words import HINTS, good_name
from engine.core.cast import CAST
from engine.wood.creatures.pieces import Note, Trust
from engine.wood.rulebook import Rulebook
from engine.wood.views import Regard, Resident

TRUST = {
    Trust.HOSTILE: "believes nothing that you say, and refuses your offers",
    Trust.WARY: "needs more persuading than it did",
    Trust.NEUTRAL: "takes your words as it finds them",
    Trust.TRUSTING: "is easy for you to persuade",
}


def creature_card(it: Resident, regard: Regard | None, chapter: int, rules: Rulebook) -> Card:
    who = CAST[it.id]
    lines = [f"{who.temperament.capitalize()}. *“{who.saying}”*"]
    lines += [f"It {HINTS[it.id]}."] if it.makes else []
    lines += ["**Banished** until the next chapter."] if it.banished else []
    buttons = [Button("Why it chose", step("why", it.id)), Button("Another", "creature"), LEDGER]
    schemes = tuple(
        Button(kind.capitalize(), step(kind, it.id))
        for kind in ("whisper", "lend", "haggle", "bribe")
    )
    card = Card(
        f"{creature_emoji(it.id)} {who.name} the {who.species}",
        "\n".join(lines),
        (
            *([_regard(regard, chapter)] if regard else []),
            *section("Its affairs", _affairs(it)),
            *section("Its neighbours", _neighbours(it, rules)),
        ),
        Tone.SECRET,
        portrait=it.id,
        rows=(schemes, tuple(buttons)) if regard else (tuple(buttons),),
    )
    return panel(card)


def _regard(regard: Regard, chapter: int) -> Section:
    lines = [f"It {TRUST[regard.trust]}."]
    lines += [_note(note, chapter) for note in reversed(regard.notes)]
    lines += [] if regard.notes else ["You have given it nothing to remember yet."]
    return Section(f"Toward you: {regard.trust} ({signed(regard.feeling)})", "\n".join(lines))


def _note(note: Note, chapter: int) -> str:
    date = f"day {note.day}" if note.chapter == chapter else f"chapter {note.chapter}"
    return f"**{signed(note.change)}** “{plain(note.why)}” ({date})"


def _affairs(it: Resident) -> list[str]:
    trade = (
        f"Makes {good_name(it.makes)}."
        if it.makes
        else "A commoner, who follows the councillors that it likes."
    )
    skills = listed(f"{skill} {level}" for skill, level in it.skills.items())
    return [
        f"{trade} Wants to {it.goal}.",
        f"Purse {it.purse:,} · wealth {it.wealth:,} · mood {it.mood}",
        f"Skills: {skills}",
    ]


def _neighbours(it: Resident, rules: Rulebook) -> list[str]:
    ties = {
        "In a pact with": [it.ally] if it.ally else [],
        "Fond of": [who for who, felt in it.feelings.items() if felt >= rules.trusting_at],
        "At odds with": [who for who, felt in it.feelings.items() if felt <= rules.wary_at],
    }
    return [f"{tie} {listed(map(creature_name, whom))}." for tie, whom in ties.items() if whom]
