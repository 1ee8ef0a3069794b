"""The answer to each move. It compares a move with the Patron's own omens, and says no more."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.card import Button, Card, Tone, Weight
from bot.cards.common import ready
from bot.cards.names import Names
from bot.cards.steps import LEDGER, OWN_WORDS, READY, TODAY, panel, step
from bot.cards.telling import Telling
from bot.cards.text import called, creature_name, credit, listed, pebbles, plain, quoted, speech
from bot.games.wood.letters import moves
from bot.games.wood.schemes import SCHEMES
from bot.games.wood.words import forecast, means, ordered, said, side
from engine.core.question import INSTINCT
from engine.core.words import Line, Words
from engine.wood.chapter.messages import Readied
from engine.wood.court.messages import Pleaded, Testified
from engine.wood.rulebook import Rulebook
from engine.wood.rumours.judging import payoffs
from engine.wood.rumours.messages import Staked, WhisperChanged, WhisperHeard
from engine.wood.rumours.pieces import Appeal, Belief
from engine.wood.schemes.messages import OfferAnswered, Response, Schemed
from engine.wood.schemes.scheme import Plan, Stage
from engine.wood.schemes.tip import Tip
from engine.wood.trade.messages import OrderSealed, OrderWithdrawn

_FORETOLD = {
    True: "Your omen says that it is so.",
    False: "Your omen says that it is **not** so.",
    None: "Your omen does not say.",
}
_APPEALS = {appeal: appeal.value for appeal in Appeal} | {
    Appeal.CROWD: "the crowd",
    Appeal.FLATTERY: "vanity",
}


def _receipt(title: str, *lines: str, footer: str = "", also: Sequence[Button] = ()) -> Card:
    text = "\n".join(line for line in lines if line)
    rows = (tuple(also), (READY, TODAY))
    return panel(Card(title, text, tone=Tone.SECRET, footer=footer, rows=tuple(filter(None, rows))))


def _withdraw(what: object, label: str = "Withdraw it") -> Button:
    return Button(label, step("withdraw", what))


def order_sealed(event: OrderSealed, _: Telling[Rulebook]) -> Card:
    order, night = event.order, "tonight" if event.running else "tomorrow night"
    if order.cash_out:
        fate = f"It takes what any craze has added, just before the legends land {night}."
        # Holding would find tonight's bet on the same good first, so today's is placed again.
        again = step(side(order.direction), order.good, order.amount, "no")
        also = [Button("Wait for the legend", step("hold", order.good) if event.running else again)]
    else:
        fate, also = f"It closes by itself when the legends land {night}.", []
    if event.may_whisper:
        say = step("whisper", "", order.good, order.direction)
        also += (
            moves.tellings(order.good, order.direction)
            if event.foretold
            else [Button("Bluff it", say)]
        )
    also += [] if event.running else [_withdraw(order.good)]
    footer = f"{pebbles(max(0, event.free))} free"
    return _receipt(
        f"Sealed: {ordered(order)}", _FORETOLD[event.foretold], fate, footer=footer, also=also
    )


def order_withdrawn(event: OrderWithdrawn, _: Telling[Rulebook]) -> Card:
    return _receipt("Bet withdrawn", f"You will not put {ordered(event.order)} after all.")


def whisper_heard(event: WhisperHeard, telling: Telling[Rulebook]) -> Card:
    it, remark = event.whisper, event.remark
    who = called(it.creature)
    heard = (
        "nothing in it" if it.appeal is Appeal.NONE else f"an appeal to **{_APPEALS[it.appeal]}**"
    )
    by_lot = remark.mind == INSTINCT and isinstance(it.pitch, Words)
    took = "By lot, it counts as" if by_lot else "It heard"
    short = telling.rules.degrees[Belief.BELIEVES - 1] - it.points
    bought = it.belief is Belief.LISTENS and event.bought >= short
    also = []
    if it.belief >= Belief.BELIEVES or bought:
        fate = "Your bribe tips it. " * bought
        fate += "It runs from dusk under your name, unless a rival is believed more."
        also += [Button("Swear to it", "swear", Weight.GRAVE)] if event.may_swear else []
        if event.may_bet:
            also.append(moves.bet(it.good, it.direction, cash_out=not event.foretold))
        also.append(_withdraw("whisper"))
    else:
        fate = "It will not be spread, and there is no second hearing today."
        if it.belief is Belief.LISTENS and event.may_scheme:
            bribe = max(short, telling.rules.least_bribe)
            fate = f"It will not be spread as it stands. A bribe of {bribe} would make it believe."
            also.append(Button(f"Bribe with {bribe}", step("bribe", it.creature, "favour", bribe)))
    spoken = speech(remark.creature, remark.line, remark.mind, authored=remark.authored)
    if event.grudge:
        line = event.grudge.text.format(telling.names.spoken(event.audience))
        spoken = (
            f"**{creature_name(it.creature)}:** “{line}” *({credit(remark.mind, authored=True)})*"
        )
    card = _receipt(
        f"{who} {it.belief!s}",
        f"You say that {forecast(it.good, it.direction)}. {_FORETOLD[event.foretold]}",
        f"> {quoted(it.pitch)}",
        spoken,
        f"{took} {heard}{'; ' * bool(event.reasons)}{listed(event.reasons)}.",
        fate,
        f"**Your bet:** {ordered(event.bet)}." if event.bet else "",
        "With no craze to come, your bet was not placed." * event.bet_dropped,
        footer=_on_instinct(it.pitch) * (remark.mind == INSTINCT),
        also=also,
    )
    return _hurrying(replace(card, portrait=it.creature), event.audience, telling)


def _hurrying(card: Card, patron: str, telling: Telling[Rulebook]) -> Card:
    """A Patron who has finished is told so, since dusk may now come soon."""
    done = telling.roll and patron not in telling.roll.awaited
    return replace(card, deadline=telling.until("You are done. Dusk falls")) if done else card


def _on_instinct(line: Line) -> str:
    if isinstance(line, Words):
        return "Instinct cannot read: your words count as an average ready-made line, drawn by lot."
    return "On instinct, a pitch counts by its label."


def whisper_changed(event: WhisperChanged, _: Telling[Rulebook]) -> Card:
    it = event.whisper
    if it.withdrawn:
        return _receipt("Whisper withdrawn", f"{called(it.creature)} will not spread it.")
    if not it.sworn:
        return _receipt("No oath, then", f"Its stake is {event.stake:,} again.")
    return _receipt(
        "You swear to it",
        f"If it is spread, everyone sees the oath, and its stake is **{2 * event.stake:,}**, "
        "both ways. You can swear once in each third of the chapter.",
        also=[Button("Take the oath back", "unswear")],
    )


def staked(event: Staked, telling: Telling[Rulebook]) -> Card:
    it, teller = event.rumour, telling.names.bare(event.rumour.teller)
    if event.backs is None:
        card = _receipt(f"You leave {it.good} alone", "You neither back it nor call it.")
    else:
        win, _ = payoffs(telling.rules, it.stake, backs=event.backs, true=event.backs)
        does = f"the price of {it.good} {it.direction}s on tonight's legend"
        right, wrong = (f"If {does}", "If not") if event.backs else (f"Unless {does}", "If it does")
        card = _receipt(
            f"You {'back' if event.backs else 'call'} {teller} on {it.good}",
            f"{right}, you make **{win:,}**. {wrong}, you pay {plain(teller)} **{it.stake:,}**.",
            _FORETOLD[event.foretold] if event.foretold is not None else "",
            footer="Nobody sees it until dusk.",
            also=[_withdraw(f"answer {it.good}", "Take it back")],
        )
    waiting = panel(Card("", rows=tuple(moves.answers(event.unanswered)))).rows
    return _hurrying(replace(card, rows=(*waiting, *card.rows)), event.audience, telling)


def schemed(event: Schemed, telling: Telling[Rulebook]) -> Card:
    plan = event.plan
    words = plan.scheme.words if isinstance(plan.scheme, Tip) else None
    title = {Stage.SEALED: "Sealed for dusk", Stage.SENT: "Sent"}.get(plan.stage, "Called off")
    return _receipt(
        f"{SCHEMES[plan.scheme.kind].emoji} {title}",
        f"{said(plan.scheme.told(), telling.names)}.",
        f"> {quoted(words)}" if words else "",
        footer=means(event.free, event.schemes_left),
        also=[_withdraw("scheme")] if plan.stage is Stage.SEALED else [],
    )


def offer_answered(event: OfferAnswered, telling: Telling[Rulebook]) -> Card:
    remark, who = event.remark, called(event.remark.creature)
    spoken = speech(remark.creature, remark.line, remark.mind, authored=remark.authored)
    footer = means(event.free, event.schemes_left)
    offer = f"{spoken}\n\n**Your offer:** {said(event.offered.told(), telling.names)}."
    if event.response is Response.COUNTER:
        return counter(event.plan, telling.names, offer, footer)
    if event.response is Response.REFUSE:
        why = f"{who} is hostile to you, and will hear no offer." if event.hostile else ""
        return _receipt(
            f"{who} refuses", offer, why, "You keep the scheme, for another day.", footer=footer
        )
    struck = "It is struck at dusk, unless a rival outbids you."
    return _receipt(f"{who} accepts", offer, struck, footer=footer, also=[_withdraw("scheme")])


def counter(plan: Plan, names: Names, lead: str = "", footer: str = "") -> Card:
    text = f"{lead}\n**The counter:** {said(plan.scheme.told(), names)}.\nIt lapses at dusk."
    rows = ((Button("Take it", "take", Weight.MAIN), _withdraw("scheme", "Decline"), LEDGER),)
    return panel(Card("A counter-offer", text.lstrip(), tone=Tone.SECRET, footer=footer, rows=rows))


def readied(event: Readied, telling: Telling[Rulebook]) -> Card:
    return ready(event.waiting_for, telling, "Dusk falls")


def pleaded(event: Pleaded, _: Telling[Rulebook]) -> Card:
    case, change = event.case, [Button("Change your plea", "plead")]
    if event.plea.confess:
        text = f"At dusk you will pay {pebbles(case.confession)}, and it counts as a conviction."
        return _receipt("You confess", text, also=change)
    text = f"The jury will hear it at dusk. If most say guilty, you pay {case.fine:,}."
    defence = event.plea.defence
    footer = f"A juror with no model goes by instinct. {_on_instinct(defence)}"
    return _receipt(
        "You deny everything",
        f"> {quoted(defence)}",
        text,
        footer=footer * isinstance(defence, Words),
        also=change,
    )


def testified(event: Testified, telling: Telling[Rulebook]) -> Card:
    suspect = telling.names.bare(event.case.suspect)
    way = "against" if event.against else "for"
    write = step("testify", event.case.suspect, way, OWN_WORDS)
    return _receipt(
        f"You will testify {way} {suspect}",
        f"> {quoted(event.words)}" if event.words else "",
        f"If the jury agrees, the court pays you {event.fee:,}. If not, you gain "
        f"{telling.rules.petty_heat} heat. After a confession, there is no jury.",
        also=[Button("Other words…" if event.words else "Add your own words…", write)],
    )


def left(*_: object) -> Card:
    return Card(
        "You have left the table",
        "Join again in this chapter, and your purse will be waiting. You can return once a day.",
        tone=Tone.SECRET,
    )
