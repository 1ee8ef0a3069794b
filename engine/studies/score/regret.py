"""What each option of a creature's day is worth, found by playing it out under the rules.

Nothing here reads an option's reward or utility, so a pupil is not marked by its teacher.

An option is played beside foraging and doing nothing: tonight's work, auction and wager, and then
some nights' harvests, meals and spoilage. Legends, Patrons and rivals for a job are left out, as
the creature cannot know them. So are risk, mood and goals: a timid creature is charged for it.
`_MEAL` and `_TRUE` are assumptions.
"""

import pickle
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean

from engine.core.crafts import attempt
from engine.core.question import Answer
from engine.studies.score.situations import Situation
from engine.wood.creatures import larder, menus, work
from engine.wood.creatures.outlook import outlooks
from engine.wood.creatures.pieces import Trust
from engine.wood.night import Night
from engine.wood.state import Forest
from engine.wood.trade import auction, purses
from engine.wood.trade.goods import FOODS, Good

Worths = dict[str, dict[str, float]]  # pebbles, by menu and then by option

_RUNS = 40  # luck is spread evenly over these, and is the same for every option
_MEAL = 1.3  # what a unit eaten or burnt is worth, as a share of its price
_NIGHTS = 3
# How often a rumour is played out as true.
_TRUE = {Trust.WARY: 0.25, Trust.NEUTRAL: 0.55, Trust.TRUSTING: 0.8}


def play_out(situation: Situation) -> Worths:
    """Each option in turn, with the other menus left at foraging and doing nothing."""
    forest, question = situation.forest(), situation.question
    outlook = next(it for it in outlooks(forest) if it.character.id == question.creature)
    alone = pickle.dumps(_alone(forest, question.creature))
    idle = menus.Intent(outlook, None, None, None, None)

    def worth(menu: str, key: str) -> float:
        chosen = menus.decide(outlook, {question.creature: Answer({menu: key})})
        part = "job" if menu == "work" else menu
        intent = replace(idle, **{part: getattr(chosen, part)})
        return fmean(_run(pickle.loads(alone), intent, run) for run in range(_RUNS))

    return {
        menu.name: {option.key: worth(menu.name, option.key) for option in menu.options}
        for menu in question.open_menus
    }


def regret(worths: Worths, choice: Mapping[str, str] | None) -> dict[str, float]:
    """By menu. With no legal choice, it is that of picking blindly."""
    return {
        menu: max(options.values()) - (options[choice[menu]] if choice else fmean(options.values()))
        for menu, options in worths.items()
    }


def _alone(forest: Forest, who: str) -> Forest:
    """Without what the creature cannot know: the deck, the Patrons and its neighbours' plans."""
    creature = replace(forest.creatures[who], notes={})
    return replace(forest, creatures={who: creature}, patrons={}, deck=[], rumours=[], pacts=[])


def _run(forest: Forest, intent: menus.Intent, run: int) -> float:
    who, luck = intent.outlook.character.id, (run + 0.5) / _RUNS
    forest.seed = run
    night, reports = Night(forest), {}
    if intent.job:
        errand = work.errand(forest, who, intent.job)
        reports[who] = attempt(errand.level, errand.difficulty, int(100 * luck))
    work.labour(night, {who: intent.job}, reports)
    larder.harvest(night)
    auction.clear(night, [lot for lot in (intent.buy, intent.sell) if lot])
    used = 0
    for _ in range(_NIGHTS):
        used += _sup(night, who)
        forest.day += 1
        night = Night(forest)
        larder.harvest(night)
    return purses.wealths(forest)[who] + _MEAL * used + _winnings(intent, luck)


def _winnings(intent: menus.Intent, luck: float) -> int:
    if not (intent.bet and (heard := intent.outlook.hearsay)):
        return 0
    return intent.bet.stake if luck < _TRUE[heard.trust] else -intent.bet.stake


def _sup(night: Night, who: str) -> int:
    """The price of what it eats and burns tonight."""
    forest, has = night.forest, night.forest.books.has
    meal, logs = sum(forest.price(it) for it in FOODS if has(who, it)), has(who, Good.FIREWOOD)
    larder.sup(night)
    return meal + (logs - has(who, Good.FIREWOOD)) * forest.price(Good.FIREWOOD)
