"""Patrons who send commands at random moments, whether or not the last has been answered."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from statistics import median, quantiles

from benchmarks.load.planting import PITCHES
from engine.wood.trade.goods import GOODS, MAKES
from tests.bot.discord.tables import REFUSED, labels
from tests.loopback import Loopback, Unanswered, User

RATE = 50  # commands a second
Act = Callable[[random.Random], Awaitable[object]]

_MIX = {
    "ledger": 20,
    "long": 8,
    "short": 8,
    "back": 6,
    "call": 6,
    "button": 14,
    "autocomplete": 10,
    "whisper": 8,
    "market": 6,
    "standings": 4,
    "creature": 4,
    "why": 4,
    "lend": 2,
}


def play(patron: User, dice: random.Random) -> Awaitable[object]:
    """One of the things that a player does. Some are refused, as a second whisper is."""
    (verb,) = dice.choices(list(_MIX), list(_MIX.values()))
    good, creature = str(dice.choice(GOODS)), dice.choice(list(MAKES))
    letters = [it for it in patron.dm.messages if it.buttons]
    match verb:
        case "long" | "short":
            return patron.slash(verb, good=good, amount=str(dice.randint(10, 50)))
        case "whisper":
            way, pitch = dice.choice(("rise", "fall")), dice.choice(PITCHES)
            return patron.slash(verb, creature=creature, good=good, direction=way, pitch=pitch)
        case "back" | "call":  # until a dawn's letter names the rumours, a guess
            running = [it.split()[-1] for letter in letters[-1:] for it in labels(letter, "Back")]
            return patron.slash(verb, good=dice.choice(running or [good]))
        case "lend":
            return patron.slash(verb, creature=creature, amount="50", rate="2", days="2")
        case "creature" | "why":
            return patron.slash(verb, creature=creature)
        case "autocomplete":
            return patron.autocomplete("long", good=good, amount="")
        case "button" if letters:
            return patron.click(letters[-1], dice.choice(list(letters[-1].buttons)[:2]))
        case "button":
            return patron.slash("ledger", patron.dm)
    return patron.slash(verb)


async def crowd(act: Act, seconds: float, rate: float = RATE, seed: int = 1) -> None:
    """Arrivals are a Poisson process, so they bunch as people's do."""
    dice, began = random.Random(seed), time.monotonic()

    async def wait_for(answer: Awaitable[object]) -> None:
        with suppress(Unanswered):  # `waits` counts it
            await answer

    async with asyncio.TaskGroup() as group:
        due = 0.0
        while (due := due + dice.expovariate(rate)) < seconds:
            await asyncio.sleep(began + due - time.monotonic())
            group.create_task(wait_for(act(dice)))


@dataclass(frozen=True)
class Waits:
    """From Discord's sending of each interaction to the arrival of its answer, in milliseconds."""

    answered: list[float]
    missed: int  # Discord's three seconds

    @property
    def median(self) -> float:
        return median(self.answered)

    @property
    def p99(self) -> float:
        return quantiles(self.answered, n=100)[-1]

    def __str__(self) -> str:
        return (
            f"{len(self.answered) + self.missed:,} commands, {self.missed} missed; median "
            f"{self.median:.1f} ms, p99 {self.p99:.1f} ms, slowest {max(self.answered):.0f} ms"
        )


def outcomes(discord: Loopback) -> str:
    """A refusal is cheap and a deferral is not the reply, so neither may hide in the figures."""
    sent = list(discord.interactions.values())
    refused = sum(bool(it.original and REFUSED in it.original.text) for it in sent)
    deferred = [it.settled_in for it in sent if it.deferred]
    said = f"{refused / len(sent):.1%} refused; {len(deferred) / len(sent):.1%} deferred"
    if replied := [1000 * seconds for seconds in deferred if seconds]:
        said += f", and replied to in a median of {median(replied):.0f} ms"
    return f"{said}; {len(deferred) - len(replied)} never replied to"


def waits(discord: Loopback, since: float = 0, until: float = float("inf")) -> Waits:
    sent = [it for it in discord.interactions.values() if since <= it.sent_at < until]
    answered = [1000 * it.latency for it in sent if it.latency is not None]
    return Waits(answered, len(sent) - len(answered))
