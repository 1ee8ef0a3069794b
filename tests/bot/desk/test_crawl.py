"""Follows the buttons and selects that lead from the ledger, over whole chapters."""

import random

import pytest

from bot.cards.card import Tone
from bot.desk import Visitor
from bot.desk.forms import Act
from bot.desk.verbs import VERBS, parse
from engine.core.world import Move
from engine.wood import commands
from tests.bot.desk.rig import ANN, FOREST, assert_fits, controls, open_rig

UNRULY = Visitor(FOREST, "1002", "**@everyone** <@1> ||שלום|| _`[x]")
EVERY_MOVE = {it for it in vars(commands).values() if isinstance(it, type) and issubclass(it, Move)}


def is_final(step):
    verb, texts = parse(step)
    return isinstance(verb, Act) and all(texts.get(field.name) for field in verb.fields)


async def crawl(rig, who, chance, width):
    """The moves that the ledger leads to. Past a verb's first page, `width` ways are tried."""
    seen, moves, queue = set(), [], ["ledger"]
    while queue:
        step = queue.pop()
        if step in seen or step == "rematch":
            continue
        seen.add(step)
        if is_final(step):
            moves.append(step)
            continue
        for card in (await rig.desk.step(who, step)).cards:
            assert_fits(card)
            onward = [it.step.removeprefix("~") for it in controls(card)]
            deeper = [it for it in onward if it.startswith(f"{step}/")]
            queue += chance.sample(deeper, min(width, len(deeper)))
            queue += onward if step.startswith(("ledger", "counter")) else []
    return moves


async def make(rig, who, step):
    card = await rig.click(who, step)
    assert_fits(card)
    assert card.tone is not Tone.REFUSAL, f"{step} was offered, and then: {card.text}"


async def play_a_day(rig, who, chance, untried):
    """Bet the limit on every omen, which brings the magistrate, and try what is still untried."""
    for omen in (await rig.ledger(who)).omens:
        verb = "long" if omen.direction == "rise" else "short"
        assert_fits(await rig.type(who, verb, good=omen.good, amount="90%"))
    for _ in range(3):
        moves = [it for it in await crawl(rig, who, chance, 1) if it not in ("ready", "leave/yes")]
        fresh = [it for it in moves if it.partition("/")[0] in untried]
        if moves:
            step = chance.choice([it for it in fresh if it.startswith("take")] or fresh or moves)
            untried.discard(step.partition("/")[0])
            await make(rig, who, step)


@pytest.mark.slow
async def test_every_move_can_be_made_from_the_ledger_and_none_that_it_offers_is_refused():
    chance, untried = random.Random(1), set(VERBS)
    async with open_rig() as rig:
        rig.minds.prefer = "counter"
        await rig.runtime.start(FOREST, "wood", channel="glade")
        for who in (ANN, UNRULY):
            await make(rig, who, "join")
        while await rig.moment():
            for who in (ANN, UNRULY):
                await play_a_day(rig, who, chance, untried)
            for kind in ("whisper", "long"):
                untried.add(kind)
            await make(rig, ANN, "ready")
            await rig.dusk()
            for who in (ANN, UNRULY):
                for card in await rig.post_for(who):
                    assert_fits(card)
        assert not await crawl(rig, ANN, chance, 1)
        _, entries, _ = await rig.runtime.store.history(FOREST, "wood", 1)
    moves = [getattr(entry.command, "move", entry.command) for entry in entries]
    made = {type(it) for it in moves if isinstance(it, Move) and ":" not in it.patron}
    assert made == EVERY_MOVE - {Move}


@pytest.mark.slow
async def test_every_page_of_every_chooser_fits_and_leads_to_its_move(rig):
    await rig.dusk()
    reached = {step.partition("/")[0] for step in await crawl(rig, ANN, random.Random(1), 25)}
    schemes = {"whisper", "tip", "lend", "haggle", "bribe", "bend", "ally", "denounce"}
    assert reached == {"long", "short", "ready", "leave", *schemes}
