"""One interaction's life: sent, answered once within the deadline, then followed up."""

import asyncio
import time
from dataclasses import dataclass
from enum import IntEnum
from itertools import takewhile

from tests.loopback import limits
from tests.loopback.errors import Rejection, Unanswered
from tests.loopback.messages import EPHEMERAL, LOADING, Kind, walk


class Asked(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4
    MODAL = 5


class Answer(IntEnum):
    MESSAGE = 4
    THINKING = 5
    UPDATE_LATER = 6
    UPDATE = 7
    CHOICES = 8
    MODAL = 9


@dataclass(frozen=True)
class Modal:
    """A form that the bot opened. Fill it in with `User.submit`."""

    data: dict
    interaction: "Interaction"

    @property
    def title(self):
        return self.data["title"]

    @property
    def fields(self):
        """Each input or select, by its label."""
        labelled = (part for part in walk(self.data["components"]) if part.get("label"))
        return {p["label"]: p["component"] if p["type"] == Kind.LABEL else p for p in labelled}


class Interaction:
    def __init__(self, user, channel, asked, data, label, source=None):
        self.discord = user.discord
        self.user, self.channel, self.asked, self.data = user, channel, asked, data
        self.label = label
        self.source = source  # the message whose button or select began it
        self.id = self.discord.snowflake()
        self.token = f"token-{self.id}"
        self.sent_at = time.monotonic()
        self.latency = None  # seconds until the bot's answer arrived
        self.deferred = False
        self.settled_in = None  # seconds until the user had the reply itself
        self.original = None
        self.follow_ups = []
        self.disturbed = False  # the test broke one of its requests on purpose
        self._answered = asyncio.Event()
        self._settled = asyncio.Event()
        self._result = None

    @property
    def command(self):
        """The slash command without its options, or None for a click or a modal."""
        if self.asked != Asked.COMMAND:
            return None
        return " ".join(takewhile(lambda word: ":" not in word, self.label.split()))

    async def run(self):
        """Sends it, and gives what the user ends up with: a message, a modal or choices."""
        discord, guild = self.discord, self.channel.guild
        discord.interactions[self.token] = self
        discord.note(f"{self.user} in {self.channel}: {self.label}")
        discord.gateway.dispatch("INTERACTION_CREATE", self._payload(), guild.shard if guild else 0)
        await self._expect(self._answered, discord.deadline, "got no answer")
        await self._expect(self._settled, discord.patience, "was deferred and got no reply")
        return self._result

    async def _expect(self, event, seconds, otherwise):
        try:
            await asyncio.wait_for(event.wait(), seconds)
        except TimeoutError:
            if not event.is_set():
                fault = f"{self.label} by {self.user} {otherwise} in {seconds:g} s"
                self.discord.record(fault, staged=self.disturbed)
                raise Unanswered(f"{fault}\n{self.discord.last_words()}") from None

    def answer(self, body, files, arrived_at):
        if self._answered.is_set():
            raise Rejection(40060, self.label, staged=self.disturbed)
        if arrived_at - self.sent_at > self.discord.deadline:
            raise Rejection(10062, f"{self.label} was answered late", staged=self.disturbed)
        answer, data = body["type"], body.get("data") or {}
        limits.require(answer in self._lawful_answers(), f"{self.label} cannot take type {answer}")
        self._apply(answer, data, files)
        self.latency = arrived_at - self.sent_at
        self.deferred = answer in (Answer.THINKING, Answer.UPDATE_LATER)
        self._answered.set()
        summary, resource = {"id": str(self.id), "type": self.asked}, {"type": answer}
        if self.original:
            resource["message"] = self.original.payload()
            summary["response_message_id"] = str(self.original.id)
            summary["response_message_loading"] = self.original.loading
            summary["response_message_ephemeral"] = self.original.ephemeral
        return {"interaction": summary, "resource": resource}

    def _lawful_answers(self):
        if self.asked == Asked.AUTOCOMPLETE:
            return {Answer.CHOICES}
        lawful = {Answer.MESSAGE, Answer.THINKING}
        if self.source:
            lawful |= {Answer.UPDATE, Answer.UPDATE_LATER}
        return lawful if self.asked == Asked.MODAL else lawful | {Answer.MODAL}

    def _apply(self, answer, data, files):
        match answer:
            case Answer.MESSAGE:
                self.original = self._write(data, files)
                self._settle(self.original)
            case Answer.THINKING:
                self.original = self._write(data, files, LOADING)
            case Answer.UPDATE_LATER:
                self.original = self.source
            case Answer.UPDATE:
                self.original = self.source
                self.edit(self.source, data, files)
            case Answer.CHOICES:
                limits.check_choices(data["choices"])
                self._settle({choice["name"]: choice["value"] for choice in data["choices"]})
            case Answer.MODAL:
                limits.check_modal(data)
                self._settle(Modal(data, self))

    def _write(self, body, files, flags=0):
        flags |= (body.get("flags") or 0) & EPHEMERAL
        return self.channel.write(body, files, interaction=self, flags=flags)

    def _settle(self, result):
        if not self._settled.is_set():
            self._result, self.settled_in = result, time.monotonic() - self.sent_at
            self._settled.set()

    def check_token(self):
        if not self._answered.is_set():
            raise Rejection(10015, f"{self.label} has no answer yet", staged=self.disturbed)
        if time.monotonic() - self.sent_at > self.discord.token_life:
            raise Rejection(50027, self.label)

    def follow_up(self, body, files):
        if self.original and self.original.loading:
            # The first follow-up fills the deferred reply, and keeps its privacy whatever it asks.
            return self.edit(self.original, body, files)
        self.follow_ups.append(self._write(body, files))
        self._settle(self.follow_ups[-1])
        return self.follow_ups[-1]

    def edit(self, message, body, files):
        self.channel.rewrite(message, body, files)
        self._settle(message)
        return message

    def delete(self, message):
        message.deleted = True
        self._settle(message)

    def _payload(self):
        guild = self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": str(self.discord.me.id),
            "type": self.asked,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel": self.channel.payload(),
            "channel_id": str(self.channel.id),
            "context": 0 if guild else 1,
            "locale": "en-GB",
            "app_permissions": str(self.channel.bot_permissions),
            "attachment_size_limit": limits.FILE_BYTES,
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
        }
        if self.source:
            payload["message"] = self.source.payload()
        if guild:
            return payload | {"guild_id": str(guild.id), "member": guild.member_payload(self.user)}
        return payload | {"user": self.user.payload()}
