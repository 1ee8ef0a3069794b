"""The letters that come unasked: each dawn's, a rival's tip, and the last word."""

from bot.cards.card import Button, Card, Deadline, Section, Tone, Weight
from bot.cards.private import moves
from bot.cards.private.ledger import plight
from bot.cards.private.notices import gossip, news
from bot.cards.private.paging import section
from bot.cards.private.schemes import SCHEMES
from bot.cards.private.steps import LEDGER, step
from bot.cards.private.words import forecast, foretold, means, side, warmth
from bot.cards.text import Names, count, good_name, ordinal, pebbles, signed
from engine.wood.events import Dawn, LastWord, TipReceived
from engine.wood.pieces import Omen, Phase, Position, Renown
from engine.wood.rulebook import Rulebook, charge
from engine.wood.views import Ledger


def dusk_falls(deadline: float | None) -> Deadline | None:
    return None if deadline is None else Deadline("Dusk falls", deadline)


def dawn(letter: Dawn, names: Names, rules: Rulebook, deadline: float | None) -> Card:
    omen, ledger = letter.omen, letter.ledger
    fulfilled = [
        f"Your omen on {good_name(it.good)} came true: *{it.title}*." for it in letter.fulfilled
    ]
    focus = omen or next(iter(moves.unfollowed(ledger)), None)
    lesson = _lesson(ledger)
    sections = [
        *section("Last night", [*fulfilled, *news(ledger.notices, names)]),
        *section("Before the magistrate", plight(ledger)),
        *([_omen(omen, ledger, rules)] if omen else []),
        *section("Still to come", [foretold(it, ledger.day) for it in ledger.omens if it != omen]),
        *section("Nothing more is foretold", [_idle(it, rules) for it in moves.spent(ledger)]),
        *section("Gossip, for you alone", gossip(ledger.notices, names)),
    ]
    onward = [moves.READY, LEDGER]
    if lesson:
        card = SCHEMES[lesson]
        text = f"{card.gist}.\n{card.pitch(rules)}"
        sections.append(Section(f"{card.emoji} A scheme to try: {lesson}", text))
        onward.insert(0, Button(f"Try it: {lesson}", lesson))
    rows = (
        moves.court(ledger),
        moves.omen_moves(focus, ledger) if focus else (),
        tuple(Button(f"Close {it.good}", step("close", it.good)) for it in moves.spent(ledger)),
        tuple(onward),
    )
    return Card(
        _title(ledger),
        _standing(ledger, rules),
        tuple(sections),
        Tone.SECRET,
        deadline=dusk_falls(deadline),
        footer=means(ledger.free, ledger.schemes_left) if ledger.phase is Phase.TRADING else "",
        rows=tuple(row for row in rows if row),
    )


def _title(ledger: Ledger) -> str:
    if ledger.days_seated == 1:
        return "Welcome to the wood, Patron"
    day = "Court day" if ledger.phase is Phase.COURT else f"Day {ledger.day} of {ledger.days}"
    change = sum(notice.pebbles for notice in ledger.notices)
    if not change:
        return f"{day}: no richer, no poorer"
    return f"{day}: you {'made' if change > 0 else 'lost'} {pebbles(abs(change))}"


def _standing(ledger: Ledger, rules: Rulebook) -> str:
    if ledger.days_seated == 1:
        return (
            f"You have **{pebbles(ledger.worth)}**. Whoever is richest after day {ledger.days} "
            "wins, and you know something that the others may not."
        )
    worth = f"You are worth **{ledger.worth:,}**."
    if ledger.phase is Phase.COURT:
        return f"{worth} The market has shut, and only the magistrate's business is left."
    last = " Everything closes tonight." if ledger.day == ledger.days else ""
    return f"{worth}{last}\n{warmth(ledger.heat, rules)}"


def _omen(omen: Omen, ledger: Ledger, rules: Rulebook) -> Section:
    lines = [f"**{foretold(omen, ledger.day)}.** Its price is {ledger.prices[omen.good]:,} now."]
    if ledger.days_seated == 1:
        lines += [
            "Omens are always true.",
            f"- **Follow it:** bet on the {omen.direction}. Start here.",
            f"- **Whisper it:** tell a creature, for {rules.whisper_share}% of its gain.",
            "- **Bait with it:** tell a creature the opposite. It makes mischief, and an enemy.",
        ]
    return Section("🔮 Your omen", "\n".join(lines))


def _idle(it: Position, rules: Rulebook) -> str:
    freed = charge(it.stake, rules.margin)
    return f"Closing your {side(it.direction)} on {good_name(it.good)} frees {freed:,}, at no fee."


def _lesson(ledger: Ledger) -> str | None:
    """The first day's omen teaches the first scheme, and each later dawn one more."""
    if ledger.days_seated == 1 or not moves.may_trade(ledger):
        return None
    return dict(enumerate(SCHEMES, 1)).get(ledger.days_seated)


def record(renown: Renown) -> str:
    if not renown.tips:
        return "no tip of theirs has come due yet"
    return f"{renown.true_tips} of their {count(renown.tips, 'tip')} came true"


def tip_received(event: TipReceived, names: Names, rules: Rulebook) -> Card:
    tip = event.tip
    verb = side(tip.direction)
    follow = Button(f"Follow it: {verb} {tip.good}", step(verb, tip.good), Weight.MAIN)
    return Card(
        f"A tip from {names.bare(tip.tipster)}",
        f"**{forecast(tip.good, tip.direction)}** within {count(rules.horizon, 'dusk')}, they say."
        f"\nIt is no omen, and may be a lure: {record(event.renown)}."
        f"\nIf you follow it and gain, they may take {rules.tip_share}%, and the heat is yours.",
        tone=Tone.SECRET,
        rows=((follow, LEDGER),),
    )


def last_word(event: LastWord, names: Names) -> Card:
    change = sum(notice.pebbles for notice in event.notices)
    return Card(
        f"You finish {ordinal(event.rank)}, with {pebbles(event.worth)}",
        "The wood is yours, until the next chapter." if event.rank == 1 else "The books are shut.",
        section(f"The last night: {signed(change)}", news(event.notices, names)),
        Tone.SECRET,
        rows=((Button("Standings", "standings"),),),
    )
