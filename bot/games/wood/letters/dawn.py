"""The letters that come unasked: each dawn's, a rival's tip, and the last word."""

from collections.abc import Iterator

from bot.cards.card import Button, Card, Section, Tone
from bot.cards.layout import fullest, section
from bot.cards.names import Names
from bot.cards.steps import LEDGER, READY
from bot.cards.telling import Telling
from bot.cards.text import ordinal, pebbles, quoted, signed
from bot.games.wood.letters import lines, moves
from bot.games.wood.posts.rumours import buttons
from bot.games.wood.schemes import SCHEMES
from bot.games.wood.words import forecast, foretold, warmth
from engine.wood.chapter.messages import Dawn, LastWord
from engine.wood.chapter.pieces import Renown
from engine.wood.phrases import Notice, Source
from engine.wood.rulebook import Rulebook
from engine.wood.schemes.tip import TipReceived
from engine.wood.trade.pieces import Omen
from engine.wood.views import Ledger

_NEW_FOR = 2  # days, in a first chapter
_MOST_WORDS = 88


def dawn(letter: Dawn, telling: Telling[Rulebook]) -> Card:
    return today(letter.ledger, telling)


def today(ledger: Ledger, telling: Telling[Rulebook]) -> Card:
    """The ledger has whatever a busy day leaves no room for."""
    return fullest((_today(ledger, telling, room), _MOST_WORDS) for room in (2, 1, 0))


def _today(ledger: Ledger, telling: Telling[Rulebook], room: int) -> Card:
    names, rules = telling.names, telling.rules
    news = sorted(ledger.notices, key=_is_in_the_channel)
    shown = lines.news(news[:room], names)
    plight = lines.plight(ledger) if room else ["You are on trial."] * bool(ledger.case)
    tonight = [f"**Tonight:** {foretold(ledger.tonight)}."] if ledger.tonight else []
    tomorrow = [f"🔮 **Tomorrow night**\n{foretold(ledger.tomorrow)}."] if ledger.tomorrow else []
    tomorrow += [*lines.tips(ledger, names, ledger.day), _lesson(ledger)] * bool(room)
    if rest := news[room:]:
        besides = sum(it.pebbles for it in rest)
        shown.append(
            f"**{signed(besides)}** Other news, in Ledger." if besides else "More in Ledger."
        )
    onward = (*[READY] * (not ledger.ready), LEDGER)
    return Card(
        _title(ledger),
        "\n".join(filter(None, (*shown, warmth(ledger, rules) * bool(room)))),
        (
            *_with([*plight, *lines.crazes(ledger, rules) * bool(room)], moves.pressing(ledger)),
            *section("", [*tonight, *lines.tips(ledger, names, ledger.day - 1) * bool(room)]),
            *_rumours(ledger, names),
            *_with(tomorrow, moves.tomorrow(ledger)),
            *(_scheme(ledger, rules) if room > 1 else ()),
        ),
        Tone.SECRET,
        deadline=telling.until("Dusk falls"),
        rows=(onward,),
    )


def _with(text: list[str], moves: tuple[Button, ...]) -> tuple[Section, ...]:
    said = "\n".join(filter(None, text))
    return (Section("", said, buttons=moves),) if said or moves else ()


def _is_in_the_channel(notice: Notice) -> bool:
    return bool(notice.pebbles) and notice.source in (Source.ANSWERING, Source.TELLING, Source.FINE)


def _title(ledger: Ledger) -> str:
    if ledger.days_seated == 1:
        return f"Welcome, Patron. You have {pebbles(ledger.worth)}"
    change = sum(it.pebbles for it in ledger.notices)
    day = "The last day" if ledger.day == ledger.days else f"Day {ledger.day}"
    return f"{day}: {pebbles(ledger.worth)}" + f" ({signed(change)})" * bool(change)


def _rumours(ledger: Ledger, names: Names) -> Iterator[Section]:
    for it in ledger.rumours:
        if it.teller != ledger.patron:
            yield Section("", lines.rumour(it, ledger, names), buttons=buttons(it))


def _lesson(ledger: Ledger) -> str:
    """Each kind of omen is explained to a newcomer."""
    omen = ledger.tomorrow
    if ledger.chapters_played or ledger.days_seated > _NEW_FOR or not omen:
        return ""
    if type(omen) is type(ledger.tonight):
        return ""
    if isinstance(omen, Omen):
        return "Your omens are always true. Tell a creature, or lie to it."
    return "Your omens are always true. A bluff on any other good is right one time in three."


def _scheme(ledger: Ledger, rules: Rulebook) -> Iterator[Section]:
    """At most one, and none for a Patron who is still finding their feet."""
    if not ledger.may_scheme or (not ledger.chapters_played and ledger.days_seated <= _NEW_FOR):
        return
    ideas = ((card, card.idea(ledger, rules)) for card in SCHEMES.values())
    if fitting := [(card, idea) for card, idea in ideas if idea]:
        card, idea = max(fitting, key=lambda it: it[1].urgency)
        yield Section("", f"{card.emoji} {idea.why}", buttons=(idea.button,))


def _record(renown: Renown) -> str:
    if not renown.tips:
        return "Their word is untested."
    return f"Their tips so far: {renown.true_tips} true, {renown.tips - renown.true_tips} false."


def tip_received(event: TipReceived, telling: Telling[Rulebook]) -> Card:
    tip = event.tip
    return Card(
        f"A tip from {telling.names.bare(tip.tipster)}",
        (f"> {quoted(tip.words)}\n" if tip.words else "")
        + f"They say that **{forecast(tip.good, tip.direction)}** tomorrow night. "
        f"It may be a lure. {_record(event.renown)}\nIf you bet on it, they take "
        f"{telling.rules.tip_share}% of what you win, or earn double what you lose. "
        "They get nothing if your own omen says the same.",
        tone=Tone.SECRET,
        rows=((moves.bet(tip.good, tip.direction), LEDGER),),
    )


def last_word(event: LastWord, telling: Telling[Rulebook]) -> Card:
    change = sum(notice.pebbles for notice in event.notices)
    return Card(
        f"You finish {ordinal(event.rank)}, with {pebbles(event.worth)}",
        "The wood is yours, until the next chapter." if event.rank == 1 else "The books are shut.",
        section(f"The last night: {signed(change)}", lines.news(event.notices, telling.names)),
        Tone.SECRET,
        rows=((Button("Standings", "standings"),),),
    )
