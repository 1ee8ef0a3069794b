"""One person at a table of house Patrons, with all the time in the world."""

import asyncio
import sys
from collections import Counter
from collections.abc import AsyncIterable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from uuid import uuid4

from bot.cards.card import Card, Tone
from bot.cards.common import refused
from bot.cards.steps import KEEPSAKE, without_buttons
from bot.cards.text import plain
from bot.commands import Caller, Dispatcher, Reply
from bot.commands.forms import Form
from bot.game import Game, Games
from bot.running import open_runtime
from bot.terminal.asides import Asides
from bot.terminal.screen import Screen
from bot.terminal.typed import split
from engine.core.record import Record
from engine.core.words import LONGEST
from engine.core.world import Refusal
from engine.runtime import Letter, Limits, Minds, Runtime, Time
from engine.store import Announcement

_FOREST = "terminal"
_PLAYER = Caller(_FOREST, "player", "Player")
_PATIENCE = Limits(consult=30, dusk=120, narrator=10, moves=sys.maxsize, moves_a_day=sys.maxsize)
_QUITTING = {"quit", "exit", "q", "leave/yes", "forget/yes"}
_FOR_DISCORD = {"join", KEEPSAKE.step}
_AGAIN = "The game is over. Type rematch to play again, or quit."


@dataclass(frozen=True, slots=True)
class TableSetup:
    games: Games
    game: Game
    seed: int | None = None
    days: int | None = None
    tools: str = ""  # the text of WOOD_TOOLS


class StoppedTime(Time):
    """No time passes, so a day ends only when its Patron is ready."""

    def monotonic(self) -> float:
        return 0.0

    async def sleep_until(self, monotonic: float) -> None:
        await asyncio.Event().wait()


async def play(
    setup: TableSetup, minds: Minds, screen: Screen, lines: AsyncIterable[str], asides: Asides
) -> None:
    """Play until the lines run out or say quit. `asides` are shown before the next prompt."""
    letters: list[Letter] = []

    async def deliver(letter: Letter) -> None:
        letters.append(letter)

    async with open_runtime(
        setup.games,
        None,
        minds,
        deliver,
        tools=setup.tools,
        seed=setup.seed,
        limits=_PATIENCE,
        time=StoppedTime(),
    ) as runtime:
        table = _Table(setup, runtime, screen, letters)
        await table.begin()
        asides.add(table.hint)
        typed = aiter(lines)
        while True:
            for aside in asides.take():
                screen.say(aside)
            screen.prompt()
            line = await anext(typed, None)
            if line is None or not await table.hear(line.strip()):
                break
        screen.say("\nYou leave the wood. A game in the terminal is not saved.")


def tally(records: Iterable[Record]) -> str:
    minds = Counter(record.decision.answer.mind for record in records)
    shares = ", ".join(f"{mind} {times:,}" for mind, times in minds.most_common())
    return f"The creatures made {minds.total():,} decisions: {shares or 'none'}."


class _Table:
    def __init__(
        self, setup: TableSetup, runtime: Runtime, screen: Screen, letters: list[Letter]
    ) -> None:
        self._setup = setup
        self._runtime = runtime
        self._dispatcher = Dispatcher(runtime, setup.games)
        self._screen = screen
        self._letters = letters
        self._writing: str | None = None  # the step for which the next line is the Patron's words
        self.hint = (
            f"Type a button's number, or a command such as: {setup.game.example}. "
            "Also: commands, quit."
        )

    async def begin(self) -> None:
        game = self._setup.game
        await self._runtime.start(_FOREST, game.name, channel="screen", days=self._setup.days)
        if game.verb("join"):
            await self._dispatcher.step(_PLAYER, "join")  # its receipt comes as a letter too
        self._screen.renumber()
        await self._read_letters()

    async def hear(self, line: str) -> bool:
        """Act on a line. False if it was a farewell."""
        if self._writing:
            await self._write(self._writing, line)
            return True
        step = self._screen.step(int(line)) if line.isdecimal() and len(line) < 4 else None
        word = step or line.lower().removeprefix("/")
        if word in _QUITTING:
            return False
        try:
            await self._act(line, word, step)
        except Refusal as refusal:
            self._show([refused(str(refusal))])
        return True

    async def _act(self, line: str, word: str, step: str | None) -> None:
        if word == "rematch":
            await self.begin()
        elif word == "ready" and (await self._runtime.status(_FOREST)).moment:
            await self._bring_dusk()
        elif step and (blank := self._dispatcher.blank(step)):
            self._writing = step
            footer = f"Type up to {LONGEST} characters. An empty line goes back."
            text = f"{plain(blank.hint)}\n{plain(blank.notice)}".strip()
            self._show([Card(blank.title, text, tone=Tone.SECRET, footer=footer)])
        elif step:
            await self._answer(await self._dispatcher.step(_PLAYER, step))
        elif word in ("commands", "?"):
            self._show([_commands(self._dispatcher.commands)])
        elif word.isdecimal():
            raise Refusal("No button has that number. Type ledger to see your moves.")
        elif word:
            await self._answer(
                await self._dispatcher.command(_PLAYER, *split(line, self._dispatcher.commands))
            )
        else:
            self._screen.say(self.hint)

    async def _bring_dusk(self) -> None:
        """Even where a game would wait for others, since there are none."""
        today = (await self._runtime.status(_FOREST)).moment
        await self._dispatcher.step(_PLAYER, "ready")
        with suppress(Refusal):
            await self._runtime.advance(_FOREST, meant_for=today)
        self._screen.renumber()
        await self._read_letters()

    async def _write(self, step: str, words: str) -> None:
        self._writing = None
        if words:
            await self._answer(await self._dispatcher.step(_PLAYER, step, None, words, uuid4().hex))
        else:
            self._screen.say("Nothing was said. The numbers above still work.")

    async def _answer(self, reply: Reply) -> None:
        # After a slip of the finger, the numbers on the screen should still work.
        if all(card.tone is not Tone.REFUSAL for card in reply.cards):
            self._screen.renumber()
        self._show(reply.cards)
        if not reply.moment:
            self._screen.say(_AGAIN)
        await self._read_letters()

    async def _read_letters(self) -> None:
        with self._screen.console.status("The creatures are thinking…"):
            await self._runtime.settle(_FOREST)
        letters = [it for it in self._letters if not isinstance(it.event, Announcement)]
        self._letters.clear()
        letters.sort(key=lambda it: (it.moment, not it.public))
        tell = self._setup.games.tell
        cards = [card for letter in letters for card in await tell(letter, self._runtime)]
        if not cards:
            return
        status = await self._runtime.status(_FOREST)
        self._show(cards)
        if status.latest and not status.moment:
            world, chapter, _ = status.latest
            self._screen.say(tally(await self._runtime.store.records(_FOREST, world, chapter)))
            self._screen.say(_AGAIN)

    def _show(self, cards: Iterable[Card]) -> None:
        for card in cards:
            self._screen.show(without_buttons(card, _FOR_DISCORD.__contains__))


def _commands(forms: Iterable[Form]) -> Card:
    lines = []
    for form in forms:
        names = (it.name.upper() if it.required else f"[{it.name}]" for it in form.parameters)
        lines.append(f"`{' '.join([form.name, *names])}` {form.about}")
    return Card("Commands", "\n".join(lines), footer="Leave arguments out, and you are asked.")
