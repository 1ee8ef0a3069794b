"""What Patrons may do: guess, whisper, be ready and leave. Nothing here reads a role."""

from engine.core.world import Leave, PatronId, Refusal
from engine.moot.messages import (
    DucksGuessed,
    GuessDucks,
    MootLeft,
    MootReadied,
    MootReady,
    Pick,
    SuspicionWhispered,
    WhisperSuspicion,
)
from engine.moot.rulebook import DUCKS, Rulebook
from engine.moot.state import Board, MootGame, MootState, PlantedSuspicion, Role
from engine.moot.wording import name, names


def guess(game: MootGame, move: GuessDucks, rules: Rulebook) -> DucksGuessed:
    _require_welcome(game, move.patron)
    board = game.board
    suspects = dict.fromkeys(_find(board, suspect) for suspect in move.suspects)
    at_large = DUCKS - board.ducks_ousted
    if not 1 <= len(suspects) <= at_large:
        wanted = "1 duck is at large, so name 1" if at_large == 1 else "Name 1 or 2"
        raise Refusal(f"{wanted} of the creatures here; you named {len(suspects)}.")
    if move.patron not in game.guesses and len(game.guesses) >= rules.patrons:
        raise Refusal(f"{rules.patrons} Patrons have guessed, and the Moot can count no more.")
    before = game.guesses.get(move.patron, {})
    caught = {who: day for who, day in before.items() if board.gone.get(who) is Role.DUCK}
    game.guesses[move.patron] = caught | {who: before.get(who, board.day) for who in suspects}
    game.ready.setdefault(move.patron, 0)
    return DucksGuessed(move.patron, picks(game, move.patron, rules))


def picks(game: MootGame, patron: PatronId, rules: Rulebook) -> tuple[Pick, ...]:
    return tuple(
        Pick(creature, max(1, rules.guess_points - (day - 1)))
        for creature, day in game.guesses.get(patron, {}).items()
    )


def whisper(game: MootGame, move: WhisperSuspicion, rules: Rulebook) -> SuspicionWhispered:
    _require_welcome(game, move.patron)
    if spent := rumour_of(game, move.patron):
        raise Refusal(
            f"You have 1 whisper in a Moot, and it went to {name(spent.listener)}, "
            f"against {name(spent.suspect)}. You can still guess the ducks."
        )
    listener, suspect = _find(game.board, move.listener), _find(game.board, move.suspect)
    if listener == suspect:
        raise Refusal(f"{name(listener)} will not suspect {name(suspect)}. Name somebody else.")
    if len(game.rumours) >= rules.patrons:
        raise Refusal(f"{rules.patrons} Patrons have whispered, and the Moot can hear no more.")
    game.rumours.append(PlantedSuspicion(move.patron, listener, suspect, game.board.round))
    return SuspicionWhispered(move.patron, listener, suspect, game.board.round)


def ready(game: MootGame, move: MootReady) -> MootReadied:
    _require_welcome(game, move.patron)
    if move.patron not in game.ready:
        raise Refusal("Only those who have guessed can hurry the Moot. Guess a duck first.")
    game.ready[move.patron] = game.board.day
    return MootReadied(move.patron, awaited(game))


def awaited(game: MootGame) -> tuple[PatronId, ...]:
    return tuple(who for who, day in game.ready.items() if day < game.board.day)


def rumour_of(game: MootGame, patron: PatronId) -> PlantedSuspicion | None:
    return next((rumour for rumour in game.rumours if rumour.patron == patron), None)


def leave(state: MootState, move: Leave) -> MootLeft:
    """Withdraw a guess. A whisper cannot be unheard, but it can lose its name."""
    playing = state.game and (
        state.game.guesses.get(move.patron) or move.patron in state.game.ready
    )
    if not (move.forget or move.kicked or playing):
        raise Refusal("You have no guess to withdraw.")
    if state.game:
        state.game.ready.pop(move.patron, None)
        barred = move.kicked or state.game.has_kicked(move.patron)
        state.game.guesses.pop(move.patron, None)
        if barred and not move.forget:
            state.game.guesses[move.patron] = {}
        if move.forget and (rumour := rumour_of(state.game, move.patron)):
            rumour.patron = None
    if move.forget:
        state.titles.pop(move.patron, None)
    return MootLeft(move.patron, move.forget)


def _require_welcome(game: MootGame, patron: PatronId) -> None:
    if game.has_kicked(patron):
        raise Refusal("An admin has shown you out of this Moot. You can join the next game.")


def _find(board: Board, typed: str) -> str:
    creature = typed.strip().lower()
    if creature in board.present:
        return creature
    if role := board.gone.get(creature):
        fault = f"{name(creature)} has left the Moot, and was a {role}."
    else:
        fault = "Nobody of that name is at this Moot."
    raise Refusal(f"{fault} Choose from {names(board.present)}.")
