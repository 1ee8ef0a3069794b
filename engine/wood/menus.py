"""A creature's menus: every option is legal and concrete, with its arithmetic done."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil, sqrt
from typing import Generic, TypeVar

from engine.core.crafts import TOOLS, odds
from engine.core.question import Answer, Menu, Option
from engine.wood import work
from engine.wood.auction import Lot
from engine.wood.events import Bet
from engine.wood.goods import GOODS, Direction, Good
from engine.wood.hearsay import Hearsay
from engine.wood.instinct import weigh
from engine.wood.outlook import Outlook
from engine.wood.pieces import Job, Trust
from engine.wood.rulebook import charge, part

NOTHING = "nothing"

_SHOWN = 3  # options on a menu besides doing nothing, which keeps the prompt short
_LEEWAY = 12  # per cent past today's price that a creature will still trade at
_SWING = 0.2  # about what a legend does to a price
_BELIEF = {Trust.WARY: 0.25, Trust.NEUTRAL: 0.55, Trust.TRUSTING: 0.8}

Act = TypeVar("Act")


@dataclass(frozen=True, slots=True)
class Choices(Generic[Act]):
    """A menu, and what each of its options means to the rules."""

    name: str
    acts: list[tuple[Option, Act | None]]

    def menu(self, sealed_days: int = 0) -> Menu:
        return Menu(self.name, tuple(option for option, _ in self.acts), sealed_days)

    def pick(self, answer: Answer | None) -> Act | None:
        """What the answer chose. Whatever is not on the menu is left to instinct."""
        key = answer.choice.get(self.name) if answer else None
        chosen = [pair for pair in self.acts if pair[0].key == key]
        return max(chosen or self.acts, key=lambda pair: pair[0].utility)[1]


def jobs(it: Outlook) -> Choices[Job]:
    acts: list[tuple[Option, Job | None]] = []
    for job in it.jobs:
        chance = odds(it.levels[TOOLS[job.tool].skill], job.difficulty)
        win, loss = chance / 100, work.breakage(it.rules, job)
        reward = win * job.pay - (1 - win) * loss
        option = weigh(
            it,
            job.title,
            f"pays {job.pay}, {chance}% odds",
            reward=reward,
            risk=(job.pay + loss) * sqrt(win * (1 - win)),
            cash=reward,
            learning=win * work.lesson(job),
            odds=chance,
        )
        acts.append((option, job))
    sure = it.rules.forage
    forage = weigh(it, "forage", f"a sure {sure}", reward=sure, cash=sure)
    return Choices("work", [*_best(acts), (forage, None)])


def _best(acts: list[tuple[Option, Act | None]]) -> list[tuple[Option, Act | None]]:
    """The most rewarding few, in their own order: a model must not learn to pick the first."""
    if len(acts) <= _SHOWN:
        return acts
    kept = sorted(range(len(acts)), key=lambda index: -acts[index][0].reward)[:_SHOWN]
    return [acts[index] for index in sorted(kept)]


def _relish(it: Outlook, good: Good, held: int) -> float:
    """What one more unit is worth to a creature that holds `held`, as a share of the price."""
    if good is it.makes:
        return 0.7  # there will be more tomorrow
    nights = held / it.logs if good is Good.FIREWOOD else held
    needed = it.makes is not None or good is Good.FIREWOOD
    return (1.3 if needed else 0.9) + (60 - it.mood) / 200 - 0.12 * nights


def buying(it: Outlook) -> Choices[Lot]:
    acts: list[tuple[Option, Lot | None]] = []
    for good in GOODS:
        price = it.prices[good]
        limit = price + charge(price, _LEEWAY)
        wanted = ceil(3 * it.logs) if good is Good.FIREWOOD else 3 if it.makes else 1
        units = min(wanted, it.spare // limit)
        if units and good is not it.makes:
            use = sum(_relish(it, good, it.stock[good] + nth) for nth in range(units))
            key, reward = f"{units} {good}", price * (use - units)
            option = weigh(it, key, f"up to {limit}", reward=reward, cash=-units * price)
            acts.append((option, Lot(it.character.id, good, units, limit)))
    return Choices("buy", [*_best(acts), (weigh(it, NOTHING), None)])


def surplus(it: Outlook) -> int:
    """How much of its own good a maker could sell tonight."""
    if it.makes is None:
        return 0
    kept = ceil(it.logs) if it.makes is Good.FIREWOOD else 1
    return max(0, it.stock[it.makes] + it.harvest - kept)


def holds_back(it: Outlook) -> bool:
    heard = it.hearsay
    return bool(
        heard and heard.binding and heard.good is it.makes and heard.direction is Direction.RISE
    )


def selling(it: Outlook) -> Choices[Lot]:
    if it.makes is None:
        offers = [(good, 1) for good in GOODS if it.stock[good]]
    else:
        shares = (3,) if holds_back(it) else (1, 2)
        offers = [(it.makes, units) for units in sorted({surplus(it) // n for n in shares} - {0})]
    acts: list[tuple[Option, Lot | None]] = []
    for good, units in offers:
        price = it.prices[good]
        limit = price - part(price, _LEEWAY // 2 if it.in_cartel else _LEEWAY)
        kept = 1 + _SWING if holds_back(it) else _relish(it, good, it.stock[good] - 1)
        key, reward = f"{units} {good}", units * price * (1 - kept)
        option = weigh(it, key, f"from {limit}", reward=reward, cash=units * price)
        acts.append((option, Lot(it.character.id, good, -units, limit)))
    return Choices("sell", [*_best(acts), (weigh(it, NOTHING), None)])


def betting(it: Outlook) -> Choices[Bet]:
    """Trust shapes this menu: the more of it, the larger the stakes and the less the freedom."""
    heard, rules = it.hearsay, it.rules
    acts: list[tuple[Option, Bet | None]] = []
    if heard and heard.binding:
        trusting = heard.trust is Trust.TRUSTING
        shares = rules.trusting_stakes if trusting else rules.neutral_stakes
        acts = _bets(it, heard, [(heard.direction, share) for share in shares])
    elif heard:
        acts = _bets(it, heard, [(way, rules.neutral_stakes[0]) for way in Direction])
    if not (acts and heard and heard.binding):
        acts.append((weigh(it, NOTHING), None))
    return Choices("bet", acts)


def _bets(
    it: Outlook, heard: Hearsay, sizes: list[tuple[Direction, int]]
) -> list[tuple[Option, Bet | None]]:
    belief = 0.5 if heard.torn else _BELIEF[heard.trust]
    # A false whisper is as often empty as it is backwards.
    edge = 0.0 if heard.torn else _SWING * (belief - (1 - belief) / 2)
    acts: dict[str, tuple[Option, Bet | None]] = {}
    for direction, share in sizes:
        stake = min(it.rules.wager_limit, part(it.spare, share)) // 10 * 10
        if not stake or (heard.good is it.makes and direction is Direction.RISE):
            continue
        bet = Bet(it.character.id, heard.good, direction, stake, stake > it.spare)
        key, following = f"{stake} on a {direction}", direction is heard.direction
        option = weigh(
            it,
            key,
            "on margin" if bet.on_margin else "",
            reward=stake * (edge if following else -edge),
            risk=stake * _SWING * 0.75,
        )
        acts[key] = option, bet
    return list(acts.values())


@dataclass(frozen=True, slots=True)
class Intent:
    """What one creature has decided to do tonight."""

    outlook: Outlook
    job: Job | None
    buy: Lot | None
    sell: Lot | None
    bet: Bet | None


def decide(it: Outlook, answers: Mapping[str, Answer]) -> Intent:
    answer = answers.get(it.character.id)
    return Intent(
        it,
        jobs(it).pick(answer),
        buying(it).pick(answer),
        selling(it).pick(answer),
        betting(it).pick(answer) if it.hearsay else None,
    )
