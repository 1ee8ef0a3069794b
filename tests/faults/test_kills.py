"""A table plays chapter after chapter while its bot is killed a hundred times.

The seed fixes each kill's kind, its moves and its delay. Where it then lands is up to the
scheduler, so that is counted afterwards, from what the dead bot left behind.
"""

import asyncio
import math
import random
import time
from collections import Counter

import pytest

from engine.core.world import EVERYONE, Answered, Move
from tests.bot.discord.tables import GOODS, REFUSED, Table, done, title
from tests.faults import stored
from tests.faults.audit import audit

pytestmark = pytest.mark.slow

SEED = 11
KILLS = {
    "at_start_up": 8,
    "amid_commands": 14,
    "in_a_hearing": 12,
    "before_a_commit": 10,
    "before_a_receipt": 14,
    "while_creatures_think": 16,
    "as_dusk_ends": 12,
    "before_discord_replies": 14,
}


class Ordeal:
    """Each method named in KILLS takes a running bot to that moment, and kills it."""

    def __init__(self, discord, bot, models, thinking):
        self.discord, self.bot, self.models, self.thinking = discord, bot, models, thinking
        self.table = Table(discord, patrons=("Ada", "Bob", "Cy"))
        self.dice = random.Random(SEED)
        self.sent = {}  # each move's interaction, with the task that awaits its reply
        self.cut_off = set()  # those of them that a kill left with no reply
        self.landed = Counter()
        self.hearing = False  # a model holds a pitch that it has not answered

    async def live_and_die(self, kind, life):
        self.bot.env["LOOPBACK_SEED"] = str(SEED + life)
        self.discord.note(f"life {life} is to end {kind}")
        self.thinking.set()
        await self.bot.start(wait=kind != "at_start_up")
        if kind != "at_start_up":
            await self.repeat_unanswered()
            await self.reach_an_open_day()
        self.hearing = False
        await getattr(self, kind)()
        self.count_where_it_landed()

    async def at_start_up(self):
        await self.kill_within(0.3)

    async def amid_commands(self):
        await asyncio.wait(await self.make_moves(6), return_when=asyncio.FIRST_COMPLETED)
        await self.kill_within(0.005)

    async def in_a_hearing(self):
        self.thinking.clear()
        pitch = f"I counted {len(self.sent)} empty hives"
        words = {"creature": "oona", "good": "honey", "direction": "rise", "pitch": pitch}
        reply = await self.send(self.dice.choice(self.table.patrons), "whisper", words)
        while not (reply.done() or self.hearing):  # it is refused if they have whispered today
            await asyncio.sleep(0.01)
            self.hearing = any(pitch in str(it.body) for it in self.models.requests)
        await self.kill_within(0.01)

    async def before_a_commit(self):
        await asyncio.wait(await self.make_moves(1))
        with stored.locked(self.bot):
            await self.make_moves(2)
            await asyncio.sleep(0.05)
            await self.kill_within(0.05)

    async def before_a_receipt(self):
        mishap = self.discord.trouble.fail("callback", 502, times=math.inf)
        await self.make_moves(3)
        await self.discord.until(lambda: mishap.struck)
        await self.kill_within(0.01)
        await asyncio.sleep(0.02)  # for what the bot had already put on the wire
        mishap.cancel()

    async def while_creatures_think(self):
        await self.hold_a_dusk()
        await self.kill_within(0.02)

    async def as_dusk_ends(self):
        await self.hold_a_dusk()
        self.thinking.set()
        await self.kill_within(0.25)

    async def before_discord_replies(self):
        places = self.dice.choice([[self.table.channel], [it.dm for it in self.table.patrons]])
        hold = self.discord.trouble.delay
        mishaps = [hold("post", 0.1, times=math.inf, where=where) for where in places]
        await self.table.admin.slash("wood advance")
        await self.discord.until(lambda: any(it.struck for it in mishaps))
        await self.kill_within(0.1)
        for mishap in mishaps:
            mishap.cancel()
        await asyncio.sleep(0.1)  # the post that was held arrives all the same

    async def kill_within(self, seconds):
        await asyncio.sleep(self.dice.uniform(0, seconds))
        assert self.bot.running, self.discord.last_words()
        await self.bot.kill()

    async def hold_a_dusk(self):
        self.thinking.clear()
        await asyncio.wait(await self.make_moves(2, heard=False))
        day = stored.clock(self.bot, self.table)["moment"]
        await self.table.admin.slash("wood advance")

        def begun():
            clock = stored.clock(self.bot, self.table)
            return not clock or clock["dusk"] or clock["moment"] != day

        await self.discord.until(begun, "last call")

    async def reach_an_open_day(self):
        def lull():
            clock = stored.clock(self.bot, self.table)
            [(uptime,)] = stored.rows(self.bot, "SELECT value FROM notes WHERE name = 'uptime'")
            return not clock or clock["deadline"] > uptime

        await self.discord.until(lull, "a dusk that was cut off to end")
        while title(await self.table.admin.slash("wood status")) == REFUSED:
            self.discord.note("the bot has not yet heard of the server")
        if not stored.clock(self.bot, self.table):
            done(await self.table.admin.slash("wood start", pace="slow", days=8))
            await asyncio.wait([await self.send(it, "join", {}) for it in self.table.patrons])

    async def make_moves(self, count, *, heard=True):
        return [await self.send(*self.any_move(heard)) for _ in range(count)]

    def any_move(self, heard):
        """With `heard`, it may be one that waits for a creature's answer."""
        dice = self.dice
        patron, rival = dice.sample(self.table.patrons, 2)
        good, creature = dice.choice(GOODS), dice.choice(["oona", "gorse", "murk"])
        claim = {"good": good, "direction": dice.choice(["rise", "fall"])}
        amount = str(dice.randint(10, 40))
        moves = [
            ("long", {"good": good, "amount": amount}),
            ("short", {"good": good, "amount": amount}),
            (dice.choice(["back", "call"]), {"good": good}),
            ("tip", {"patron": rival.name, **claim}),
            ("whisper", {"creature": creature, **claim}),
            ("lend", {"creature": creature, "rate": "1%", "days": "1"}),
        ]
        return patron, *dice.choice(moves if heard else moves[:-2])

    async def send(self, patron, command, options):
        reply = asyncio.create_task(patron.slash(command, **options))
        await asyncio.sleep(0)
        self.sent[next(reversed(self.discord.interactions.values()))] = reply
        return reply

    async def repeat_unanswered(self):
        """Each interaction that got no answer comes again, under the same id."""
        for asked, reply in self.sent.items():
            if not reply.done():
                reply.cancel()
                if asked.latency is None:
                    asked.sent_at = time.monotonic()
                    await asked.run()

    def count_where_it_landed(self):
        unanswered = {it for it in self.sent if not it.original or it.original.loading}
        waiting = {str(asked.id) for asked in unanswered - self.cut_off}
        self.cut_off |= unanswered
        applied = {key for (key,) in stored.rows(self.bot, "SELECT key FROM log")}
        letters = stored.rows(self.bot, "SELECT nonce || '-0', audience FROM outbox")
        arrived = {audience for nonce, audience in letters if nonce in self.discord.nonces}
        self.landed.update(
            {
                "in mid-command": bool(waiting),
                "in mid-hearing": self.hearing,
                "in mid-dusk": stored.in_mid_dusk(self.bot, self.table),
                "in mid-delivery": bool(letters),
                "between a commit and its receipt": bool(waiting & applied),
                "between a post and its crossing off": EVERYONE in arrived,
                "between a DM and its crossing off": bool(arrived - {EVERYONE}),
            }
        )


async def test_a_hundred_kills_lose_nothing_and_double_nothing(discord, bot, models, thinking):
    ordeal = Ordeal(discord, bot, models, thinking)
    kinds = list(Counter(KILLS).elements())
    ordeal.dice.shuffle(kinds)
    await bot.start()
    await ordeal.reach_an_open_day()
    await bot.stop()
    for life, kind in enumerate(kinds):
        await ordeal.live_and_die(kind, life)

    thinking.set()
    await bot.start()
    await ordeal.repeat_unanswered()
    await ordeal.table.hurry_until("Every secret")
    await ordeal.table.settle()
    assert await bot.stop() == 0
    log = await audit(bot, ordeal.table)

    made, unsure = set(), set()
    for asked in ordeal.sent:
        reply, key = asked.original, str(asked.id)
        if not reply.loading and title(reply) != REFUSED:
            done(reply)
            made.add(key)
        elif asked in ordeal.cut_off:  # its first coming may have counted
            unsure.add(key)
    applied = Counter(entry.key for entry in log if _by_a_person(entry.command))
    assert applied.keys() - unsure == made
    assert set(applied.values()) == {1}

    print(f"{len(made)} moves in {log[-1].moment.chapter} chapters. Kills: {dict(ordeal.landed)}")
    assert len(kinds) == 100 and len(made) >= 100 and log[-1].moment.chapter >= 3
    assert min(ordeal.landed.values()) >= 4, ordeal.landed
    for moment in ("in mid-command", "in mid-dusk", "in mid-delivery"):
        assert ordeal.landed[moment] >= 15, ordeal.landed


def _by_a_person(command):
    move = command.move if isinstance(command, Answered) else command
    return isinstance(move, Move) and not move.patron.startswith("house:")
