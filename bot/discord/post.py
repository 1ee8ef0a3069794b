"""Delivers the outbox's letters to channels and DMs."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import replace

import aiohttp
import discord

from bot.cards import admin
from bot.cards.card import Card
from bot.cards.letters import tell
from bot.discord import codes
from bot.discord.allowance import Allowance
from bot.discord.controls import Origin
from bot.discord.easel import Easel, Finished
from bot.discord.fitting import clip
from bot.discord.pages import Page, lay_out
from bot.discord.recent import Recent
from bot.discord.signing import signed
from engine.core.errors import SetupError
from engine.runtime import ChannelLost, GiveWay, Letter, Stale, Undeliverable, single_file

_PATRONS_REMEMBERED = 20_000
_POSTS_REMEMBERED = 5_000
_FRESH = 2.0  # seconds for which the deadline in a letter is taken to hold
_AGAIN = "It will be tried again."


class Post:
    def __init__(
        self, client: discord.Client, easel: Easel, allowance: Allowance, give_way: GiveWay
    ) -> None:
        self._client = client
        self._easel = easel
        self._allowance = allowance
        self._give_way = give_way
        self.line_up = single_file(self._wait_for_room)  # the runtime's
        self.logged_in = asyncio.Event()
        self.missed: Recent[Card] = Recent(_PATRONS_REMEMBERED)  # a note for the user's next reply
        # discord.py remembers only 128, and opening a DM afresh has a rate limit of its own.
        self._dms: Recent[int] = Recent(_PATRONS_REMEMBERED)
        self._posted: Recent[int] = Recent(_POSTS_REMEMBERED)  # a public letter's first message

    async def _wait_for_room(self) -> None:
        await self.logged_in.wait()
        await self._allowance.room()
        await self._give_way()

    async def deliver(self, letter: Letter) -> None:
        """The runtime's `Deliver`. An error that is not `Undeliverable` brings another try."""
        if not letter.destination.isdecimal():
            raise Undeliverable("Its reader is not on Discord.")
        try:
            channel = self._client.get_partial_messageable(await self._channel_id(letter))
            pages = (page for card in self._cards(letter) for page in lay_out([card]))
            for number, page in enumerate(pages):
                sent = await self._send(channel, page, letter, f"{letter.id}-{number}")
                if sent and letter.public and number == 0:
                    self._posted.keep(letter.id, sent.id)
        except discord.HTTPException as error:
            raise self._meaning(error, letter) from None
        except (aiohttp.ClientError, OSError) as error:
            raise SetupError(
                f"Discord cannot be reached ({type(error).__name__}). {_AGAIN}"
            ) from None
        if not letter.public:
            self.missed.take(int(letter.destination))

    async def revise(self, letter: Letter) -> None:
        """Work a late narrator's line into a post, which it always leads. The buttons stay."""
        if posted := self._posted.take(letter.id):
            page = lay_out(tell(letter)[:1])[0]
            new = await self._easel.finish(page, Origin(letter.forest, letter.moment))
            if len(new.files) < len(page.charts):
                return  # the line is not worth the chart that the edit would take away
            channel = self._client.get_partial_messageable(int(letter.destination))
            await channel.get_partial_message(posted).edit(
                embeds=new.embeds,
                attachments=new.files,
                allowed_mentions=discord.AllowedMentions.none(),
            )

    def _cards(self, letter: Letter) -> Sequence[Card]:
        cards = tell(letter)
        return cards if letter.public else signed(cards, self._client, letter.forest)

    async def _channel_id(self, letter: Letter) -> int:
        address = int(letter.destination)
        if letter.public:
            return address
        began = time.monotonic()
        dm = self._dms.get(address) or (await self._client.create_dm(discord.Object(address))).id
        self._dms.keep(address, dm)
        if time.monotonic() - began > _FRESH:  # after a restart, thousands may queue to be opened
            raise Stale
        return dm

    async def _send(
        self, channel: discord.PartialMessageable, page: Page, letter: Letter, nonce: str
    ) -> discord.Message | None:
        """The message, if it went whole and so may be revised."""

        async def send(message: Finished) -> discord.Message:
            # With a nonce, discord.py asks Discord to enforce it: a second try posts nothing.
            return await channel.send(
                embeds=message.embeds, files=message.files, view=message.view, nonce=nonce
            )

        origin = Origin(letter.forest, letter.moment)
        try:
            return await send(await self._easel.finish(page, origin))
        except discord.HTTPException as error:
            if error.code == codes.NO_PERMISSION and page.charts:
                await send(await self._easel.finish(page, origin, charts=False))
            elif error.code == codes.AUTOMOD:
                # Its buttons may be the only way to join or to plead.
                stand_in = replace(lay_out([admin.BLOCKED])[0], rows=page.rows)
                await send(await self._easel.finish(stand_in, origin))
            else:
                raise
        return None

    def _meaning(self, error: discord.HTTPException, letter: Letter) -> Exception:
        said = f"Discord said {error.code or error.status}: {clip(error.text, 200)}."
        if letter.public and error.code in codes.PLACE_LOST:
            return ChannelLost(said)
        if not letter.public and error.code in codes.PLACE_LOST | codes.DMS_CLOSED:
            self._dms.take(int(letter.destination))
            self.missed.keep(int(letter.destination), admin.DMS_CLOSED)
            return Undeliverable(said)
        if error.code in {codes.AUTOMOD, *codes.REJECTED}:
            return Undeliverable(said)
        return SetupError(f"{said} {_AGAIN}")  # logged as one line, since it is no bug
