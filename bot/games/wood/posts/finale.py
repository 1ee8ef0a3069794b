"""The end of a chapter, as its story."""

from collections.abc import Iterator, Sequence

from bot.cards.card import Button, Card, Section, Tone, Weight
from bot.cards.layout import section
from bot.cards.names import Names
from bot.cards.steps import KEEPSAKE, step
from bot.cards.telling import Telling
from bot.cards.text import called, count, fared, listed, pebbles, place, quoted
from bot.games.wood.posts.charts import poster
from bot.games.wood.words import fleecings
from engine.core.words import ERASED, Words
from engine.wood.chapter.messages import Finale, Honour, Reveal
from engine.wood.phrases import Source
from engine.wood.rulebook import Rulebook
from engine.wood.rumours.pieces import Word

_REMATCH = Button("Rematch", "rematch", Weight.MAIN)
_FLOPS_SHOWN = _FLEECINGS_SHOWN = 2
# By where most of the winner's pebbles came from.
_MORALS: dict[str, str] = {
    Source.OMEN: "the early bird had been told",
    Source.BET: "sell at the top, and whistle",
    Source.ANSWERING: "it is not what you know, but whom you doubt",
    Source.TELLING: "tell the truth, as nobody will believe it",
}
_LIARS_MORAL = "a fool and his pebbles were warmly encouraged"
_SCHEMERS_MORAL = "why tell stories, when there is paperwork"

_Told = tuple[Reveal, Word]


def finale(event: Finale, telling: Telling[Rulebook]) -> Card:
    names, chapter = telling.names, event.market.chapter
    seed = f"The seed was {event.seed}."
    if event.cut_short and event.market.day == 1:
        text = "No dusk fell. The creatures put the chairs away."
        return Card("The table is cleared", text, footer=seed, rows=((_REMATCH,),))
    winners = [it for it in event.reveals if Honour.WINNER in it.titles]
    welcome = [it for it in event.everyone if not it.kicked]
    told = [(who, it) for who in welcome for it in who.words if not (it.to_rival or it.withdrawn)]
    standings = (
        f"{place(it.rank)}\N{NO-BREAK SPACE}{names[it.patron]} **{it.worth:,}**"
        for it in event.reveals
    )
    secrets = Button("Every secret", step("secrets", chapter))
    return Card(
        speaker=f"Chapter {chapter} {'is cut short' if event.cut_short else 'is over'}",
        title=_crowning(winners, names),
        text=f"*Moral: {_moral(winners[0])}.*" if winners else "The creatures keep the change.",
        chart=poster(event, names) if event.reveals else None,
        sections=(
            *section("", standings),
            *_stories(told, names),
            *section("Who fleeced whom", _fleecings(event.everyone, names)),
        ),
        tone=Tone.FESTIVE,
        footer=seed,
        rows=((_REMATCH, secrets, Button("Records", "standings"), KEEPSAKE),),
    )


def _crowning(winners: Sequence[Reveal], names: Names) -> str:
    if not winners:
        return "Nobody is crowned"
    worth = pebbles(winners[0].worth)
    if len(winners) > 2:
        return f"👑 {len(winners)} Patrons share the crown, with {worth} each"
    who = listed(names.bare(it.patron) for it in winners)
    return f"👑 {who} share the crown, with {worth} each" if winners[1:] else f"👑 {who} wins"


def _moral(winner: Reveal) -> str:
    if not (gains := {source: it for source, it in winner.earned.items() if it > 0}):
        return "the others lost more"
    source = max(gains, key=gains.__getitem__)
    by_lies = sum(it.made for it in winner.words if it.true is False)
    if source == Source.TELLING and 2 * by_lies > gains[source]:
        return _LIARS_MORAL
    return _MORALS.get(source, _SCHEMERS_MORAL)


def _stories(told: Sequence[_Told], names: Names) -> Iterator[Section]:
    """A Patron's own words are preferred to ready-made ones, and none is told twice."""
    lies = [it for it in told if it[1].spread and it[1].true is False]
    boldest = max(lies, key=lambda it: (it[1].fooled, it[1].made), default=None)
    if boldest:
        who, it = boldest
        yield Section(
            "🎭 The boldest lie",
            f"Day {it.day}: **{names[who.patron]}** told {called(it.hearer)} that {it.good} would "
            f"{it.direction}, fooled {count(it.fooled, 'rival') if it.fooled else 'nobody else'}, "
            f"and **{fared(it.made)}**.\n> {quoted(it.pitch)}",
            it.hearer,
        )
    quotable = [it for it in told if it is not boldest and str(it[1].pitch) not in ("", ERASED)]
    if believed := [it for it in quotable if it[1].believed]:
        who, it = max(believed, key=lambda it: (_is_own(it[1]), it[1].points, it[1].made))
        text = f"**{names[who.patron]}**, to {called(it.hearer)}:\n> {quoted(it.pitch)}"
        yield Section("💬 The best pitch", text, it.hearer)
    flops = [it for it in quotable if not (it[1].believed or it[1].spread)]
    if flops := sorted(flops, key=lambda it: (not _is_own(it[1]), not it[1].true, it[1].points)):
        lines = (
            f"**{names[who.patron]}**, to {called(it.hearer)}"
            f"{', and it was true' * bool(it.true)}:\n> {quoted(it.pitch)}"
            for who, it in flops[: _FLOPS_SHOWN if _is_own(flops[:2][-1][1]) else 1]
        )
        yield Section("🦗 Nobody believed", "\n".join(lines), flops[0][1].hearer)


def _is_own(word: Word) -> bool:
    return isinstance(word.pitch, Words)


def _fleecings(reveals: Sequence[Reveal], names: Names) -> Iterator[str]:
    taken = {(it.patron, who): much for it in reveals for who, much in it.takings.items()}
    for much, taker, loser in fleecings(taken)[:_FLEECINGS_SHOWN]:
        yield f"{names[taker]} took **{much:,}** from {names[loser]}."
