"""Follows the buttons and selects that lead from the ledger and from each dawn's card."""

import random

import pytest

from bot.cards.card import Tone
from bot.cards.steps import wants_words
from bot.commands import Caller
from bot.commands.context import Context
from bot.commands.forms import Act
from bot.games import GAMES
from bot.games.wood.words import side
from engine.core.world import Move, Refusal
from engine.wood.rumours.messages import Swear, WithdrawWhisper
from engine.wood.schemes.scheme import SCHEMES
from engine.wood.trade.goods import GOODS
from engine.wood.trade.messages import Close
from engine.wood.trade.pieces import Omen
from engine.wood.world import Wood
from tests.bot.commands.rig import ANN, BEN, FOREST, assert_fits, controls, open_rig

UNRULY = Caller(FOREST, "1002", "**@everyone** <@1> ||שלום|| _`[x]")
EVERY_MOVE = {it for it in Wood.messages if issubclass(it, Move)}
LOOKS = {"market", "standings", "creature", "why", "help", "rematch"}


def steps(card):
    return [it.step.removeprefix("~") for it in controls(card)]


def move_of(ctx, step):
    """The move that a step makes, which the rules must allow. None if it only asks, or looks."""
    name, *texts = step.split("/")
    if not isinstance(verb := GAMES.main.verb(name), Act):
        return None
    given = dict(zip((it.name for it in verb.fields), texts, strict=False))
    try:
        if len(values := verb.read(ctx, given, typed=False)) < len(verb.fields):
            return None
        ctx.rehearse(move := verb.move(ctx, values))
    except Refusal as refusal:
        pytest.fail(f"{step} was offered, and then: {refusal}")
    return move


async def follow(rig, who, step):
    card = await rig.click(who, step, "My *own* words." * wants_words(step))
    assert_fits(card)
    assert card.tone is not Tone.REFUSAL, f"{step} was offered, and then: {card.text}"
    return card


async def crawl(rig, who, roots, chance, width):
    """The moves that these steps lead to. Of each chooser's options, `width` are tried."""
    ctx = await Context.begin(rig.runtime, GAMES, who)
    seen, moves, queue = set(LOOKS), {}, list(roots)
    while queue:
        if (step := queue.pop()) in seen:
            continue
        seen.add(step)
        if move := move_of(ctx, step):
            moves[step] = move
        elif step.startswith(("ledger", "today", "counter")):
            queue += steps(await follow(rig, who, step))
        else:
            # The menu lists every scheme, and one that cannot be used today says why.
            onward = steps(
                await (rig.click(who, step) if step in SCHEMES else follow(rig, who, step))
            )
            deeper = [it for it in onward if depth(it) > depth(step)]
            queue += chance.sample(deeper, min(width, len(deeper)))
    return moves


def depth(step):
    return sum(map(bool, step.split("/")))


async def play_a_day(rig, who, dawn, chance, made):
    """Takes the dawn card's advice, which is the way into court, and tries what is untried."""
    roots, advice = steps(dawn), []
    ledger = await rig.ledger(who)
    if ledger.may_bet and isinstance(omen := ledger.tomorrow, Omen):
        advice.append(f"{side(omen.direction)}/{omen.good}")
        roots.append(advice[-1])
    elif ledger.may_bet and Close not in made:  # only a bet on no omen is offered a way out
        for step in (f"long/{good}/50" for good in GOODS):
            await follow(rig, who, step)
        roots.append("whisper//honey/rise")
    advice += ["whisper"] if {Swear, WithdrawWhisper, Close} - made else []
    while True:
        moves = await crawl(rig, who, roots, chance, 1)
        moves = {step: it for step, it in moves.items() if not step.startswith(("ready", "leave"))}
        advised = [step for step in moves if step.startswith(tuple(advice))]
        untried = [step for step, it in moves.items() if type(it) not in made]
        if not (choices := advised or untried):
            return
        made.add(type(moves[step := chance.choice(choices)]))
        advice = [it for it in advice if not step.startswith(it)]
        roots = steps(await follow(rig, who, step))


async def play_a_chapter(rig, chance, made):
    """Gives the kinds of move that the log shows the humans to have made."""
    opened = await rig.runtime.start(FOREST, "wood", channel="glade", days=6)
    for who in (ANN, UNRULY):
        await follow(rig, who, "join")
    while await rig.moment():
        for who, dawn in [(it, await rig.dawn(it)) for it in (ANN, UNRULY)]:
            assert_fits(dawn)
            await play_a_day(rig, who, dawn, chance, made)
            await follow(rig, who, "ready")
        await rig.runtime.settle(FOREST)
    assert not await crawl(rig, ANN, ["ledger"], chance, 1)
    _, entries, _ = await rig.runtime.store.history(FOREST, "wood", opened.chapter)
    moves = [getattr(entry.command, "move", entry.command) for entry in entries]
    return {type(it) for it in moves if isinstance(it, Move) and ":" not in it.patron}


@pytest.mark.slow
async def test_every_move_can_be_made_by_buttons_and_none_that_is_offered_is_refused():
    chance, made, unmade = random.Random(1), set(), set(EVERY_MOVE)
    async with open_rig() as rig:
        rig.minds.prefer = "counter"
        for _ in range(6):
            if unmade:
                unmade -= await play_a_chapter(rig, chance, made)
                await rig.runtime.configure(FOREST, house=0)  # or the house may hog the dock
    assert not unmade


@pytest.mark.slow
async def test_every_page_of_every_chooser_fits_and_leads_to_its_move(rig):
    await rig.click(BEN, "whisper/oona/honey/rise/1")
    await rig.dusk()
    moves = await crawl(rig, ANN, ["ledger"], random.Random(1), 25)
    reached = {step.partition("/")[0] for step in moves}
    assert reached == {"whisper", "back", "call", "long", "short", "ready", "leave", *SCHEMES}
