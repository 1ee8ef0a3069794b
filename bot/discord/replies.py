"""Answers every interaction once, in time, and to its user alone.

There are no follow-ups: they have no nonce, so a retry can double one, and in public.
"""

import asyncio
import logging
from collections.abc import Coroutine, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord

from bot.cards import admin
from bot.cards.card import Button, Card
from bot.cards.choosers import Candidate
from bot.commands.seam import Sheet
from bot.discord import codes, modals
from bot.discord.controls import Origin
from bot.discord.pages import Page, lay_out
from bot.discord.recent import Recent
from bot.discord.rendering import ChartRenderer, Finished
from bot.discord.signing import signed
from bot.monitor.meters import Meters
from engine.core.errors import report
from engine.core.world import Refusal
from engine.runtime import RightOfWay
from engine.tasks import Tasks

log = logging.getLogger(__name__)

_PROMPT = 0.75  # seconds. Discord allows 3, and its own two journeys come out of those
_LAST_WORDS = 3.0  # seconds that a stopping bot gives to answers under way
_BOOKS_KEPT = 200


@dataclass(frozen=True, slots=True)
class Outgoing:
    cards: Sequence[Card]
    origin: Origin
    in_place: bool = False  # of the reply that was clicked
    sheet: Sheet | None = None  # to open instead, unless it is too late for a modal


Work = Coroutine[Any, Any, Outgoing]
_Ready = tuple[Finished, Outgoing]


def plainly(card: Card) -> Outgoing:
    """An answer that belongs to no forest's day."""
    return Outgoing([card], Origin())


class Replies:
    def __init__(
        self, renderer: ChartRenderer, notes: Recent[Card], way: RightOfWay, meters: Meters
    ) -> None:
        self._renderer = renderer
        self._notes = notes
        self._way = way
        self._meters = meters
        self._books: Recent[tuple[list[Page], Origin]] = Recent(_BOOKS_KEPT)
        self._under_way, self._making = Tasks(), Tasks()
        self._closed = False

    async def aclose(self) -> None:
        """Take no more work, and finish what has begun."""
        self._closed = True
        await self._under_way.finish(_LAST_WORDS)
        self._making.cancel()  # each then tells its player so
        await self._under_way.finish(_LAST_WORDS)
        self._under_way.cancel()

    async def answer(
        self, interaction: discord.Interaction, work: Work, *, in_place: bool = False
    ) -> None:
        """Show what `work` comes to. A slow answer's place is fixed beforehand, by `in_place`."""
        if self._closed:
            work.close()
            await self.say(interaction, admin.STOPPING)
            return
        making = self._prepare(interaction, work)
        await self._under_way.spawn(self._respond(interaction, making, in_place))

    async def suggest(self, work: Coroutine[Any, Any, Sequence[Candidate]]) -> Sequence[Candidate]:
        """Autocomplete has no way to show a fault, so it offers nothing."""
        if self._closed:
            work.close()
            return ()
        try:
            with self._way.claim():
                return await work
        except Exception as error:  # noqa: BLE001
            report("Autocomplete", error)
            self._meters.faults.inc()
            return ()

    async def say(self, interaction: discord.Interaction, card: Card) -> None:
        await self._respond(interaction, self._finish(interaction, plainly(card)), in_place=False)

    async def ask(self, interaction: discord.Interaction, sheet: Sheet, origin: Origin) -> None:
        """A modal cannot follow a deferral, so nothing may be waited for before it."""
        with self._meters.answers.time(), _mishaps_logged():
            await interaction.response.send_modal(modals.modal(sheet, origin))

    async def turn_page(self, interaction: discord.Interaction, step: str) -> None:
        _, book, number = step.split("/")
        pages, origin = self._books.get(int(book)) or (lay_out([admin.PAGES_GONE]), Origin())

        async def page() -> _Ready:
            message = await self._renderer.finish(pages[int(number) % len(pages)], origin)
            return message, Outgoing((), origin, in_place=True)

        await self._respond(interaction, page(), in_place=True)

    async def _prepare(self, interaction: discord.Interaction, work: Work) -> _Ready:
        making = self._making.spawn(work)
        await asyncio.wait([making])
        try:
            answer = plainly(admin.CUT_OFF) if making.cancelled() else making.result()
            return await self._finish(interaction, answer)
        except Refusal as refusal:
            card = admin.refused(str(refusal))
        except Exception as error:  # noqa: BLE001
            forest = str(interaction.guild_id) if interaction.guild_id else None
            report("An interaction", error, forest)
            self._meters.faults.inc()
            card = admin.FAULT
        return await self._finish(interaction, plainly(card))

    async def _finish(self, interaction: discord.Interaction, answer: Outgoing) -> _Ready:
        cards = answer.cards
        if interaction.guild_id is None:
            cards = signed(cards, interaction.client, answer.origin.forest)
        if not answer.sheet and (note := self._notes.take(interaction.user.id)):
            cards = [note, *cards]
        if len(pages := lay_out(cards)) > 1:
            pages = _bound(lay_out(cards, turnable=True), interaction.id)
            self._books.keep(interaction.id, (pages, answer.origin))
        return await self._renderer.finish(pages[0], answer.origin), answer

    async def _respond(
        self, interaction: discord.Interaction, making: Coroutine[Any, Any, _Ready], in_place: bool
    ) -> None:
        # Letters and public posts stay as they are: only a private reply is ever replaced.
        private = bool(interaction.message and interaction.message.flags.ephemeral)
        with self._meters.answers.time(), self._way.claim() as stop_waiting:
            task = asyncio.create_task(making)
            task.add_done_callback(lambda _: stop_waiting.set())
            with suppress(TimeoutError):
                async with asyncio.timeout(_PROMPT):
                    await stop_waiting.wait()
        with _mishaps_logged():
            if task.done():
                await _at_once(interaction, *task.result(), private=private)
                return
            await _defer(interaction, in_place=private and in_place)
            (view, files), _ = await task
            # A reply from before an upgrade may have embeds, which components cannot stand beside.
            await interaction.edit_original_response(view=view, attachments=files, embeds=[])
        await task  # a move whose answer cannot be shown still takes effect, once


@contextmanager
def _mishaps_logged() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        expected = error.code in {codes.ALREADY_ANSWERED, *codes.NOBODY_LISTENING}
        log.log(logging.INFO if expected else logging.WARNING, "A reply was refused: %s", error)
    except (aiohttp.ClientError, OSError) as error:
        log.warning("A reply could not reach Discord: %s", type(error).__name__)


async def _at_once(
    interaction: discord.Interaction, message: Finished, answer: Outgoing, *, private: bool
) -> None:
    view, files = message
    if answer.sheet:
        await interaction.response.send_modal(modals.modal(answer.sheet, answer.origin))
    elif private and answer.in_place:
        await interaction.response.edit_message(view=view, attachments=files, embeds=[])
    else:
        await interaction.response.send_message(view=view, files=files, ephemeral=True)


async def _defer(interaction: discord.Interaction, *, in_place: bool) -> None:
    try:
        await interaction.response.defer(ephemeral=True, thinking=not in_place)
    except discord.HTTPException as error:
        # Discord took the first try, and only its reply was lost: the user is still waiting.
        if error.code != codes.ALREADY_ANSWERED:
            raise


def _bound(pages: list[Page], book: int) -> list[Page]:
    """Each page, with buttons to its neighbours."""

    def turns(here: int) -> tuple[Button, ...]:
        neighbours = (("Back", here - 1), ("More", here + 1))
        return tuple(
            Button(f"{word} ({there + 1} of {len(pages)})", f"page/{book}/{there}")
            for word, there in neighbours
            if 0 <= there < len(pages)
        )

    return [page.with_row(turns(here)) for here, page in enumerate(pages)]
