"""The Moot, as a world that the runtime can run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from engine.core.cast import COMMONERS, COUNCIL
from engine.core.chance import fingerprint, stream
from engine.core.question import Answer, Menu, Question
from engine.core.world import (
    EVERYONE,
    Command,
    Dusk,
    End,
    Event,
    Feelings,
    LastCall,
    Leave,
    Open,
    PatronId,
    Refusal,
    Result,
    Turn,
    World,
    messages_beside,
)
from engine.moot import asking, ending, meeting, patrons, roam, views, vote
from engine.moot.feelings import copied
from engine.moot.knowledge import Knowledge, knowledge
from engine.moot.messages import Ending, GuessDucks, MootOpened, MootReady, WhisperSuspicion
from engine.moot.rulebook import DUCKS, Rulebook
from engine.moot.sitting import Results, Sitting
from engine.moot.state import Board, MootGame, MootState, Phase


@dataclass(frozen=True, slots=True)
class _Stage:
    menus: Callable[[Knowledge], tuple[Menu, ...]]
    settle: Callable[[Sitting], tuple[Event, Results]]
    then: Phase


_STAGES = {
    Phase.ROAM: _Stage(roam.menus, roam.settle, Phase.MEETING),
    Phase.MEETING: _Stage(meeting.menus, meeting.settle, Phase.VOTE),
    Phase.VOTE: _Stage(vote.menus, vote.settle, Phase.ROAM),
}


@dataclass(frozen=True, slots=True)
class Moot(World[MootState]):
    """A `World` whose days are phases and whose chapters are moots."""

    rules: Rulebook = field(default_factory=Rulebook)

    name = "moot"
    messages = messages_beside(MootOpened)

    def new(self) -> MootState:
        return MootState()

    def apply(self, state: MootState, command: Command) -> Result:
        if isinstance(command, Open):
            return self._open(state, command)
        if isinstance(command, Leave):
            return Result(patrons.leave(state, command))
        if (game := state.game) is None:
            raise Refusal("No Moot is sitting. An admin can call one between chapters.")
        match command:
            case GuessDucks():
                return Result(patrons.guess(game, command, self.rules))
            case WhisperSuspicion():
                return Result(patrons.whisper(game, command, self.rules))
            case MootReady():
                return Result(patrons.ready(game, command))
            case LastCall():
                return Result()
            case Dusk():
                return self._dusk(state, game, command.answers)
            case End():
                return Result(events=[ending.close(state, game, Ending.CALLED_OFF, self.rules)])
        raise Refusal("That is not done at a Moot. You can guess the ducks, or whisper.")

    def turn(self, state: MootState, pace: float) -> Turn | None:
        """A show keeps its own time: it ignores the pace."""
        if state.game is None:
            return None
        board = state.game.board
        seconds = {
            Phase.ROAM: self.rules.roam_seconds,
            Phase.MEETING: self.rules.meeting_seconds,
            Phase.VOTE: self.rules.vote_seconds,
        }
        awaited = patrons.awaited(state.game)
        ready = bool(state.game.ready) and not awaited and board.day > 1  # when others may yet come
        return Turn(state.chapter, board.day, seconds[board.phase], ready, awaited=awaited)

    def questions(self, state: MootState) -> Sequence[Question]:
        if state.game is None:
            return ()
        return [_ask(mind) for mind in self._minds(state, state.game).values()]

    def feelings(self, state: MootState) -> Feelings:
        return copied(state.feelings)

    def view(self, state: MootState, patron: PatronId) -> views.PatronView:
        game = state.game
        rumour = patrons.rumour_of(game, patron) if game else None
        return views.PatronView(
            moot=views.PublicView(game.board.present) if game else None,
            picks=patrons.picks(game, patron, self.rules) if game else (),
            whisper=(rumour.listener, rumour.suspect) if rumour else None,
            titles=tuple(state.titles.get(patron, {}).items()),
            rules=self.rules,
        )

    def _open(self, state: MootState, command: Open) -> Result:
        if state.game:
            raise Refusal(f"A Moot is already sitting, in round {state.game.board.round}.")
        seed = command.seed
        commoners = stream(seed, "commoners").sample(COMMONERS, self.rules.commoners)
        cast = tuple(character.id for character in (*COUNCIL, *commoners))
        ducks = tuple(sorted(stream(seed, "ducks").sample(cast, DUCKS)))
        state.chapter += 1
        state.feelings = copied(command.feelings)
        state.game = MootGame(seed, ducks, Board(cast))
        opened = MootOpened(
            EVERYONE, state.chapter, cast, DUCKS, self.rules.chores, fingerprint(seed)
        )
        return Result(events=[opened])

    def _dusk(self, state: MootState, game: MootGame, given: Mapping[str, Answer]) -> Result:
        board, minds = game.board, self._minds(state, game)
        stage = _STAGES[board.phase]
        answers = {who: asking.accepted(_ask(mind), given.get(who)) for who, mind in minds.items()}
        event, results = stage.settle(Sitting(game, state.feelings, self.rules, minds, answers))
        board.day, board.phase = board.day + 1, stage.then
        events = [event]
        if outcome := ending.reached(game, self.rules):
            events.append(ending.close(state, game, outcome, self.rules))
        return Result(events=events, results=results)

    def _minds(self, state: MootState, game: MootGame) -> dict[str, Knowledge]:
        return {who: knowledge(game, state.feelings, self.rules, who) for who in game.board.present}


def _ask(mind: Knowledge) -> Question:
    return asking.question(mind, _STAGES[mind.board.phase].menus(mind))
