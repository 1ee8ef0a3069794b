"""A creature's decisions, in plain words.

The figures are the engine's and the quotation is the model's, and the two never share a section.
A model's reasons are unknown, so none is offered.
"""

from collections.abc import Iterator, Sequence

from bot.cards.card import Card, Section
from bot.cards.layout import section
from bot.cards.text import bare, called, capital, creature_name, listed, plain
from engine.core.question import INSTINCT, Option
from engine.core.record import Outcome, Step, Why

_LONGEST = 300  # of any one fact, option or result
FALLBACKS = {
    Outcome.TIMEOUT: "did not answer in time",
    Outcome.ERROR: "could not be reached",
    Outcome.DROPPED: "gave no usable answer",
}


def why_cards(creature: str, whys: Sequence[Why], when: str) -> tuple[Card, ...]:
    """A card for each of one creature's decisions, all made `when`."""
    if not whys:
        text = (
            f"{called(creature)} has decided nothing that you may read. A day's decisions open "
            "at its dusk; the most secret open when the game is over."
        )
        return (Card("Nothing to tell yet", text, speaker=creature_name(creature)),)
    return tuple(_card(why, when) for why in whys)


def _card(why: Why, when: str) -> Card:
    facts = (f"**{capital(plain(name))}:** {plain(fact, _LONGEST)}" for name, fact in why.facts)
    return Card(
        speaker=f"{creature_name(why.creature)} · {when}",
        title=f"Why {called(why.creature)} did it",
        portrait=why.creature,
        text="\n".join((*facts, _chooser(why))),
        sections=(
            *(part for step in why.steps for part in _step(step, why)),
            *section("Still sealed", _sealed(why)),
            *_own_words(why),
        ),
        footer="The figures are the engine's arithmetic, and not any model's reasoning.",
    )


def _sealed(why: Why) -> Iterator[str]:
    for day in dict.fromkeys(day for _, day in why.sealed):
        menus = listed(plain(name) for name, opens in why.sealed if opens == day)
        yield f"🔒 {capital(menus)}: until dusk on day {day}, or the finale if that is sooner."


def _chooser(why: Why) -> str:
    if why.mind != INSTINCT:
        return f"**Mind:** {plain(why.mind, 32)}, a model"
    failure = FALLBACKS.get(why.outcome)
    because = f", as {plain(why.asked, 32)} {failure}" if failure else ""
    return f"**Mind:** instinct, a rule{because}"


def _step(step: Step, why: Why) -> tuple[Section, ...]:
    if len(step.menu.options) == 1 and not step.result:
        return ()
    options = (_option(option, step, why) for option in step.menu.options)
    outcome = f"**Outcome:** {plain(step.result, _LONGEST)}" if step.result else ""
    return section(capital(bare(step.menu.name)), [*options, _therefore(step, why), outcome])


def _option(option: Option, step: Step, why: Why) -> str:
    key = plain(option.key, 60)
    name = f"**{key}**" if option.key == step.chosen else key
    detail = f": {plain(option.detail, _LONGEST)}" if option.detail else ""
    figures = ", ".join(_figures(option))
    return f"- {name}{detail}" + (f" *({figures})*" if figures else "")


def _figures(option: Option) -> Iterator[str]:
    if option.odds is not None and f"{option.odds}%" not in option.detail:
        yield f"works {option.odds}% of the time"
    if option.reward:
        yield f"{'makes' if option.reward > 0 else 'loses'} {abs(option.reward):,} on average"
    if option.risk:
        yield f"could go {option.risk:,} either way"


def _therefore(step: Step, why: Why) -> str:
    chosen, options = plain(step.chosen, 60), step.menu.options
    if len(options) == 1:
        return f"**Therefore:** {chosen}, the only choice."
    if why.mind == INSTINCT:
        weighed = any(it.reward or it.risk for it in options)
        reason = "the best for its goal and its nerve" if weighed else "by instinct"
        return f"**Therefore:** {chosen}, {reason}."
    best = max(options, key=lambda option: option.utility).key
    instinct = "agrees" if best == step.chosen else f"would have taken {plain(best, 60)}"
    return f"**Therefore:** {plain(why.mind, 32)} chose {chosen}. Instinct {instinct}."


def _own_words(why: Why) -> tuple[Section, ...]:
    said = [f"> “{plain(why.line, _LONGEST)}”"] if why.line else []
    return section("The model's own words", said)
