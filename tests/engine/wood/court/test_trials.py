"""Pleas, the jury, testimony and sentences."""

import pytest

from engine.core.world import End, Leave, Refusal
from engine.wood.chapter.messages import Finale
from engine.wood.court.messages import Plead, Sentence, Testify, Verdict
from engine.wood.court.pieces import THE_MAGISTRATE
from engine.wood.rumours.messages import Stake
from engine.wood.schemes.ally import Ally
from engine.wood.schemes.bribe import Bribe, Purpose
from engine.wood.schemes.lend import Lend
from engine.wood.trade.messages import Trade
from tests.engine.wood.playing import ANN, BEN, CAT
from tests.engine.wood.stage import ACORNS, FALLS_FOR, HONEY, RISE, Scene

JURY = tuple(FALLS_FOR)
DENY = Plead(ANN, confess=False)


def lean(scene, *mercies):
    """Give each juror the least feeling toward Ann that leaves it with so much mercy."""
    for juror, mercy in zip(JURY, mercies, strict=True):
        scene.feel(juror, ANN, -300)
        while scene.ledger().leanings.get(juror, mercy) < mercy:
            scene.feel(juror, ANN, scene.feeling(juror) + 3)
    return scene


def trial(*mercies, **rules):
    return lean(Scene(days=6, days_a_scheme=1, **rules).accuse(), *mercies)


def verdict(scene, *moves, **night):
    scene.do(*moves)
    scene.dusk(**night)
    return scene.told(Verdict)[-1]


def acquitters(verdict):
    return {it.juror for it in verdict.votes if not it.guilty}


@pytest.mark.parametrize(
    ("friends", "sentence", "fine"),
    [(0, Sentence.FROZEN, 100), (2, Sentence.FINED, 100), (3, Sentence.ACQUITTED, 0)],
)
def test_the_majority_decides_as_the_accused_saw_it_lean_and_with_no_roll(friends, sentence, fine):
    for seed in range(2):
        scene = trial(*[0] * friends, *[-1] * (5 - friends), seed=seed)
        it = verdict(scene)
        assert (it.sentence, it.fine, scene.worth()) == (sentence, fine, 1000 - fine)
        assert acquitters(it) == set(JURY[:friends])
        assert (it.remark.creature in acquitters(it)) is (sentence is Sentence.ACQUITTED)


def test_only_the_accused_sees_the_leanings_and_has_defences():
    scene = Scene(days=3).accuse()
    seen = [(len(it.leanings), len(it.defences)) for it in map(scene.ledger, (ANN, BEN))]
    assert seen == [(5, 3), (0, 0)]


def test_a_confession_is_a_smaller_fine_and_no_jury():
    scene = trial(*[-50] * 5)
    scene.do(DENY, Plead(ANN, confess=True))
    assert not any(it.kind == "jury" for it in scene.questions.values())
    it = verdict(scene, Testify(BEN, ANN))
    assert (it.sentence, it.votes, scene.gains(ANN, BEN)) == (Sentence.FINED, (), [-60, 0])


def test_each_juror_hears_the_defence_with_its_own_mind():
    scene = trial(*[-1] * 5)
    defence = scene.ledger().defences[2]
    scene.do(Plead(ANN, False, defence))
    asked = [it for it in scene.questions.values() if it.kind == "jury"]
    assert [it.creature for it in asked if defence in it.prompt().user] == list(JURY)
    it = verdict(scene, **{"murk/jury": {"appeal": "flattery"}})
    swayed = [vote.juror for vote in it.votes if vote.reason == "defence"]
    assert (it.defence, swayed) == (defence, ["murk"])


@pytest.mark.parametrize(
    ("mercy", "appeal", "swayed"),
    [(-5, "fear", 5), (-15, "fear", 2), (-25, "fear", 1), (-1, "none", 0)],
)
def test_a_real_defence_moves_all_a_little_and_two_a_lot(mercy, appeal, swayed):
    won = acquitters(verdict(trial(*[mercy] * 5), DENY, hears=(appeal, "fair")))
    assert (len(won), "gorse" in won) == (swayed, bool(swayed))


def test_a_juror_leans_toward_the_fellows_that_it_likes():
    scene = trial(20, 20, -2, -2, -20)
    scene.feel("tibbet", "oona", 60)
    scene.feel("vesper", "oona", -60)
    assert acquitters(verdict(scene)) == {"oona", "gorse", "tibbet"}


@pytest.mark.parametrize(
    ("against", "sentence"), [(True, Sentence.FINED), (False, Sentence.ACQUITTED)]
)
def test_testimony_tips_a_close_jury_in_the_open(against, sentence):
    it = verdict(trial(30, 30, 0 if against else -1, -30, -30), Testify(BEN, ANN, against))
    assert (it.sentence, it.accusers if against else it.friends) == (sentence, (BEN,))


def test_a_witness_on_the_winning_side_is_paid_and_one_on_the_other_draws_heat():
    scene = trial(*[-30] * 5)
    verdict(scene, Testify(BEN, ANN), Testify(CAT, ANN, against=False))
    assert scene.gains(BEN, CAT) == [10, 0]
    assert [scene.ledger(it).heat for it in (BEN, CAT)] == [0, 15]


def test_a_bribe_buys_one_juror():
    it = verdict(trial(*[-20] * 5), Bribe(ANN, "murk", 20, Purpose.SILENCE))
    assert acquitters(it) == {"murk"}


@pytest.mark.parametrize(("refuses", "fine", "shown"), [(0, 40, 0), (100, 100, 20)])
def test_the_magistrate_mislays_part_of_the_fine_or_tells_the_jury(refuses, fine, shown):
    scene = trial(*[-1] * 3, 0, 0, magistrate_refuses=refuses)
    it = verdict(scene, Bribe(ANN, THE_MAGISTRATE, 20))
    assert (it.fine, it.bribe, scene.worth()) == (fine, shown, 980 - fine)
    assert bool(acquitters(it)) is not bool(shown)


@pytest.mark.parametrize(
    ("scheme", "beholden"),
    [
        (Lend(ANN, "oona", 100, 10, 3), {"oona"}),
        (Lend(ANN, "oona", 100, 10, 1), set()),  # it is repaid before the court sits
        (Ally(ANN, "oona", "murk"), {"oona", "murk"}),
    ],
)
def test_debtors_and_allies_are_beholden(scheme, beholden):
    scene, plain = Scene(days=6), Scene(days=6).accuse().ledger().leanings
    scene.offer(scheme)
    after = scene.accuse().ledger().leanings
    assert {it: after[it] - plain[it] for it in JURY} == {it: 20 * (it in beholden) for it in JURY}


def test_allies_vote_together():
    scene = Scene(days=6)
    scene.do(Ally(BEN, "oona", "murk"))
    assert acquitters(verdict(lean(scene.accuse(), 40, -9, -9, -9, -20))) == {"oona", "murk"}


def test_a_juror_who_is_ruined_that_night_has_no_vote_and_a_tie_acquits():
    scene = Scene(days=6)
    scene.do(Ally(CAT, "vesper", "murk"))
    scene.sweep(BEN, "vesper")
    scene.accuse()
    scene.state.books.move("murk", "oona", 500)  # so its ally cannot save it
    it = verdict(lean(scene, 9, 9, -9, -90, -9), DENY, Bribe(ANN, "vesper", 20, Purpose.SILENCE))
    assert (len(it.votes), it.sentence) == (4, Sentence.ACQUITTED)
    assert "no vote" in scene.results["vesper"]["appeal"]  # /why accounts for it all the same


def test_the_fine_is_capped_by_worth_on_the_night_and_a_debtor_pays_none():
    for purse, fine in ((300, 50), (-50, 0)):
        scene = trial(*[-9] * 5)
        scene.state.books.move(ANN, BEN, 1000 - purse)
        assert verdict(scene).fine == fine


def test_freezing_and_then_exile_stop_bets_and_schemes_but_no_whisper_or_answer():
    scene = Scene(suspicion=100)
    for sentence, days in ((Sentence.FROZEN, 1), (Sentence.EXILED, 2)):
        scene.accuse().whisper(BEN, "oona" if days == 1 else "gorse", ACORNS)
        assert verdict(scene).sentence is sentence
        scene.whisper(ANN, "murk")
        scene.do(Stake(ANN, ACORNS, False))
        for _ in range(days):
            for move in (Trade(ANN, HONEY, RISE, 10), Bribe(ANN, "oona", 20)):
                with pytest.raises(Refusal, match="court has stopped"):
                    scene.do(move)
            scene.dusk()
        scene.do(Trade(ANN, HONEY, RISE, 10))
    last = verdict(scene.accuse())
    assert (last.sentence, scene.on) == (Sentence.FINED, False)


@pytest.mark.parametrize("how", [{}, {"kicked": True}, {"forget": True}], ids=str)
def test_leaving_is_no_way_out_of_a_trial(how):
    assert verdict(trial(*[-9] * 5), DENY, Leave(ANN, **how)).fine == 100


@pytest.mark.parametrize(("purpose", "worth"), [(Purpose.SILENCE, 980), (Purpose.FAVOUR, 900)])
def test_ending_a_chapter_tries_an_open_case_and_voids_all_else(purpose, worth):
    scene = trial(9, 9, -9, -9, -9)
    scene.do(Bribe(ANN, "murk", 20, purpose), Bribe(BEN, "murk", 20), End())
    worths = {it.patron: it.worth for it in scene.told(Finale)[0].reveals}
    assert worths == {ANN: worth, BEN: 1000, CAT: 1000}


@pytest.mark.parametrize(
    "move",
    [Plead(BEN, False), Testify(ANN, ANN), Testify(ANN, BEN), Bribe(BEN, THE_MAGISTRATE, 20)],
    ids=str,
)
def test_only_the_accused_pleads_and_only_rivals_testify(move):
    with pytest.raises(Refusal):
        Scene(days=3).accuse().do(move)
