import asyncio
import re
from dataclasses import replace

import pytest

from bot.cards.card import Tone, Weight
from bot.commands import Caller, Dispatcher
from bot.games.wood.schemes import SCHEMES
from bot.games.wood.words import side
from engine.core.world import Leave
from engine.wood.court.messages import Verdict
from engine.wood.phrases import Source
from engine.wood.rumours.hearing import SOFT_SPOTS
from engine.wood.rumours.pieces import Belief
from engine.wood.rumours.pitches import APPEALS
from engine.wood.schemes.lend import Lend
from engine.wood.schemes.scheme import Stage
from engine.wood.trade.goods import Direction, Good
from engine.wood.trade.pieces import Omen
from tests.bot.commands.rig import ANN, BEN, FOREST, assert_fits, controls, open_rig, words
from tests.bot.rules import RULES


async def take_the_usual(rig, who, chooser):
    (usual,) = (it for it in controls(chooser) if it.weight is Weight.MAIN)
    return await rig.click(who, usual.step), int(usual.label)


def claim(whisper):
    return whisper.creature, whisper.good, whisper.direction


def bets(ledger):
    return [(it.good, it.direction, it.amount) for it in ledger.orders]


async def accuse(rig, who):
    """Wins on every omen, until the day of a trial."""
    while not (ledger := await rig.ledger(who)).case:
        if isinstance(omen := ledger.tomorrow, Omen):
            await rig.type(who, side(omen.direction), good=omen.good, amount="all")
        await rig.next_day()
    return ledger


async def test_an_omen_is_bet_on_in_two_taps_and_a_later_dawn_says_what_it_made(rig):
    omen = await rig.await_a_legend(ANN)
    letter = await rig.dawn(ANN)
    assert f"{omen.good} will {omen.direction}" in words(letter).lower()
    await rig.type(ANN, "whisper", creature="oona", good=omen.good, direction=omen.direction)
    await rig.type(ANN, "withdraw", what="whisper")
    chooser = await rig.press(ANN, await rig.type(ANN, "today"), "Bet on")
    _, amount = await take_the_usual(rig, ANN, chooser)
    assert bets(await rig.ledger(ANN)) == [(omen.good, omen.direction, amount)]

    await rig.dusk()
    before = (await rig.ledger(ANN)).worth
    await rig.dusk()
    made = (await rig.ledger(ANN)).worth - before
    assert f"(+{made})" in (await rig.dawn(ANN)).title


@pytest.mark.parametrize(("label", "truthful"), [("Whisper", True), ("Lie", False)])
async def test_an_omen_is_whispered_or_lied_about_in_three_taps(rig, label, truthful):
    omen = await rig.await_a_legend(ANN)
    receipt = await rig.press(ANN, await rig.dawn(ANN), label, "Murk", "Pitch 2")
    ledger = await rig.ledger(ANN)
    said = omen.direction if truthful else omen.direction.opposite
    assert claim(ledger.whisper) == ("murk", omen.good, said)
    assert ledger.whisper.pitch == ledger.pitches[1]
    assert ("**not**" in receipt.text) != truthful and "(instinct)" in receipt.text


@pytest.mark.parametrize("typed", ["3", "Pitch 3", "{}", "“{}”", "Pitch 3: {:.25}…"])
async def test_a_pitch_is_named_by_its_number_or_its_words(rig, typed):
    pitch = (await rig.ledger(ANN)).pitches[2]
    what = {"creature": "oona", "good": "honey", "direction": "rise"}
    await rig.type(ANN, "whisper", **what, pitch=typed.format(pitch))
    assert (await rig.ledger(ANN)).whisper.pitch == pitch


@pytest.mark.parametrize("rules", [RULES])
async def test_a_whisper_that_falls_just_short_can_be_bribed_into_a_rumour(rig):
    pitches = (await rig.ledger(ANN)).pitches
    unfit = next(n for n, it in enumerate(pitches, 1) if APPEALS[it] is not SOFT_SPOTS["oona"])
    receipt = await rig.click(ANN, f"whisper/oona/honey/rise/{unfit}")
    assert (await rig.ledger(ANN)).whisper.belief is Belief.LISTENS
    await rig.press(ANN, receipt, "Bribe")
    await rig.dusk()
    assert [it.good for it in (await rig.ledger(BEN)).rumours] == [Good.HONEY]


async def test_a_bribe_that_came_first_is_counted_in_the_whispers_receipt(rig):
    pitches = (await rig.ledger(ANN)).pitches
    unfit = next(n for n, it in enumerate(pitches, 1) if APPEALS[it] is not SOFT_SPOTS["oona"])
    await rig.type(ANN, "bribe", creature="oona", amount="60")
    receipt = await rig.click(ANN, f"whisper/oona/honey/rise/{unfit}")
    assert any("swear" in it.step for it in controls(receipt))


async def test_holding_from_a_new_bets_receipt_leaves_tonights_bet_alone(rig):
    await rig.click(ANN, "long/honey/200/yes")
    await rig.next_day()
    await rig.press(ANN, await rig.click(ANN, "long/honey/100/yes"), "Wait")
    ledger = await rig.ledger(ANN)
    bets = [(it.amount, it.cash_out) for it in (*ledger.positions, *ledger.orders)]
    assert bets == [(200, True), (100, False)]


async def test_no_button_calls_the_truth_a_lie(rig):
    omen = await rig.await_a_legend(ANN)
    against = "short" if omen.direction == "rise" else "long"
    receipt = await rig.click(ANN, f"{against}/{omen.good}/100/yes")
    whispers = [it.step for it in controls(receipt) if "whisper" in it.step]
    assert [it.rpartition("/")[2] for it in whispers] == [omen.direction.opposite]


async def test_a_rumour_goes_by_its_teller_and_a_bend_by_the_words_on_its_buttons(rig):
    await rig.type(ANN, "whisper", creature="oona", good="honey", direction="rise")
    await rig.next_day()
    await rig.type(BEN, "call", good="ann")
    await rig.type(BEN, "bend", good="honey", direction="Prick it")
    ledger = await rig.ledger(BEN)
    assert (ledger.answers, ledger.plan.scheme.direction) == ({Good.HONEY: False}, "fall")


@pytest.mark.parametrize("truthful", [True, False])
@pytest.mark.parametrize("answer", ["Back", "Call"])
async def test_an_answer_takes_one_tap_and_pays_what_its_receipt_said(rig, answer, truthful):
    omen = await rig.await_a_legend(ANN)
    said = omen.direction if truthful else omen.direction.opposite
    heard = await rig.type(ANN, "whisper", creature="oona", good=omen.good, direction=said)
    await rig.press(ANN, heard, "Swear")
    await rig.dusk()
    receipt = await rig.press(BEN, await rig.dawn(BEN), answer)
    before = await rig.ledger(BEN)
    assert before.rumours[0].sworn and before.answers == {omen.good: answer == "Back"}
    await rig.dusk()
    win, loss = map(int, re.findall(r"\*\*(\d+)\*\*", receipt.text))
    right = truthful == (answer == "Back")
    assert (await rig.ledger(BEN)).worth - before.worth == (win if right else -loss)


async def test_an_answer_can_be_changed_or_taken_back_but_not_given_to_oneself(rig):
    await rig.click(ANN, "whisper/oona/honey/rise/1")
    await rig.dusk()
    assert (await rig.type(ANN, "back", good="honey")).tone is Tone.REFUSAL
    for verb, backs in (("back", True), ("call", False)):
        receipt = await rig.type(BEN, verb, good="Honey")
        assert (await rig.ledger(BEN)).answers == {Good.HONEY: backs}
    await rig.press(BEN, receipt, "Take it back")
    assert not (await rig.ledger(BEN)).answers

    await rig.type(BEN, "back", good="honey")
    await rig.type(BEN, "withdraw", what="honey")
    assert not (await rig.ledger(BEN)).answers


async def test_a_bluffer_is_offered_the_top_of_the_craze_and_is_paid_what_was_shown(rig):
    omen = await rig.await_a_legend(ANN)
    good = next(it for it in Good if it is not omen.good)
    await rig.click(ANN, f"long/{good}/200")
    await rig.click(ANN, f"whisper/oona/{good}/rise/1")
    await rig.dusk()
    letter = await rig.dawn(ANN)
    shown = int(re.search(r"craze would pay (\d+)", words(letter))[1])
    await rig.press(ANN, letter, "Cash out")
    await rig.dusk()
    notices = (await rig.ledger(ANN)).notices
    assert [it.pebbles for it in notices if it.source in (Source.BET, Source.OMEN)] == [shown]


async def test_a_dawn_offers_at_most_one_scheme_and_one_press_makes_it(rig):
    made = set()
    for _ in range(10):
        await rig.next_day()
        offered = [it for it in controls(await rig.dawn(ANN)) if it.step.split("/")[0] in SCHEMES]
        assert len(offered) <= 1
        for it in offered:
            assert (await rig.click(ANN, it.step)).tone is not Tone.REFUSAL
            made.add((await rig.ledger(ANN)).plan.scheme.kind)
    assert made


async def test_the_accused_sees_the_jury_and_is_tried_on_the_defence_that_they_chose(rig):
    ledger = await accuse(rig, ANN)
    letter = await rig.dawn(ANN)
    for card in (letter, await rig.click(ANN, "ledger")):
        assert all(juror.capitalize() in words(card) for juror in ledger.leanings)
        assert "heat:" not in words(card) and "to try" not in words(card)
    await rig.press(ANN, letter, "Plead", "Deny", "Defence 3")
    await rig.press(BEN, await rig.dawn(BEN), "Testify", "Ann", "For")
    await rig.dusk()
    (verdict,) = (it.event for it in rig.letters if isinstance(it.event, Verdict))
    assert verdict.defence == ledger.defences[2]
    assert verdict.friends == ((await rig.ledger(BEN)).patron,)


async def test_a_plea_can_be_changed_by_button_or_by_command(rig):
    ledger = await accuse(rig, ANN)
    await rig.press(ANN, await rig.dawn(ANN), "Plead", "Confess", "1")
    assert (await rig.ledger(ANN)).plea.confess
    await rig.type(ANN, "plead", plea="not guilty", defence="2")
    assert (await rig.ledger(ANN)).plea.defence == ledger.defences[1]
    await rig.type(ANN, "plead", plea="guilty")
    assert (await rig.ledger(ANN)).plea.confess


async def test_a_bet_beyond_the_days_limit_is_refused_with_the_sum_placed(rig):
    await rig.type(ANN, "long", good="honey", amount="all")
    assert "300 on other goods" in (await rig.click(ANN, "long/acorns")).text


async def test_why_leads_back_through_the_days(rig):
    for _ in range(2):
        await rig.dusk()
    latest = await rig.type(ANN, "why", creature="oona")
    first = await rig.press(ANN, latest, "Earlier")
    assert (latest.speaker[-5:], first.speaker[-5:]) == ("day 2", "day 1")
    assert [it.label for it in controls(first)] == ["Another creature"]


async def test_a_refusal_to_seat_somebody_does_not_offer_them_a_seat(rig):
    await rig.runtime.submit(FOREST, Leave((await rig.ledger(BEN)).patron, kicked=True))
    assert [it.step for it in controls(await rig.click(BEN, "join"))] == ["help"]


async def test_a_move_before_any_game_says_that_none_is_on(empty):
    assert "No game is on" in (await empty.type(ANN, "ready")).text


def test_the_dispatcher_knows_which_commands_and_steps_let_a_stranger_in(empty):
    assert all(
        map(empty.dispatcher.enrols, ["join", "guess", "~guess/oona/nobody", "~suspect/oona"])
    )
    assert not any(map(empty.dispatcher.enrols, ["", "joined", "ledger", "~whisper/oona"]))


async def test_typed_arguments_are_read_as_people_type_them(rig):
    await rig.type(ANN, "SHORT", good=" Berry ", amount="0.25K")
    await rig.type(ANN, "whisper", creature="Oona the Owl", good="ACORN", direction="down")
    ledger = await rig.ledger(ANN)
    assert bets(ledger) == [(Good.BERRIES, Direction.FALL, 250)]
    assert claim(ledger.whisper) == ("oona", Good.ACORNS, Direction.FALL)


async def test_all_is_the_largest_order_that_the_rules_allow(rig):
    for good, amount in (("honey", "120"), ("acorns", "all")):
        await rig.type(ANN, "long", good=good, amount=amount)
    second = next(it for it in (await rig.ledger(ANN)).orders if it.good is Good.ACORNS)
    more = await rig.type(ANN, "long", good="acorns", amount=str(second.amount + 1))
    assert more.tone is Tone.REFUSAL


async def test_optional_arguments_have_defaults(rig):
    rig.minds.prefer = "accept"
    await rig.type(ANN, "lend", creature="oona")
    ledger = await rig.ledger(ANN)
    half, fair = RULES.debt_limit // 2, RULES.fair_rate
    assert ledger.plan.scheme == Lend(ledger.patron, "oona", half, fair, 3)


async def test_a_missing_argument_is_asked_for_and_the_rest_are_kept(rig):
    chooser = await rig.type(ANN, "whisper", good="honey", direction="up")
    await rig.press(ANN, chooser, "Vesper", "Pitch 1")
    assert claim((await rig.ledger(ANN)).whisper) == ("vesper", Good.HONEY, Direction.RISE)


@pytest.mark.parametrize("typed", ["ben", "@Ben", "<@1002>", "<@!1002>"])
async def test_a_tip_reaches_a_rival_named_or_mentioned_and_can_be_followed(rig, typed):
    await rig.type(ANN, "tip", patron=typed, good="honey", direction="fall")
    letter = (await rig.post_for(BEN))[-1]
    assert letter.title == "A tip from Ann"
    assert "Their word is untested" in letter.text
    _, amount = await take_the_usual(rig, BEN, await rig.press(BEN, letter, "Bet on"))
    assert bets(await rig.ledger(BEN)) == [(Good.HONEY, Direction.FALL, amount)]


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("long", {"good": "hony", "amount": "100"}, "Did you mean honey"),
        ("long", {"good": "honey", "amount": "1.000"}, "1 or 1000"),
        ("long", {"good": "honey", "amount": "5k"}, "300"),
        ("long", {"good": "h" * 6000, "amount": "1"}, "6,000 characters"),
        ("long", {"good": "@everyone **", "amount": "1"}, "@\u200beveryone \\*\\*"),
        ("lnog", {}, "Did you mean long"),
        ("whisper", {"creature": "alder"}, "not one of the council"),
        (
            "whisper",
            {"creature": "oona", "good": "honey", "direction": "up", "pitch": "4"},
            "1, 2 or 3",
        ),
        ("back", {"good": "honey"}, "No rumour"),
        ("call", {}, "No rival's rumour"),
        ("swear", {}, "no whisper"),
        ("close", {"good": "honey"}, "no bet"),
        ("plead", {"plea": "confess"}, "not accused"),
        ("testify", {"patron": "Ben"}, "not on trial"),
        ("tip", {"patron": "<@999>"}, "no seat"),
        ("withdraw", {"what": "whisper"}, "no whisper"),
        ("help", {"topic": "zzz"}, "Choose"),
    ],
)
async def test_a_bad_command_is_refused_with_its_cause_and_changes_nothing(
    rig, name, arguments, cause
):
    before = await rig.ledger(ANN)
    card = await rig.type(ANN, name, **arguments)
    assert (card.tone, await rig.ledger(ANN)) == (Tone.REFUSAL, before)
    assert cause in card.text


@pytest.mark.parametrize(
    "step",
    ["", "~", "//", "dance", "ready/now", "long/gold/1", "take", "take/9", "ledger/0", "x" * 9999],
)
async def test_a_step_that_makes_no_sense_is_refused_and_offers_the_ledger(rig, step):
    reply = await rig.dispatcher.step(ANN, step)
    assert (reply.cards[0].tone, reply.replace) == (Tone.REFUSAL, False)
    assert [it.step for it in controls(reply.cards[0])] == ["ledger"]


async def test_a_scheme_clicked_twice_is_planned_once_until_it_is_withdrawn(rig):
    step = "~bribe/oona/favour/30"
    first, second = await asyncio.gather(rig.click(ANN, step), rig.click(ANN, step))
    assert first == second == await rig.click(ANN, step)
    assert (await rig.ledger(ANN)).plan

    await rig.press(ANN, first, "Withdraw it")
    assert not (await rig.ledger(ANN)).plan
    await rig.click(ANN, step)
    assert (await rig.ledger(ANN)).plan


async def test_a_whisper_clicked_twice_is_heard_once_and_withdrawing_buys_no_second_hearing(rig):
    step = "~whisper/oona/honey/rise/1"
    first, second = await asyncio.gather(rig.click(ANN, step), rig.click(ANN, step))
    assert words(first) == words(second) and first.tone is not Tone.REFUSAL
    await rig.press(ANN, first, "Withdraw it")
    assert (await rig.click(ANN, "whisper/murk/honey/rise/1")).tone is Tone.REFUSAL
    await rig.dusk()
    assert not (await rig.ledger(BEN)).rumours


async def test_a_command_delivered_twice_takes_effect_once(rig):
    bribe = ANN, "bribe", {"creature": "oona", "purpose": "ear", "amount": "30"}
    first, second = [await rig.dispatcher.command(*bribe, key="once") for _ in range(2)]
    assert first == second != await rig.dispatcher.command(*bribe, key="again")


async def test_yesterdays_move_explains_itself_while_yesterdays_look_works(rig):
    yesterday = await rig.moment()
    await rig.click(ANN, "whisper/oona/honey/rise/1")
    await rig.click(BEN, "whisper/murk/acorns/rise/1")
    await rig.dusk()
    for step in ("long/honey/100", "whisper/oona/honey/rise/1", "back/acorns", "ready"):
        (card,) = (await rig.dispatcher.step(ANN, step, yesterday)).cards
        assert "meant for day 1, and it is now day 2" in card.text
        assert [it.step for it in controls(card)] == ["ledger"]
    for step in ("ledger", "market", "long/honey", "creature/oona"):
        reply = await rig.dispatcher.step(ANN, step, yesterday)
        assert (reply.cards[0].tone is Tone.REFUSAL, reply.moment.day) == (False, 2)
    late = await rig.dispatcher.step(Caller(FOREST, "1003", "Cat"), "join", yesterday)
    assert "Welcome" in late.cards[0].title


async def test_a_chooser_offers_only_what_the_rules_allow_and_changes_nothing(rig):
    await rig.click(BEN, "whisper/oona/honey/rise/1")
    await rig.dusk()
    before = await rig.ledger(ANN)
    bets = [it.step.rpartition("/")[2] for it in controls(await rig.click(ANN, "denounce/Ben"))]
    assert ("honey" in bets, "acorns" in bets) == (False, True)
    await rig.click(ANN, "whisper/oona/honey/rise")
    assert await rig.ledger(ANN) == before

    await rig.click(ANN, "bend/honey/rise")
    assert "one scheme a day" in (await rig.click(ANN, "haggle")).text


async def test_a_chooser_gives_way_to_its_answer_and_a_letter_never_does(rig):
    await rig.dusk()
    for letter in await rig.post_for(ANN):
        assert not any(Dispatcher.replaces(it.step) for it in controls(letter))
    step = controls(await rig.click(ANN, "long"))[0].step
    assert (await rig.dispatcher.step(ANN, step)).replace


async def test_a_half_made_move_survives_a_restart(tmp_path):
    async with open_rig(tmp_path / "wood.db") as rig:
        await rig.runtime.start(FOREST, "wood", channel="glade")
        await rig.click(ANN, "join")
        chooser = await rig.press(ANN, await rig.click(ANN, "ledger"), "Short ▼", "honey")
    async with open_rig(tmp_path / "wood.db") as rig:
        _, amount = await take_the_usual(rig, ANN, chooser)
        assert bets(await rig.ledger(ANN)) == [(Good.HONEY, Direction.FALL, amount)]


@pytest.mark.parametrize(("label", "stage"), [("Take it", Stage.SEALED), ("Decline", Stage.SPENT)])
async def test_a_counter_speaks_in_its_minds_name_and_is_answered_by_button(rig, label, stage):
    rig.minds.prefer = "counter"
    answer = await rig.type(ANN, "lend", creature="oona", amount="200", rate="12")
    assert "“As you like.” *(parrot)*" in answer.text
    await rig.press(ANN, await rig.click(ANN, "ledger"), "counter", label)
    assert (await rig.ledger(ANN)).plan.stage is stage


async def test_the_truth_of_a_whisper_shows_only_once_it_is_due(rig):
    omen = await rig.await_a_legend(ANN)
    await rig.click(ANN, f"whisper/murk/{omen.good}/{omen.direction.opposite}/1")
    for due in (False, True):
        await rig.dusk()
        assert ("(**false**" in words(await rig.click(ANN, "ledger"))) == due


async def test_a_creature_says_how_it_feels_about_you_alone_and_why(rig):
    omen = await rig.await_a_legend(ANN)
    await rig.type(ANN, "whisper", creature="oona", good=omen.good, direction=omen.direction)
    for _ in range(2):
        await rig.dusk()
    regard = next(it for it in (await rig.ledger(ANN)).regards if it.creature == "oona")
    why = regard.notes[-1].why
    card = await rig.type(ANN, "creature", creature="owl")
    assert f"Toward you: {regard.trust} (+{regard.feeling})" in words(card)
    assert why in words(card)
    assert why not in words(await rig.type(BEN, "creature", creature="owl"))


async def test_leaving_and_forgetting_ask_first(rig):
    asked = await rig.type(ANN, "leave", sure="yes")
    assert await rig.ledger(ANN)
    await rig.press(ANN, asked, "Leave the table")
    assert (await rig.click(ANN, "ledger")).tone is Tone.REFUSAL

    in_a_dm = replace(BEN, forest=None)
    assert (await rig.press(in_a_dm, await rig.type(in_a_dm, "forget"), "Forget me")).title
    assert await rig.runtime.store.patron(FOREST, BEN.user) is None


async def test_a_stranger_may_look_and_is_not_recorded_until_they_join(rig):
    cat = Caller(FOREST, "1003", "Cat")
    for name in ("market", "standings", "help"):
        assert (await rig.type(cat, name)).tone is not Tone.REFUSAL
    assert [it.step for it in controls(await rig.click(cat, "ready"))] == ["join"]
    assert "a role" in (await rig.click(replace(cat, barred="You need a role."), "join")).text
    assert await rig.runtime.store.patron(FOREST, cat.user) is None


@pytest.mark.parametrize("forest", [FOREST, None])
async def test_every_command_has_an_answer_before_any_game(empty, forest):
    for usage in empty.dispatcher.commands:
        assert_fits(await empty.type(replace(ANN, forest=forest), usage.name))


async def test_suggestions_follow_what_has_been_typed(rig):
    async def suggested(name, parameter, **typed):
        return [it.value for it in await rig.dispatcher.suggest(ANN, name, parameter, typed)]

    assert await suggested("long", "amount", good="honey") == ["70", "150", "300"]
    assert await suggested("whisper", "pitch", creature="oona", good="honey", direction="up") == [
        *"123"
    ]
    assert await suggested("long", "amount", good="honey", amount="0.3k") == ["300"]
    assert await suggested("long", "amount", good="gold") == []
    assert await suggested("lend", "rate", creature="oona", rate="1,5") == ["1.5"]
    assert await suggested("tip", "patron", patron="B") == [(await rig.ledger(BEN)).patron]
    assert await suggested("creature", "creature", creature="hedge") == ["burr"]


async def test_a_moot_is_guessed_and_whispered_to_by_buttons(empty):
    opened = await empty.runtime.start(FOREST, "moot", channel="glade")
    await empty.dusk()
    chooser = await empty.press(ANN, await empty.click(ANN, "guess"), "the")
    guessed = await empty.dispatcher.step(ANN, controls(chooser)[1].step, opened)
    assert guessed.cards[0].text.count("if so") == 2
    await empty.press(ANN, await empty.click(ANN, "suspect"), "the", "the")
    assert "keep an eye on" in (await empty.click(ANN, "ledger")).text
    assert "Moot sits" in (await empty.click(ANN, "long")).text
    assert "1 whisper" in (await empty.click(ANN, "suspect")).text
