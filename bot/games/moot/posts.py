"""The Moot, told so that the channel alone shows who claimed what, and why each vote fell."""

import re
from collections.abc import Iterator

from bot.cards.card import Button, Card, Section, Tone, Weight
from bot.cards.layout import section
from bot.cards.names import Names
from bot.cards.steps import READY
from bot.cards.telling import Telling
from bot.cards.text import called, count, creature_name, credit, in_turn, listed, plain
from engine import moot
from engine.core.cast import CAST
from engine.moot import Ballot, Role, Rulebook, Speech, Title, Voice

_MOVES = (Button("Guess the ducks", "guess", Weight.MAIN), Button("Whisper", "suspect"), READY)
_PATRONS_NAMED = 10  # of the hundreds who may play
_QUOTED = 3
_BAR = 11
_ECHO = re.compile(r"\W*(accuse|vouch|vote)\b", re.IGNORECASE)  # of the menu that a model was shown
_BLAME = re.compile(r"\b(accus|blam|guilty)", re.IGNORECASE)
_PRAISE = re.compile(r"\b(vouch|innocent)", re.IGNORECASE)
_WAYLAID = ("A scuffle in the ferns", "One fewer for supper", "Feathers on the path")
_SPOILED = ("A morning's work, undone", "Somebody is not helping")
_UNMASKED = ("🦆 Quack", "🦆 It did walk like one", "🦆 Sitting duck")
_WRONGED = ("Oh dear. A goose", "A wild goose chase", "That goose is cooked")
_ENDINGS = {
    Role.GOOSE: "A triumphant honk",
    Role.DUCK: "The last quack",
    None: "Everyone goes home",
}
_EMBLEMS = {Title.SPOTTER: "🔭", Title.VOICE: "🌾"}


def opened(event: moot.MootOpened, telling: Telling[Rulebook]) -> Card:
    return Card(
        speaker=f"Moot {event.chapter}",
        title=f"{event.ducks} of these {len(event.cast)} are secretly ducks",
        text=(
            f"{listed(map(creature_name, event.cast))}.\n\n"
            f"The rest are geese, who must oust the ducks or finish {event.chores_needed} chores. "
            "The ducks pick them off, and lie about it. **Geese never lie.**"
        ),
        sections=section(
            "Your part",
            [
                "**Guess** the ducks: the sooner, the more points.",
                "**Whisper** once, to turn one creature against another.",
            ],
        ),
        tone=Tone.FESTIVE,
        deadline=telling.waiting("They return"),
        footer=f"The roles are already dealt. Their seed's hash: {event.fingerprint}",
        rows=((*_MOVES, Button("Rules", "help/moot")),),
    )


def mischief(event: moot.MischiefFound, telling: Telling[Rulebook]) -> Card:
    done = _BAR * event.chores // event.chores_needed
    return Card(
        speaker=f"The Moot · round {event.round}",
        title=in_turn(_WAYLAID if event.victim else _SPOILED, event.round - 1),
        text=(
            f"**{event.text}**\n"
            f"Chores {'▰' * done}{'▱' * (_BAR - done)} {event.chores} of {event.chores_needed}\n"
            f"Still here: {called(*event.present)}."
        ),
        deadline=telling.waiting("They explain themselves"),
        rows=(_MOVES,) if telling.roll else (),
    )


def meeting(event: moot.MeetingHeld, telling: Telling[Rulebook]) -> Card:
    clashes = [f"⚡ {clash.text}" for clash in event.clashes]
    if all(speech.claim.place != event.scene for speech in event.speeches):
        clashes.append(f"⚡ Nobody admits to the {event.scene}, and somebody was there.")
    quoted = _quoted(event)
    return Card(
        speaker=f"The Moot · round {event.round}",
        title=f"Who was at the {event.scene}?",
        sections=(
            *(_testimony(speech, quoted=speech in quoted) for speech in event.speeches),
            *section("What does not add up", clashes or ["No two stories clash."]),
        ),
        deadline=telling.waiting("They vote"),
        rows=(_MOVES,) if telling.roll else (),
    )


def _quoted(event: moot.MeetingHeld) -> list[Speech]:
    """Every claim is told, but the patter of only a few: a model's own first, then the doubted."""
    doubted = {clash.doubted for clash in event.clashes}
    apt = [it for it in event.speeches if _apt(it.voice, it.target, against=it.accuses)]
    return sorted(apt, key=lambda it: (not it.voice.own_words, it.speaker not in doubted))[:_QUOTED]


def _apt(voice: Voice, target: str, *, against: bool) -> bool:
    """A small model's line may be at odds with what it chose, and would then mislead a reader."""
    if not voice.own_words:
        return True
    words = set(re.findall(r"\w+", voice.line))
    astray = any(it.name in words for it in CAST.values() if it.id != target)
    contrary = _PRAISE if against else _BLAME
    return not (astray or _ECHO.match(voice.line) or contrary.search(voice.line))


def _testimony(speech: Speech, *, quoted: bool) -> Section:
    stand = "👉 Accuses" if speech.accuses else "🤝 Vouches for"
    lines = [speech.text, f"{stand} **{called(speech.target)}**: {speech.reason}."]
    if quoted:
        lines.append(_aside(speech.voice))
    return Section(creature_name(speech.speaker), "\n".join(lines), speech.speaker * quoted)


def vote(event: moot.VoteHeld, telling: Telling[Rulebook]) -> Card:
    duck = event.role is Role.DUCK
    left = f" {count(event.ducks_left, 'duck')} still at large." if event.ducks_left else ""
    return Card(
        speaker=f"The Moot · round {event.round}",
        title=in_turn(_UNMASKED if duck else _WRONGED, event.round - 1),
        text=f"**{event.text}**{left}\n> “{event.parting}” *(stock line)*",
        portrait=event.ousted,
        sections=tuple(
            part
            for target, votes in event.tally
            for part in section(
                f"{count(votes, 'vote')} against {creature_name(target)}",
                _reasons([ballot for ballot in event.ballots if ballot.target == target]),
            )
        ),
        deadline=telling.waiting("They return"),
        rows=(_MOVES,) if telling.roll else (),
    )


def _reasons(ballots: list[Ballot]) -> Iterator[str]:
    """Voters who share a chief reason share a line, and the loudest of all is quoted."""
    alike: dict[str, list[Ballot]] = {}
    for ballot in ballots:
        alike.setdefault(ballot.reason.partition("; ")[0], []).append(ballot)
    for reason, group in alike.items():
        yield f"**{called(*(ballot.voter for ballot in group))}:** {reason}."
    if apt := [it for it in ballots if _apt(it.voice, it.target, against=True)]:
        loudest = max(apt, key=lambda ballot: (ballot.voice.own_words, ballot.harsh))
        yield _aside(loudest.voice, f"{called(loudest.voter)}: ")


def ended(event: moot.MootEnded, telling: Telling[Rulebook]) -> Card:
    names = telling.names
    deeds = [(each.round, "🐾", each.text) for each in event.mischief]
    deeds += [(each.round, "🎭", each.text) for each in event.lies]
    deeds.sort(key=lambda deed: deed[0])
    whispers = [_whisper(each, names) for each in event.whispers]
    scores = [
        f"**{names[score.patron]}** named {called(*score.named) or 'nobody'}: "
        + count(score.points, "point")
        for score in event.scores
    ]
    return Card(
        speaker=f"Moot {event.chapter} is over",
        title=_ENDINGS[event.winner],
        text=f"**{event.text}**",
        sections=(
            *section(
                "What really happened",
                (f"{emblem} Round {round_}: {text}" for round_, emblem, text in deeds),
            ),
            *section("Not forgiven", (grudge.text for grudge in event.grudges)),
            *section("Your guesses", _first(scores)),
            *section("Your whispers", _first(whispers)),
            *section("Titles", _titles(event, names)),
        ),
        tone=Tone.FESTIVE,
        footer=f"The seed was {event.seed}.",
        rows=(tuple(Button(f"Why, {called(duck)}?", f"why/{duck}") for duck in event.ducks),),
    )


def _whisper(whisper: moot.Whispered, names: Names) -> str:
    who = names[whisper.patron or ""]
    verdict = (
        f"{'right' if whisper.right else 'wrong'}, and {'heeded' if whisper.heeded else 'ignored'}"
    )
    return f"**{who}** set {called(whisper.listener)} on {called(whisper.suspect)}: {verdict}."


def _titles(event: moot.MootEnded, names: Names) -> Iterator[str]:
    for title, emblem in _EMBLEMS.items():
        if holders := [names[patron] for patron, won in event.titles if won is title]:
            yield f"{emblem} **{title}:** {listed(_first(holders, '{} more'))}"


def _first(lines: list[str], more: str = "And {} more.") -> list[str]:
    rest = len(lines) - _PATRONS_NAMED
    return [*lines[:_PATRONS_NAMED], more.format(rest)] if rest > 0 else lines


def _aside(voice: Voice, speaker: str = "") -> str:
    mind = credit(voice.mind, authored=not voice.own_words)
    return f"> {speaker}“{plain(voice.line, 200)}” *({mind})*"
