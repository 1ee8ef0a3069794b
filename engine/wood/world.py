"""The wood, as a world that the runtime can run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from engine.core.chance import stream
from engine.core.crafts import Errand
from engine.core.question import Answer, Question
from engine.core.world import (
    Answered,
    Command,
    Dusk,
    End,
    Event,
    Feelings,
    LastCall,
    Leave,
    Move,
    Open,
    PatronId,
    Refusal,
    Result,
    Turn,
    messages_beside,
)
from engine.wood import dusk, looking
from engine.wood.chapter import narration, opening, seats, table
from engine.wood.chapter.messages import Join, Ready
from engine.wood.court import jury, magistrate
from engine.wood.court.messages import Plead, Testify
from engine.wood.creatures import feelings, menus, questions, work
from engine.wood.creatures.outlook import outlooks
from engine.wood.house import ROSTER, Strategy, Table
from engine.wood.phrases import Proclamation
from engine.wood.rulebook import Rulebook
from engine.wood.rumours import whispers
from engine.wood.rumours.messages import Stake, Swear, Whisper, WithdrawWhisper
from engine.wood.schemes import planning
from engine.wood.schemes.messages import TakeCounter, WithdrawScheme
from engine.wood.schemes.offers import Offer
from engine.wood.schemes.scheme import SCHEMES
from engine.wood.state import Forest, Patron
from engine.wood.trade import orders
from engine.wood.trade.messages import Close, Trade, WithdrawOrder
from engine.wood.views import WoodView

_MOVES: dict[type[Move], Callable[[Forest, Patron, Any], Result]] = {
    Ready: table.ready,
    Trade: orders.trade,
    Close: orders.close,
    WithdrawOrder: orders.withdraw,
    TakeCounter: planning.take_counter,
    WithdrawScheme: planning.withdraw,
    Swear: whispers.swear,
    WithdrawWhisper: whispers.withdraw,
    Stake: whispers.stake,
    Plead: magistrate.plead,
    Testify: magistrate.testify,
    **dict.fromkeys(SCHEMES.values(), planning.plan),
}


@dataclass(frozen=True)
class Wood:
    rules: Rulebook = field(default_factory=Rulebook)
    house: Mapping[PatronId, Strategy] = field(default_factory=lambda: ROSTER)  # in seating order

    name = "wood"
    # A chapter of the rules keeps its moves and events in one module. So does each scheme.
    messages = messages_beside(*_MOVES, Proclamation)

    def new(self) -> Forest:
        return Forest(self.rules)

    def apply(self, state: Forest, command: Command) -> Result:
        match command:
            case Open():
                return opening.open_chapter(state, self.rules, command)
            case Join():
                return table.join(state, command)
            case Leave():
                return table.leave(state, command)
        seats.require_chapter(state)
        match command:
            case LastCall():
                return table.seat_the_house(state, list(self.house))
            case Dusk():
                return dusk.fall(state, command)
            case End():
                return dusk.cut_short(state)
            case Answered():
                return _move(state, command.move, command.answer)
        return _move(state, command)

    def turn(self, state: Forest, pace: float) -> Turn | None:
        return seats.turn(state, pace) if state.on else None

    def view(self, state: Forest, patron: PatronId) -> WoodView:
        return looking.view(state, patron)

    def questions(self, state: Forest) -> Sequence[Question]:
        return (*questions.for_today(state), *jury.questions(state)) if state.on else ()

    def consult(self, state: Forest, command: Command) -> Question | None:
        if not isinstance(command, Whisper | Offer):
            return None
        seats.require_chapter(state)
        patron = seats.seated(state, command.patron)
        if isinstance(command, Whisper):
            return whispers.consult(state, patron, command)
        return planning.consult(state, patron, command)

    def errands(self, state: Forest, answers: Mapping[str, Answer]) -> Sequence[Errand]:
        if not state.on:
            return ()
        wishes = {
            it.character.id: menus.jobs(it).pick(answers.get(it.character.id))
            for it in outlooks(state)
        }
        return [work.errand(state, who, job) for who, job in work.hire(state, wishes).items()]

    def house_moves(self, state: Forest) -> Sequence[Move]:
        players = [patron.id for patron in state.seated() if patron.id in self.house]
        if not state.on or not players:
            return ()
        market = looking.market(state)
        moves: list[Move] = []
        for who in players:
            whims = stream(state.seed, "house", who, state.day).getrandbits(32)
            moves += self.house[who](Table(state.rules, market, looking.ledger(state, who), whims))
        return moves

    def narration(self, event: Event) -> Question | None:
        return narration.question(event)

    def feelings(self, state: Forest) -> Feelings:
        return feelings.among_creatures(state)


def _move(forest: Forest, move: Command, answer: Answer | None = None) -> Result:
    if not isinstance(move, Move) or type(move) not in (Whisper, *_MOVES):
        raise Refusal("That move belongs to another game.")
    patron = seats.seated(forest, move.patron)
    if isinstance(move, Whisper):
        result = whispers.whisper(forest, patron, move, answer)
    elif isinstance(move, Offer):
        result = planning.offer(forest, patron, move, answer)
    else:
        result = _MOVES[type(move)](forest, patron, move)
    patron.moved = True
    return result
