"""A server's worth of Patrons, who read the game's messages as people do."""

import asyncio
import re
import time
from typing import NamedTuple

from engine.wood.rumours.hearing import SOFT_SPOTS
from engine.wood.rumours.pitches import APPEALS

GOODS = ("acorns", "berries", "honey", "mushrooms", "firewood")
REFUSED = "Nothing has changed"
_OMEN = re.compile(r"Tomorrow night\*\*\s(.+)\.")
_QUESTION = re.compile(r"^(\*\*[^*\n]*\?\*\*|[\w ,]+\?)$", re.MULTILINE)


class Legend(NamedTuple):
    good: str
    direction: str

    @property
    def side(self):
        return "long" if self.direction == "rise" else "short"

    @property
    def opposite(self):
        return "fall" if self.direction == "rise" else "rise"


def patient(discord):
    """A busy machine must not fail a test. Deferring in time has a test of its own."""
    discord.deadline, discord.patience = 30, 60


def omen(message):
    """What a private card says of tomorrow night, be it a legend or a calm."""
    found = _OMEN.search(message.text)
    return found and found[1]


def legend(message):
    found = re.search(r"(\w+) will (rise|fall)", (omen(message) or "").lower())
    return found and Legend(*found.groups())


def labels(message, *beginnings):
    return [label for label in message.buttons if label.startswith(beginnings)]


def latest_dawn(patron):
    return [letter for letter in patron.dm.messages if "Ready" in letter.buttons][-1]


def title(message):
    """Of its last card."""
    return ["", *re.findall("^### (.*)", message.text, re.MULTILINE)][-1].replace("\\", "")


def done(reply):
    """A private reply that is no refusal and no fault."""
    assert reply.ephemeral
    assert title(reply) != REFUSED and "undergrowth" not in title(reply), reply
    return reply


def refusal(reply):
    assert (reply.ephemeral, title(reply)) == (True, REFUSED), reply
    return reply.text.replace("\\", "")


async def choose(user, message, *path):
    """Follows labels from one card to the next, be they on buttons or in selects."""
    for label in path:
        on_a_button = any(label.casefold() in button.casefold() for button in message.buttons)
        message = await (user.click if on_a_button else user.pick)(message, label)
    return message


async def see_through(user, message):
    """Takes the first answer to every question, until the move is made."""
    while _QUESTION.search(message.text):
        message = await choose(user, message, [*message.options, *message.buttons][0])
    return message


async def whisper_well(patron, good, direction, taken):
    """To a councillor, not yet `taken`, whose soft spot one of today's pitches fits."""
    form = await choose(patron, await patron.slash("ledger", patron.dm), "Whisper")
    hand = form.fields["Or a ready-made pitch"]["options"]
    shown = [f"{it['label']} {it.get('description', '')}".strip() for it in hand]
    dealt = {appeal for pitch, appeal in APPEALS.items() if pitch in shown}
    fitting = [it for it, spot in SOFT_SPOTS.items() if spot in dealt]
    taken.add(creature := min(fitting, key=taken.__contains__))
    return await patron.slash("whisper", creature=creature, good=good, direction=direction)


class Table:
    def __init__(self, discord, name="The Glade", patrons=("Ada", "Bob"), **where):
        self.discord = discord
        self.guild = discord.guild(name, **where)
        self.channel = self.guild.general
        self.patrons = [self.guild.member(who, admin=not n) for n, who in enumerate(patrons)]
        self.admin = self.patrons[0]

    async def start(self, days=6, *, join=True, pace="slow"):
        """At a pace so slow that only the test ever ends a day. With `join`, it is begun."""
        last = self.last_post
        options = {"pace": pace} if pace else {}
        done(await self.admin.slash("wood start", self.channel, days=days, **options))
        self.opening = await self.channel.wait_for("The market is open", after=last)
        for patron in self.patrons if join else ():
            done(await patron.slash("join", self.channel))
        if join:
            done(await self.admin.slash("wood begin", self.channel))
        return self

    @property
    def last_post(self):
        return next(reversed(self.channel.messages), None)

    async def dusk(self, day):
        """Waits for a day's digest."""
        return await self.channel.wait_for(f"Dusk, day {day} of")

    async def advance(self, day):
        done(await self.admin.slash("wood advance", self.channel))
        return await self.dusk(day)

    async def status(self):
        return done(await self.admin.slash("wood status", self.channel)).text

    async def status_says(self, words):
        give_up = time.monotonic() + self.discord.patience
        while words not in (status := await self.status()) or "is falling" in status:
            assert time.monotonic() < give_up, f"The status never said {words!r}: {status}"
            await asyncio.sleep(0.05)
        return status

    async def ledger(self, patron):
        return done(await patron.slash("ledger", self.channel))

    async def settle(self):
        """Waits until any dusk is over, and every letter has arrived or been set aside."""
        return await self.status_says("\n0 waiting")

    async def hurry_until(self, words):
        """Ends one day or phase after another, and gives the post that says `words`."""
        hurried = give_up = None
        while "No game is on" not in (status := await self.settle()):
            today = status.partition("\n")[0]
            if today == hurried:  # its dusk has yet to begin
                assert time.monotonic() < give_up, f"The day never ended: {status}"
                continue
            done(await self.admin.slash("wood advance", self.channel))
            hurried, give_up = today, time.monotonic() + self.discord.patience
        return await self.channel.wait_for(words)
