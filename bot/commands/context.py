"""A forest as one caller may see it, at the moment that they asked."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from bot.cards.names import Names
from bot.cards.telling import Telling
from bot.commands.seam import Caller
from bot.game import Game, Games
from engine.core.world import Move, PatronId, Refusal
from engine.runtime import Runtime, Status
from engine.runtime.viewing import Viewer
from engine.store import Moment, Wording

View = TypeVar("View")


@dataclass
class Context(Generic[View]):
    runtime: Runtime
    games: Games
    game: Game  # the one that the caller's command is about
    caller: Caller
    patron: PatronId  # empty for someone who has never played here
    names: Names
    status: Status | None
    _viewer: Viewer

    @staticmethod
    async def begin(runtime: Runtime, games: Games, caller: Caller) -> "Context[Any]":
        """About the game that is on, or else the main one."""
        forest = caller.forest
        patron, status, names = None, None, {}
        if forest is not None:
            patron = await runtime.patron(forest, caller.user, caller.name)
            # The day is read first: if dusk falls between, buttons are stale, never wrongly fresh.
            status, names = await runtime.status(forest), await runtime.names(forest)
        game = games[status.moment.world] if status and status.moment else games.main
        viewer = await runtime.viewer(forest)
        return Context(runtime, games, game, caller, patron or "", Names(names), status, viewer)

    def about(self, game: Game) -> "Context[Any]":
        return self if game is self.game else replace(self, game=game)

    @cached_property
    def view(self) -> View:
        view: View = self._viewer.view(self.game.name, self.patron)
        return view

    @property
    def forest(self) -> str:
        return self.need_forest()

    def need_forest(self) -> str:
        if self.caller.forest is None:
            raise Refusal("You belong to no forest yet. Join a chapter in your server first.")
        return self.caller.forest

    @property
    def moment(self) -> Moment | None:
        return self.status.moment if self.status else None

    @property
    def seated(self) -> bool:
        """In the game that is on, or else in the main one."""
        game = self.games[self.moment.world] if self.moment else self.games.main
        return bool(self.about(game).view.seated)

    @property
    def own_words(self) -> bool:
        """Whether this forest's admins allow them."""
        return not self.status or self.status.settings.words is Wording.OWN

    @property
    def telling(self) -> Telling[Any]:
        deadline, roll = (self.status.deadline, self.status.roll) if self.status else (None, None)
        return Telling(self.names, self.about(self.game).view.rules, deadline, roll=roll)

    def rehearse(self, move: Move) -> None:
        self._viewer.rehearse(self.game.name, move)
