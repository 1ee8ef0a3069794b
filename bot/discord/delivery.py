"""Delivers the outbox's letters to channels and DMs."""

import asyncio
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import aiohttp
import discord

from bot.cards import admin
from bot.cards.card import Card
from bot.discord import codes
from bot.discord.controls import Origin
from bot.discord.dms import DmChannels
from bot.discord.fitting import clip
from bot.discord.members import Members
from bot.discord.pages import Page, lay_out, unquoted
from bot.discord.rate_limiter import RateLimiter
from bot.discord.recent import Recent
from bot.discord.rendering import ChartRenderer
from bot.discord.signing import signed
from bot.game import Games
from engine.core.errors import SetupError
from engine.core.words import owned_lines
from engine.runtime import ChannelLost, GiveWay, Letter, Stale, Undeliverable, single_file
from engine.runtime.runtime import Runtime

log = logging.getLogger(__name__)

_PATRONS_REMEMBERED = 20_000
_FRESH = 2.0  # seconds for which the deadline in a letter is taken to hold
_DM_RETRIES = 2  # and then its reader is told to look elsewhere
_MISHAPS = (discord.HTTPException, aiohttp.ClientError, OSError)
_AGAIN = "It will be tried again."


class _Sent(NamedTuple):
    """A message, and what it had to go without."""

    message: int
    quotations: bool = True
    pictures: bool = True

    def __str__(self) -> str:
        return f"{self.message} {self.quotations:d} {self.pictures:d}"

    @staticmethod
    def read(text: str) -> "_Sent":
        message, quotations, pictures = map(int, text.split())
        return _Sent(message, bool(quotations), bool(pictures))


@dataclass
class Delivery:
    client: discord.Client
    games: Games
    renderer: ChartRenderer
    limiter: RateLimiter
    give_way: GiveWay

    def __post_init__(self) -> None:
        self.line_up = single_file(self._wait_for_room)  # this and the next are the runtime's
        self.when_idle = single_file(self._wait_for_spare_room)
        self._attached = asyncio.Event()
        self.missed: Recent[Card] = Recent(_PATRONS_REMEMBERED)  # a note for the user's next reply
        self._called: Recent[tuple[str, int]] = Recent(_PATRONS_REMEMBERED)  # in which game

    def attach(self, runtime: Runtime, members: Members) -> None:
        """Letters wait for this, which must follow logging in."""
        self._runtime, self._members = runtime, members
        self._dms = DmChannels(self.client, runtime.store)
        self._attached.set()

    async def _wait_for_room(self) -> None:
        await self._attached.wait()
        await self.limiter.room()
        await self.give_way()

    async def _wait_for_spare_room(self) -> None:
        await self._attached.wait()
        await self.limiter.spare_room()
        await self.give_way()

    async def deliver(self, letter: Letter) -> str | None:
        """The runtime's `Deliver`. An error that is not `Undeliverable` brings another try."""
        if not letter.destination.isdecimal():
            raise Undeliverable("Its reader is not on Discord.")
        try:
            if letter.public:
                sent = await self._write(int(letter.destination), letter)
                return str(sent) if sent else None
            await self._write_privately(letter)
        except _MISHAPS as error:
            meaning = _meaning(error, letter)
            if not letter.public:
                await self._point_to_channel(letter, error, lost=isinstance(meaning, Undeliverable))
            raise meaning from None
        return None

    async def revise(self, letter: Letter) -> None:
        """Tell a post again as things now stand. If that fails, it stays as it was."""
        if not letter.message:
            return
        sent = _Sent.read(letter.message)
        page = lay_out((await self.games.tell(letter, self._runtime))[:1])[0]
        page = page if sent.quotations else unquoted(page, owned_lines(letter.event))
        origin = Origin(letter.forest, letter.moment)
        view, files = await self.renderer.finish(page, origin, pictures=sent.pictures)
        channel = self.client.get_partial_messageable(int(letter.destination))
        try:
            await channel.get_partial_message(sent.message).edit(
                view=view, attachments=files, allowed_mentions=discord.AllowedMentions.none()
            )
        except _MISHAPS as error:
            log.info("A post could not be revised. %s", _meaning(error, letter))

    async def _write_privately(self, letter: Letter) -> None:
        began, user = time.monotonic(), int(letter.destination)
        if not await self._members.may_read(letter.forest, user):
            raise Undeliverable("Its reader has left the server.")
        channel = await self._dms.of(letter.destination)
        if time.monotonic() - began > _FRESH:
            raise Stale
        await self._write(channel, letter)
        self.missed.take(user)

    async def _point_to_channel(self, letter: Letter, error: Exception, *, lost: bool) -> None:
        """Tell a DM's reader where else to look: in their next reply, and once a game by name."""
        user, game = int(letter.destination), letter.moment[:2]
        self.missed.keep(user, admin.DM_MISSED)
        refused = lost and isinstance(error, discord.HTTPException) and codes.is_refusal(error)
        if isinstance(error, discord.HTTPException) and error.code in codes.PLACE_LOST:
            await self._runtime.store.keep_dm_channel(letter.destination, None)
        key = f"{letter.forest}/{user}"
        with suppress(*_MISHAPS):
            if refused and not await self._members.may_read(letter.forest, user, afresh=True):
                self.missed.take(user)
                return
            # Word of any other letter could give a tip away.
            due = letter.awaited and (lost or letter.failures >= _DM_RETRIES)
            if due and self._called.get(key) != game:
                await self._call(letter)
                self._called.keep(key, game)

    async def _call(self, letter: Letter) -> None:
        status = await self._runtime.status(letter.forest)
        if status.moment and (channel := status.settings.channel):
            card = admin.DM_MISSED_IN_PUBLIC
            page = lay_out([replace(card, text=f"<@{letter.destination}> {card.text}")])[0]
            message = await self.renderer.finish(page, Origin(letter.forest))
            await self.client.get_partial_messageable(int(channel)).send(
                view=message.view,
                nonce=f"{letter.id}-call",
                allowed_mentions=discord.AllowedMentions(
                    everyone=False, roles=False, users=[discord.Object(letter.destination)]
                ),
            )

    async def _write(self, channel_id: int, letter: Letter) -> _Sent | None:
        """Its first message, if that may be revised."""
        cards: Sequence[Card] = await self.games.tell(letter, self._runtime)
        cards = cards if letter.public else signed(cards, self.client, letter.forest)
        channel = self.client.get_partial_messageable(channel_id)
        pages = [(page, card.ping) for card in cards for page in lay_out([card])]
        sent = [
            await self._send(channel, page, letter, f"{letter.id}-{number}", ping)
            for number, (page, ping) in enumerate(pages)
        ]
        return sent[0] if sent else None

    async def _send(
        self, channel: discord.PartialMessageable, page: Page, letter: Letter, nonce: str, ping: str
    ) -> _Sent | None:
        """Goes without whatever Discord refuses."""
        origin, how = Origin(letter.forest, letter.moment), _Sent(0)
        mentions = discord.AllowedMentions.none()
        mentions.roles = [discord.Object(ping)] if ping else False
        stand_in = False
        while True:
            view, files = await self.renderer.finish(page, origin, pictures=how.pictures)
            try:
                # With a nonce, discord.py asks Discord to enforce it: a second try posts nothing.
                message = await channel.send(
                    view=view, files=files, nonce=nonce, allowed_mentions=mentions
                )
            except discord.HTTPException as error:
                filtered = error.code in codes.FILTERED
                # Discord does not say which words it minded, so all that are Patrons' stay behind.
                if filtered and (tamer := unquoted(page, owned_lines(letter.event))) != page:
                    page, how = tamer, how._replace(quotations=False)
                elif filtered and not stand_in:
                    # Its buttons may be the only way to join or to plead.
                    page, stand_in = lay_out([replace(admin.BLOCKED, rows=page.rows)])[0], True
                elif files and codes.is_refusal(error):  # such as 400001: uploads are limited
                    how = how._replace(pictures=False)
                else:
                    raise
            else:
                return None if stand_in else how._replace(message=message.id)


def _meaning(error: Exception, letter: Letter) -> Exception:
    """A SetupError brings another try, and is logged as one line, since it is no bug."""
    if not isinstance(error, discord.HTTPException):
        return SetupError(f"Discord cannot be reached ({type(error).__name__}). {_AGAIN}")
    said = f"Discord said {error.code or error.status}: {clip(error.text, 200)}."
    if letter.public and error.code in codes.PLACE_LOST:
        return ChannelLost(said)
    may_pass = error.code in codes.FOR_NOW | codes.PLACE_LOST  # a lost DM channel is opened anew
    if not codes.is_refusal(error) or (
        may_pass and (letter.public or letter.failures < _DM_RETRIES)
    ):
        return SetupError(f"{said} {_AGAIN}")
    return Undeliverable(said)
