"""Ways to play the wood as it is dealt: a game that audits itself, and Patrons who play by dice."""

from contextlib import suppress

from pydantic import TypeAdapter

from engine.core.crafts import attempt
from engine.core.question import Answer
from engine.core.world import Dusk, LastCall, Open, Refusal
from engine.wood import Wood, commands, ledger, market
from engine.wood.commands import THE_MAGISTRATE, Join, Purpose
from engine.wood.goods import GOODS, MAKES, Direction
from engine.wood.pieces import Phase
from engine.wood.state import Forest

WOOD = Wood()
STATE = TypeAdapter(Forest)
ANN, BEN, CAT, DAN = PATRONS = ("p1", "p2", "p3", "p4")


class Game:
    """One forest. Every command is followed by an audit of the books."""

    def __init__(self, wood=WOOD):
        self.wood, self.state = wood, wood.new()
        self.events = []  # of this chapter, private ones too

    def open(self, seed, patrons=(), **options):
        self.events = []
        self.apply(Open(seed, **options))
        self.do(*map(Join, patrons))
        return self

    def apply(self, command):
        result = self.wood.apply(self.state, command)
        assert self.state.books.balanced(), command
        self.events += result.events
        return result

    def do(self, *moves):
        """The receipt for the last of these."""
        receipts = [self.apply(move).receipt for move in moves]
        return receipts[-1] if receipts else None

    def attempt(self, moves):
        for move in moves:
            with suppress(Refusal):
                self.apply(move)

    def nightfall(self, answers=None):
        """The Dusk for these answers, with the reports of honest tools."""
        errands = self.wood.errands(self.state, answers or {})
        reports = {it.creature: attempt(it.level, it.difficulty, it.luck) for it in errands}
        return Dusk(answers or {}, reports)

    def last_call(self):
        self.attempt(self.wood.house_moves(self.state))
        self.apply(LastCall())
        self.attempt(self.wood.house_moves(self.state))

    def dusk(self):
        self.last_call()
        return self.apply(self.nightfall()).events

    def play_out(self):
        while self.on:
            self.dusk()
        return self

    @property
    def on(self):
        return self.state.phase is not Phase.BETWEEN

    @property
    def rules(self):
        return self.state.rules

    @property
    def market(self):
        return market(self.state)

    @property
    def questions(self):
        return {it.creature: it for it in self.wood.questions(self.state)}

    def ledger(self, patron=ANN):
        return ledger(self.state, patron)

    def resident(self, creature):
        return next(it for it in self.market.residents if it.id == creature)

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def any_answers(questions, dice):
    """How a stock tiny model answers: with any option of each menu."""
    return {
        it.creature: Answer({m.name: dice.choice(m.options).key for m in it.menus}, "dice")
        for it in questions
    }


def any_move(dice, me, rivals, view):
    """A move that is usually legal, chosen with no eye on any secret."""
    good, way, rival = dice.choice(GOODS), dice.choice(list(Direction)), dice.choice(rivals)
    creature, other = dice.sample(list(MAKES), 2)
    price = view.price(good) * (100 + 6 * way.sign) // 100
    return dice.choice(
        [
            commands.Trade(me, good, way, dice.choice([10, 333, 700, 1000])),
            commands.Trade(me, good, way, 500),
            commands.Close(me, good),
            commands.WithdrawOrder(me, good),
            commands.Whisper(me, creature, good, way),
            commands.Whisper(me, other, good, way),
            commands.Tip(me, rival, good, way),
            commands.Lend(me, creature, dice.choice([100, 300]), dice.choice([5, 40]), 2),
            commands.Haggle(me, creature, good, way, dice.choice([100, 200]), price),
            commands.Bribe(me, creature, 40, dice.choice(list(Purpose))),
            commands.Bribe(me, THE_MAGISTRATE, 60),
            commands.Bend(me, good, way),
            commands.Ally(me, creature, other, sunder=dice.random() < 0.3),
            commands.Denounce(me, rival, good),
            commands.TakeCounter(me, dice.randint(1, 4)),
            commands.WithdrawScheme(me, dice.randint(1, 4)),
            commands.Plead(me, dice.random() < 0.5),
            commands.Testify(me, rival),
        ]
    )


def a_days_moves(dice, view, patrons=PATRONS, each=5):
    return [
        any_move(dice, me, [it for it in patrons if it != me], view)
        for _ in range(each)
        for me in patrons
    ]
