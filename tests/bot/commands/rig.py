"""A real runtime behind a dispatcher, with scripted minds and a clock that stands still."""

import sys
from contextlib import asynccontextmanager
from uuid import uuid4

from bot.cards.card import Tone
from bot.commands import Caller, Dispatcher
from bot.games import GAMES
from bot.games.wood import WOOD
from bot.running import open_runtime
from bot.terminal.table import StoppedTime
from engine import wood
from engine.core.question import Answer
from engine.core.record import Decision, Outcome
from engine.runtime import Limits
from engine.wood.trade.pieces import Omen
from tests.bot.games import reading
from tests.bot.games.reading import controls
from tests.bot.rules import RULES, games

FOREST = "grove"
ANN = Caller(FOREST, "1001", "Ann")
BEN = Caller(FOREST, "1002", "Ben")


class Minds:
    """Instinct, unless an option begins with `prefer`: then a model named "parrot" takes that."""

    prefer = None

    async def decide(self, question, **_):
        answer = question.instinct()
        for menu in question.menus if self.prefer else ():
            for option in menu.options:
                if option.key.startswith(self.prefer):
                    answer = Answer(
                        answer.choice | {menu.name: option.key}, "parrot", "As you like."
                    )
        return Decision(
            question.creature,
            question.kind,
            question.facts,
            question.menus,
            question.private,
            answer,
            Outcome.INSTINCT if answer.mind == "instinct" else Outcome.CLEAN,
            answer.mind,
        )

    async def wake(self):
        pass


class Rig:
    def __init__(self):
        self.minds, self.letters = Minds(), []

    async def deliver(self, letter):
        self.letters.append(letter)

    async def type(self, who, name, /, **arguments):
        return (await self.dispatcher.command(who, name, arguments)).cards[0]

    async def click(self, who, step, words=""):
        key = uuid4().hex if words else None
        return (await self.dispatcher.step(who, step, await self.moment(), words, key)).cards[0]

    async def press(self, who, card, *labels):
        """Click through one card after another, by the start of each label."""
        for label in labels:
            steps = [it.step for it in controls(card) if label.lower() in it.label.lower()]
            assert steps, f"no {label} on {card}"
            card = await self.click(who, steps[0])
            assert card.tone is not Tone.REFUSAL, card.text
        return card

    async def hand_in(self, who, step, **changed):
        """Sends the sheet that a step opens, as it comes but for what is `changed`."""
        reply = await self.dispatcher.step(who, step, await self.moment())
        answers = {it.name: it.given for it in reply.sheet.parts if it.picks} | changed
        filled = (reply.sheet.step, reply.moment, answers, uuid4().hex)
        return (await self.dispatcher.hand_in(who, *filled)).cards[0]

    async def moment(self):
        return (await self.runtime.status(FOREST)).moment

    async def ledger(self, who):
        patron = await self.runtime.store.patron(FOREST, who.user)
        return await self.runtime.look(FOREST, WOOD, lambda state: wood.ledger(state, patron))

    async def dusk(self):
        await self.runtime.advance(FOREST)
        await self.runtime.settle(FOREST)

    async def next_day(self):
        """Ann and Ben are ready, and so never absent."""
        for who in (ANN, BEN):
            await self.click(who, "ready")
        await self.runtime.settle(FOREST)

    async def await_a_legend(self, who):
        """Ends days until their omen is no calm, and gives it."""
        while not isinstance(omen := (await self.ledger(who)).tomorrow, Omen):
            await self.next_day()
        return omen

    async def dawn(self, who):
        """The latest dawn's card, of the letters that have come since the last look."""
        cards = await self.post_for(who)
        return [card for card in cards if "ready" in (it.step for it in controls(card))][-1]

    async def post_for(self, who):
        """The cards of the letters that have come since the last look."""
        await self.runtime.settle(FOREST)
        theirs = [it for it in self.letters if it.destination == who.user]
        self.letters[:] = [it for it in self.letters if it.destination != who.user]
        return [card for letter in theirs for card in await GAMES.tell(letter, self.runtime)]


@asynccontextmanager
async def open_rig(database=None, seed=7, rules=RULES):
    rig, pinned = Rig(), games(rules)
    async with open_runtime(
        pinned,
        database,
        rig.minds,
        rig.deliver,
        seed=seed,
        limits=Limits(moves=sys.maxsize, moves_a_day=sys.maxsize),
        time=StoppedTime(),
    ) as runtime:
        rig.runtime, rig.dispatcher = runtime, Dispatcher(runtime, pinned)
        yield rig


def words(card):
    sections = (f"{it.heading}\n{it.text}" for it in card.sections)
    return "\n".join([card.title, card.text, *sections, card.footer]).replace("\xa0", " ")


def assert_fits(card):
    """Within Discord's limits, and with no hole in its wording."""
    reading.assert_fits(card)
    assert not any(hole in words(card) for hole in ("None", "{", "house:")), card
