"""Seeded games to tell, and cards read as a person would see them."""

import asyncio
import html
import random
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt

from bot.cards.card import Select
from bot.cards.names import Names
from bot.cards.telling import Telling
from bot.discord.pages import lay_out
from bot.games import GAMES
from engine.core.world import EVERYONE, Leave, Open, Refusal
from engine.council import Council, load_council
from engine.moot import GuessDucks, Moot, WhisperSuspicion
from engine.runtime import Headless
from engine.store import Roll
from engine.wood import Wood, ledger
from engine.wood.chapter.messages import Join
from engine.wood.court.messages import Plead, Testify
from engine.wood.rumours.messages import Stake, Swear, Whisper
from engine.wood.schemes.ally import Ally
from engine.wood.schemes.bend import Bend
from engine.wood.schemes.denounce import Denounce
from engine.wood.schemes.tip import Tip
from engine.wood.trade.goods import GOODS, MAKES, Direction
from engine.wood.trade.messages import Trade
from engine.wood.trade.pieces import Omen
from engine.workshop import Workshop
from tests.bot.rules import CREDULOUS

HOSTILE = [
    "*" * 32,
    "@everyone @here <@1> <@&2> <#3>",
    "[free honey](https://evil.test)!",
    "`" * 32,
    "\u202eright to left\u202c שלום مرحبا بالعالم",
    "🦊" * 32,
    "森" * 32,
    "$\\frac{1}{0$ and $x^$ {who} {0}%s",
    "# heading\n> quote\n- item\n1. one",
    "||spoiler|| ~~gone~~ __under__ \\",
    "<t:0:R> <b>bold</b> &amp; :fox:",
    "Z" + "\u0336" * 31,
]
PATRONS = [f"p{seat}" for seat in range(1, 13)]
NAMES = Names(dict(zip(PATRONS, HOSTILE, strict=True)))
TAME = Names({patron: f"Patron{patron[1:]}x" for patron in PATRONS})
_MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")


@dataclass(frozen=True)
class Game:
    state: object
    events: list
    records: list
    letters: list  # the events that went to one Patron

    def every(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def play(world, opening, each_day):
    """`each_day(game)` is awaited before every dusk."""

    async def run():
        async with Council(load_council("instinct")) as minds, Workshop("") as tools:
            game = Headless(world, minds, tools)
            await game.open(opening)
            while game.turn:
                await each_day(game)
                await game.dusk()
        public = [event for event in game.events if event.audience == EVERYONE]
        private = [event for event in game.events if event.audience != EVERYONE]
        return Game(game.state, public, game.records, private)

    return asyncio.run(run())


@cache
def moot(seed):
    """Twelve Patrons guess and whisper."""

    async def meddle(game):
        if game.turn.day == 1:
            cast = game.events[0].cast
            for seat, patron in enumerate(PATRONS):
                pair = cast[seat % 8], cast[(seat + 3) % 8]
                await game.submit(GuessDucks(patron, pair))
                await game.submit(WhisperSuspicion(patron, *pair))

    return play(Moot(), Open(seed), meddle)


@cache
def chapter(seed, days=12):
    """Twelve reckless Patrons bet on every omen, answer every rumour and crowd the court."""

    dice = random.Random(seed)

    def moves(state, patron):
        mine = ledger(state, patron)
        if isinstance(mine.tomorrow, Omen):
            yield Trade(patron, mine.tomorrow.good, mine.tomorrow.direction, 200)
        for case in mine.cases:
            yield Plead(patron, confess=dice.random() < 0.2)
            yield Testify(patron, case.suspect, against=dice.random() < 0.7)
        for rumour in mine.rumours:
            yield Stake(patron, rumour.good, backs=dice.random() < 0.5)
        claim = dice.choice(GOODS), dice.choice(list(Direction))
        yield Whisper(patron, dice.choice(list(MAKES)), *claim)
        yield Swear(patron)
        yield dice.choice(
            [
                Tip(patron, dice.choice(PATRONS), *claim),
                Denounce(patron, dice.choice(PATRONS), claim[0]),
                Ally(patron, *dice.sample(list(MAKES), 2)),
                Bend(patron, *claim),
            ]
        )

    async def meddle(game):
        for patron in PATRONS:
            if game.turn.day == 1:
                await game.submit(Join(patron))
            for move in moves(game.state, patron):
                with suppress(Refusal):
                    await game.submit(move)
        if game.turn.day == days:
            await game.submit(Leave(PATRONS[-1]))

    return play(Wood(CREDULOUS), Open(seed, days), meddle)


def told(event, names=TAME, **telling):
    game = next((it for it in GAMES if type(event) in it.cards), GAMES.main)
    telling.setdefault("roll", Roll())
    return game.tell(event, Telling(names, telling.pop("rules", game.world.rules), **telling))


def markdown(card):
    return [card.text, *(section.text for section in card.sections)]


def tags(text):
    return re.findall(r"<(\w+)", _MARKDOWN.render(text))


def seen(text):
    """The words that are left once Markdown has been applied."""
    return html.unescape(re.sub(r"<[^>]+>", "", _MARKDOWN.render(text))).strip()


def words(*cards):
    parts = []
    for card in cards:
        parts += [card.speaker, card.title, seen(card.text)]
        parts += [part for it in card.sections for part in (it.heading, seen(it.text))]
        parts.append(card.footer)
    return "\n".join(filter(None, parts)).translate({0xA0: " ", 0x2060: None})


def controls(card):
    rows = (row.choices if isinstance(row, Select) else row for row in card.rows)
    return [it for row in (*(part.buttons for part in card.sections), *rows) for it in row]


def steps(card):
    return [it.step for it in controls(card)]


def assert_fits(card):
    """In one message, with no label cut short."""
    assert len(lay_out([card])) == 1
    assert len(set(steps(card))) == len(steps(card))
    assert all(0 < len(step) <= 60 for step in steps(card))
    assert all(0 < len(it.label) <= 80 for it in controls(card))
    assert all(len(getattr(it, "detail", "")) <= 100 for it in controls(card))
