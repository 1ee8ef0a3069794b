"""Takes players' commands and clicks to the dispatcher, once it is known which forest they mean."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import discord

from bot.cards import admin
from bot.cards.card import File
from bot.cards.choosers import Candidate
from bot.commands import Caller, Dispatcher, Reply
from bot.discord import access
from bot.discord.controls import Origin
from bot.discord.links import Reach, reach
from bot.discord.members import Members
from bot.discord.recent import Recent
from bot.discord.replies import Outgoing, Work, plainly
from bot.discord.signing import server_name
from bot.game import Games
from bot.observatory import keepsake
from engine.core.world import Refusal
from engine.runtime import GiveWay, Runtime
from engine.runtime.right_of_way import mark_slow

_QUESTIONS_KEPT = 1000
_TO_SUGGEST = 1.5  # seconds, since autocomplete cannot be deferred

_InForest = Callable[[str | None], Work]


@dataclass
class Players:
    runtime: Runtime
    dispatcher: Dispatcher
    members: Members
    link: Callable[[str], str] | None
    games: Games
    give_way: GiveWay

    def __post_init__(self) -> None:
        self._saving = asyncio.Lock()
        self._waiting: Recent[_InForest] = Recent(_QUESTIONS_KEPT)  # for "which forest?", by user

    async def command(
        self, interaction: discord.Interaction, name: str, arguments: Mapping[str, str]
    ) -> Outgoing:
        async def run(forest: str | None) -> Outgoing:
            caller = await self._caller(interaction, forest, name)
            reply = await self.dispatcher.command(caller, name, arguments, key=str(interaction.id))
            return _answer(reply, caller.forest)

        if self.dispatcher.needs_no_forest(name):
            return await run(await self._forest(interaction))
        return await self._in_forest(interaction, run)

    async def step(
        self, interaction: discord.Interaction, origin: Origin, step: str, words: str = ""
    ) -> Outgoing:
        forest = origin.forest or await self._forest(interaction)
        caller = await self._caller(interaction, forest, step)
        key = str(interaction.id) if words else None
        reply = await self.dispatcher.step(caller, step, origin.moment, words, key)
        return _answer(reply, caller.forest)

    async def hand_in(
        self, interaction: discord.Interaction, origin: Origin, step: str, answers: dict[str, str]
    ) -> Outgoing:
        caller = await self._caller(interaction, origin.forest, step)
        key = str(interaction.id)
        reply = await self.dispatcher.hand_in(caller, step, origin.moment, answers, key)
        return _answer(reply, caller.forest)

    async def suggest(
        self, interaction: discord.Interaction, name: str, parameter: str, typed: Mapping[str, str]
    ) -> Sequence[Candidate]:
        try:
            if forest := await self._forest(interaction):
                async with asyncio.timeout(_TO_SUGGEST):
                    await self.members.admit(interaction, forest)
        except (Refusal, TimeoutError):
            forest = None
        caller = Caller(forest, str(interaction.user.id))
        return await self.dispatcher.suggest(caller, name, parameter, typed)

    async def observatory(self, interaction: discord.Interaction) -> Outgoing:
        async def run(forest: str | None) -> Outgoing:
            if forest is None:
                raise Refusal("Each server has its own observatory. Ask for it in yours.")
            await self.members.admit(interaction, forest)
            if self.link is None:
                raise Refusal("The observatory is not running. The bot's log says why.")
            settings = await self.runtime.settings(forest)
            if settings.observatory_key is None:
                raise Refusal("An admin has shut this forest's observatory.")
            link = self.link(settings.observatory_key)
            if reach(link) is Reach.MACHINE:
                trusted = access.is_admin(interaction, settings)
                card = admin.observatory_unpublished(link if trusted else None)
            else:
                card = admin.observatory(link, local_network=reach(link) is Reach.NETWORK)
            return Outgoing([card], Origin(forest))

        return await self._in_forest(interaction, run)

    async def keepsake(self, interaction: discord.Interaction, origin: Origin) -> Outgoing:
        await self.members.admit(interaction, origin.forest)
        mark_slow()
        game = origin.moment[:2] if origin.moment else ("", 0)
        async with self._saving:  # one at a time, as it is the heaviest thing that a press can ask
            data = await keepsake.file(
                self.games, self.runtime.store, origin.forest, game, self.give_way
            )
        if not data:
            raise Refusal("Only a finished game can be saved.")
        return plainly(admin.keepsake(File(f"{game[0]}-{game[1]}.html", data)))

    # Which forest a DM is about

    async def ask_which_forest(self, interaction: discord.Interaction) -> Outgoing:
        self._waiting.take(interaction.user.id)
        if not (forests := await self._forests(interaction)):
            raise Refusal("You belong to no forest yet. Use `/join` in a server that has one.")
        names = {forest: server_name(interaction.client, forest) for forest in forests}
        return plainly(admin.which_forest(names))

    async def choose_forest(self, interaction: discord.Interaction, forest: str) -> Outgoing:
        if forest not in await self._forests(interaction):
            raise Refusal("You no longer belong to that forest. `/forest` lists yours.")
        await self.runtime.choose_forest(str(interaction.user.id), forest)
        if run := self._waiting.take(interaction.user.id):
            return replace(await run(forest), in_place=True)
        return Outgoing([admin.FOREST_CHOSEN], Origin(forest), in_place=True)

    async def _in_forest(self, interaction: discord.Interaction, run: _InForest) -> Outgoing:
        forest = await self._forest(interaction)
        if forest or not await self._forests(interaction):
            return await run(forest)
        question = await self.ask_which_forest(interaction)
        self._waiting.keep(interaction.user.id, run)
        return question

    async def _forest(self, interaction: discord.Interaction) -> str | None:
        if interaction.guild_id:
            return str(interaction.guild_id)
        return await self.runtime.chosen_forest(str(interaction.user.id))

    async def _forests(self, interaction: discord.Interaction) -> list[str]:
        return await self.runtime.forests_of(str(interaction.user.id))

    async def _caller(
        self, interaction: discord.Interaction, forest: str | None, asked: str
    ) -> Caller:
        user = str(interaction.user.id)
        if forest is None:
            return Caller(None, user)
        try:
            member = await self.members.admit(
                interaction, forest, afresh=self.dispatcher.enrols(asked)
            )
        except Refusal:
            if self.dispatcher.needs_no_forest(asked):
                return Caller(None, user)
            raise
        barred = access.barred(member, await self.runtime.settings(forest))
        return Caller(forest, user, member.display_name, barred)


def _answer(reply: Reply, forest: str | None) -> Outgoing:
    return Outgoing(reply.cards, Origin(forest or "", reply.moment), reply.replace, reply.sheet)
