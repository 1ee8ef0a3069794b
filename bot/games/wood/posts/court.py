"""The magistrate's posts. Figures and verdicts are templates; a narrator adds only a remark."""

from collections.abc import Iterator

from bot.cards.card import Button, Card, Section, Tone, Weight
from bot.cards.layout import fullest, section
from bot.cards.steps import LEDGER
from bot.cards.telling import Telling
from bot.cards.text import count, creature_name, in_turn, pebbles, quoted, salt, speech
from bot.games.wood.posts.room import CROWDED, Room, in_full
from bot.games.wood.words import REASONS, charges, said
from engine.core.cast import MAGISTRATE
from engine.core.world import EVERYONE
from engine.wood.court.messages import Investigation, Sentence, Verdict
from engine.wood.court.pieces import THE_MAGISTRATE, Case, Reason
from engine.wood.phrases import Proclamation
from engine.wood.rulebook import Rulebook

_SPEAKER = f"⚖️ {MAGISTRATE}"
_BESIDE_A_CROWD, _MOST = 65, 130  # words
_ROOMS = (
    Room(),
    Room(talk=3, remarks=1, named=3),
    Room(talk=1, remarks=1, named=3),
    Room(talk=0, remarks=1, named=2),
    *(Room(0, 0, 0, quoted=words) for words in (40, 18, 10)),
)
_ON_A_CASE = (
    "Once is fortune. Twice is paperwork.",
    "Do sit. You may be here some time.",
    "I keep an open mind, and a cell to match.",
    "You have a gift for prophecy. Foresee this.",
    "I have asked around. Around was very helpful.",
    "Such a run of luck. Let us see where it runs to.",
    "I shall be brief. The fine will not.",
)
_ON_A_VERDICT = {
    Sentence.ACQUITTED: (
        "Not proven. Not forgotten.",
        "You may go. I shall keep the file.",
        "Innocent is a strong word. Go home.",
    ),
    Sentence.FINED: (
        "The wood thanks you for your donation.",
        "Call it a tax on foresight.",
        "Pay the stoat on your way out.",
    ),
    Sentence.FROZEN: ("Your purse needs a rest.", "Sit on your paws, where I can see them."),
    Sentence.EXILED: ("I hear the marsh is bracing.", "We have met too often."),
}
_VERDICTS = {
    Sentence.ACQUITTED: ("Not guilty", "walks free."),
    Sentence.FINED: ("Guilty", "is fined **{fine}**."),
    Sentence.FROZEN: (
        "Guilty, and frozen",
        "is fined **{fine}**, and may not bet or scheme for {days}.",
    ),
    Sentence.EXILED: (
        "Guilty, and exiled",
        "is fined **{fine}**, and exiled from bets and schemes for {days}.",
    ),
}


def proclamation(event: Proclamation, telling: Telling[Rulebook]) -> Card:
    text = "\n".join(said(it, telling.names) for it in event.said)
    if event.from_court:
        return Card(event.title, text, tone=Tone.COURT, speaker=_SPEAKER)
    tone = Tone.PLAIN if event.audience == EVERYONE else Tone.SECRET
    return Card(event.title, text, tone=tone, rows=((LEDGER,),))


def investigation(event: Investigation, telling: Telling[Rulebook]) -> Card | tuple[()]:
    if event.after_a_verdict:
        return ()
    case = event.case
    return Card(
        speaker=_SPEAKER,
        title=f"{telling.names.bare(case.suspect)} is accused of knowing too much",
        text=_remark(telling, _ON_A_CASE, case.day + salt(case.suspect)),
        portrait=THE_MAGISTRATE,
        sections=(_summons(case, telling),),
        tone=Tone.COURT,
    )


def _summons(case: Case, telling: Telling[Rulebook], heading: str = "") -> Section:
    text = (
        f"The charge: {charges(case)}.\n"
        f"**{telling.names[case.suspect]}:** confess and pay {case.confession:,}, or risk "
        f"{case.fine:,} on five creatures' votes at dusk. Witnesses on the winning side are paid."
    )
    buttons = (
        Button("Plead", "plead"),
        Button("Testify against", f"testify/{case.suspect}/against", Weight.GRAVE),
        Button("Testify for", f"testify/{case.suspect}/for"),
    )
    return Section(heading, text, buttons=buttons)


def verdict(event: Verdict, telling: Telling[Rulebook]) -> Card:
    crowded = telling.roll and len(telling.roll.seated) > CROWDED
    most = _BESIDE_A_CROWD if crowded else _MOST
    return fullest((told(event, telling, it), most) for it in _ROOMS)


def told(event: Verdict, telling: Telling[Rulebook], room: Room) -> Card:
    title, sentence = _VERDICTS[event.sentence]
    sentence = sentence.format(fine=pebbles(event.fine), days=count(event.days, "day"))
    lines = [f"**{telling.names[event.suspect]}** {'confessed, and ' * event.confessed}{sentence}"]
    if room.remarks > 1:
        lines.append(
            _remark(telling, _ON_A_VERDICT[event.sentence], event.day + salt(event.suspect))
        )
    cut = len(event.statements) > room.talk or not room.named
    guilty = sum(vote.guilty for vote in event.votes)
    sides = sorted((guilty, len(event.votes) - guilty), reverse=True)
    return Card(
        speaker=_SPEAKER,
        title=f"{title}, by {sides[0]} to {sides[1]}" if event.votes else title,
        text="\n".join(lines),
        portrait=THE_MAGISTRATE,
        sections=(
            *section("", _hearing(event, telling, room) if event.votes else ()),
            *section("", _jury(event, room)),
            *([_summons(event.next_case, telling, "Next case")] if event.next_case else ()),
        ),
        tone=Tone.COURT,
        rows=((in_full(event.chapter, event.day),),) if cut else (),
    )


def _hearing(event: Verdict, telling: Telling[Rulebook], room: Room) -> Iterator[str]:
    yield (
        f"The defence: {room.quote(event.defence)}" if event.defence else "No defence was offered."
    )
    sides = ((event.accusers, "against"), (event.friends, "for"))
    yield " ".join(
        f"{telling.names.all(who, room.named) if room.named else len(who)} spoke {side}."
        for who, side in sides
        if who
    )
    for it in event.statements[: room.talk]:
        yield f"> **{telling.names[it.owner]}:** {quoted(it)}"
    if event.bribe:
        yield f"The magistrate showed the jury a bribe of {event.bribe:,}."


def _jury(event: Verdict, room: Room) -> Iterator[str]:
    """Jurors who voted alike for the same reason share a line."""
    alike: dict[tuple[bool, Reason], list[str]] = {}
    for it in sorted(event.votes, key=lambda it: not it.guilty):
        alike.setdefault((it.guilty, it.reason), []).append(it.juror)
    for (guilty, reason), jurors in alike.items():
        who = ", ".join(map(creature_name, jurors))
        yield f"**{'Guilty' if guilty else 'Not guilty'}**, {REASONS[reason]}: {who}"
    if (said := event.remark) and room.remarks:
        yield "> " + speech(said.creature, said.line, said.mind, authored=said.authored)


def _remark(telling: Telling[Rulebook], stock: tuple[str, ...], turn: int) -> str:
    return "> " + (telling.narration() or f"“{in_turn(stock, turn)}”")
