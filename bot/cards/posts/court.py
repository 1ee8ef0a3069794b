"""The magistrate's posts. Figures and verdicts are templates; a narrator adds only a remark."""

from collections.abc import Iterator

from bot.cards.card import Button, Card, Tone, Weight
from bot.cards.posts.layout import section
from bot.cards.posts.phrases import called, in_turn
from bot.cards.posts.telling import Telling
from bot.cards.text import count, good_name, listed, pebbles
from engine.core.cast import MAGISTRATE
from engine.wood.events import Clue, Investigation, Sentence, Verdict
from engine.wood.goods import Good
from engine.wood.pieces import Evidence, Offence

_SPEAKER = f"⚖️ {MAGISTRATE}"
_OFFENCES = {
    Offence.WIN: "a very well-timed bet on {good}",
    Offence.DEAL: "a very well-timed private deal in {good}",
    Offence.WINDFALL: "a cut of a creature's luck in {good}",
    Offence.BEND: "a thumb on the scales of {good}",
    Offence.DENOUNCED: "a denunciation over {good} that proved sound",
    Offence.BRIBE: "a bribe that did not stay quiet",
    Offence.FALSE_WITNESS: "testimony that did not hold",
}
_CLUE_TITLES = ("A note in her little book", "She has noticed", "Enquiries are being made")
_ON_A_CLUE = (
    "I name nobody. I merely own a list.",
    "I do believe in luck. I have fined it often.",
    "Carry on. I find that people do.",
    "How clever somebody has been. How tiring for them.",
    "I am in no hurry. I am paid by the day.",
)
_ON_A_CASE = (
    "Once is fortune. Twice is paperwork.",
    "Do sit. You may be here some time.",
    "I keep an open mind, and a cell to match.",
    "You have a gift for prophecy. Foresee this.",
)
_ON_A_VERDICT = {
    Sentence.ACQUITTED: ("Not proven. Not forgotten.", "You may go. I shall keep the file."),
    Sentence.FINED: ("The wood thanks you for your donation.", "Call it a tax on foresight."),
    Sentence.FROZEN: ("Your purse needs a rest.", "Sit on your paws, where I can see them."),
    Sentence.EXILED: ("I hear the marsh is bracing.", "We have met too often."),
}
_VERDICTS = {
    Sentence.ACQUITTED: ("Not guilty", "walks free."),
    Sentence.FINED: ("Guilty", "is fined **{fine}**."),
    Sentence.FROZEN: ("Guilty, and frozen", "is fined **{fine}**, with assets frozen for {days}."),
    Sentence.EXILED: ("Guilty, and exiled", "is fined **{fine}**, and exiled for {days}."),
}


def clue(event: Clue, telling: Telling) -> Card:
    traces = listed(_offence(*trace) for trace in dict.fromkeys(event.traces))
    found = f"She has found traces of {traces}, and names nobody yet." if traces else ""
    return Card(
        speaker=_SPEAKER,
        title=in_turn(_CLUE_TITLES, event.day),
        text=f"{_remark(telling, _ON_A_CLUE, event.day)}\n{found}".strip(),
        tone=Tone.COURT,
    )


def investigation(event: Investigation, telling: Telling) -> Card:
    case, rules = event.case, telling.rules
    suspect = telling.names[case.suspect]
    talkers = (
        f"{called(*case.witnesses)} will talk." if case.witnesses else "No creature will talk."
    )
    choices = (
        f"**{suspect}:** confess and pay **{case.confession:,}**, or deny it and face "
        f"a **{case.odds}%** chance of a **{case.fine:,}** fine, or worse.",
        f"**Rivals:** testify for {rules.witness_share}% of the fine. "
        "If the suspect walks, her eye turns to you.",
    )
    return Card(
        speaker=_SPEAKER,
        title="An investigation is opened",
        text=f"**{suspect}** is suspected of knowing too much.\n"
        + _remark(telling, _ON_A_CASE, case.day + len(case.evidence)),
        sections=(
            *section("The evidence", [*map(_exhibit, case.evidence), talkers]),
            *section("Before the verdict", choices),
        ),
        tone=Tone.COURT,
        deadline=telling.until("She rules"),
        rows=(
            (
                Button("Confess", "plead/confess"),
                Button("Deny", "plead/deny"),
                Button("Testify", f"testify/{case.suspect}", Weight.GRAVE),
            ),
        ),
    )


def verdict(event: Verdict, telling: Telling) -> Card:
    title, sentence = _VERDICTS[event.sentence]
    sentence = sentence.format(fine=pebbles(event.fine), days=count(event.days, "day"))
    ruling = f"**{telling.names[event.suspect]}** {'confessed, and ' * event.confessed}{sentence}"
    remark = _remark(telling, _ON_A_VERDICT[event.sentence], event.day)
    return Card(
        speaker=_SPEAKER,
        title=title,
        text="\n".join((ruling, *_hearing(event, telling), remark)),
        tone=Tone.COURT,
    )


def _hearing(event: Verdict, telling: Telling) -> Iterator[str]:
    if event.witnesses:
        yield f"{called(*event.witnesses)} talked."
    if event.accusers:
        rue = ", and may come to regret it" if event.sentence is Sentence.ACQUITTED else ""
        yield f"{telling.names.all(event.accusers)} testified{rue}."
    if event.bribe:
        yield f"She was offered {pebbles(event.bribe)}, and added that to the charge."


def _remark(telling: Telling, stock: tuple[str, ...], turn: int) -> str:
    return "> " + (telling.narration() or f"“{in_turn(stock, turn)}”")


def _offence(offence: Offence, good: Good | None) -> str:
    return _OFFENCES[offence].format(good=good_name(good) if good else "the market")


def _exhibit(evidence: Evidence) -> str:
    gain = f", worth **{evidence.gain:,}**" if evidence.gain else ""
    return f"- Day {evidence.day}: {_offence(evidence.offence, evidence.good)}{gain}"
