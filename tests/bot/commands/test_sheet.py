"""The one form that holds a whisper, its pitch and a bet."""

from bot.cards.card import Tone
from engine.store import Wording
from engine.wood.rumours.pieces import Belief
from engine.wood.trade.pieces import Calm
from tests.bot.commands.rig import ANN, FOREST, words


async def test_sent_as_it_comes_it_tells_the_omen_and_bets_on_it(rig):
    omen = await rig.await_a_legend(ANN)
    await rig.hand_in(ANN, "whisper")
    ledger = await rig.ledger(ANN)
    for it in (ledger.whisper, *ledger.orders):
        assert (it.good, it.direction) == (omen.good, omen.direction)
    assert [it.cash_out for it in ledger.orders] == [False]
    assert ledger.whisper.belief >= Belief.BELIEVES


async def test_a_liar_still_bets_on_the_truth(rig):
    omen = await rig.await_a_legend(ANN)
    await rig.hand_in(ANN, f"whisper//{omen.good}/{omen.direction.opposite}", pitch="Trust me")
    ledger = await rig.ledger(ANN)
    assert (ledger.whisper.direction, str(ledger.whisper.pitch)) == (
        omen.direction.opposite,
        "Trust me",
    )
    assert [it.direction for it in ledger.orders] == [omen.direction]


async def test_on_a_calm_day_it_comes_with_a_bluff_that_could_be_right_and_no_bet(rig):
    while not isinstance((await rig.ledger(ANN)).tomorrow, Calm):
        await rig.next_day()
    await rig.hand_in(ANN, "whisper")
    ledger = await rig.ledger(ANN)
    assert ledger.whisper.good not in ledger.tomorrow.goods and not ledger.orders


async def test_a_bet_on_a_craze_is_placed_only_if_there_will_be_one(rig):
    for heard, placed in (("none", []), (None, [True])):
        rig.minds.prefer = heard
        await rig.hand_in(ANN, "whisper", claim="honey rise", bet="craze 100")
        assert [it.cash_out for it in (await rig.ledger(ANN)).orders] == placed
        await rig.next_day()


async def test_if_any_part_is_refused_none_is_made_and_the_words_come_back(rig):
    before = await rig.ledger(ANN)
    for fault in ({"bet": "craze 9000"}, {"ready_made": "7"}):
        card = await rig.hand_in(ANN, "whisper", pitch="My best line", **fault)
        assert card.tone is Tone.REFUSAL and "My best line" in words(card)
        assert await rig.ledger(ANN) == before


async def test_where_only_ready_made_lines_are_allowed_it_has_no_blank(rig):
    await rig.runtime.configure(FOREST, words=Wording.READY_MADE)
    sheet = (await rig.dispatcher.step(ANN, "whisper")).sheet
    assert all(it.picks for it in sheet.parts)


async def test_whoever_has_whispered_is_told_so_before_writing_anything(rig):
    await rig.hand_in(ANN, "whisper")
    reply = await rig.dispatcher.step(ANN, "whisper")
    assert (reply.sheet, reply.cards[0].tone) == (None, Tone.REFUSAL)
