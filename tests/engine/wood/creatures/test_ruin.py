"""A creature's margin call, default, banishment and return."""

import pytest

from engine.core.world import Refusal
from engine.wood.chapter.messages import ChapterOpened
from engine.wood.news import Happening
from engine.wood.rumours.messages import Swear
from engine.wood.schemes.ally import Ally
from engine.wood.schemes.haggle import Haggle
from engine.wood.schemes.lend import Lend
from engine.wood.trade.books import WILD
from tests.engine.wood.playing import ANN, BEN, CAT
from tests.engine.wood.stage import ACORNS, BERRIES, HONEY, RISE, Scene, legend


def baited(**rules):
    """Vesper has more than her purse on Ann's lie, which is judged tonight."""
    scene = Scene(**rules)
    scene.sweep()
    scene.dusk()
    return scene


def test_a_creature_that_can_meet_its_margin_call_from_its_stock_stays():
    scene = baited(swept_stakes=(110,), fire_sale=20)
    scene.state.books.move(WILD, "vesper", 3, BERRIES)
    scene.dusk()
    assert [it.figure for it in scene.news(Happening.CALLED)] == [550]
    assert not scene.resident("vesper").banished


def test_one_that_cannot_is_banished_and_its_good_grows_scarce():
    scene = baited()
    scene.dusk()
    assert [it.creature for it in scene.news(Happening.BANISHED)] == ["vesper"]
    assert scene.market.price(BERRIES) == 115
    assert "vesper" not in scene.questions
    with pytest.raises(Refusal, match="banished"):
        scene.whisper(BEN)


def test_what_it_believed_that_day_is_not_spread_and_the_teller_learns_why():
    scene = baited()
    scene.whisper(BEN, good=ACORNS)
    scene.do(Swear(BEN))
    scene.dusk(craze=True)
    assert (scene.tellers, scene.digest.bets, scene.ledger(BEN).may_swear) == ([], (), True)
    assert "ruined" in scene.notices("telling", BEN)[0].said.text
    assert "staked nothing" in scene.results["alder"]["bet"]


def test_the_banished_return_in_the_next_chapter_with_their_grudges():
    scene = baited(days=3)
    scene.dusk(2)
    grudge = scene.feeling("vesper")
    scene.open(2, [ANN])
    assert scene.told(ChapterOpened)[0].returned == ("vesper",)
    assert scene.feeling("vesper") == int(grudge / 2) <= scene.rules.hostile_at
    assert (scene.resident("vesper").purse, scene.resident("vesper").banished) == (500, False)


def test_the_last_three_of_the_council_are_never_banished():
    scene = Scene()
    for lie in ((ANN, "vesper", HONEY), (BEN, "murk", ACORNS), (CAT, "oona", BERRIES)):
        scene.sweep(*lie)
    scene.dusk(2)
    assert (len(scene.news(Happening.BANISHED)), len(scene.news(Happening.DEFAULTED))) == (2, 1)
    assert len(scene.ledger().regards) == 3


@pytest.mark.parametrize(("stake", "covered"), [(200, True), (210, False)])
def test_an_ally_covers_the_debt_if_it_can_and_else_the_pact_ends(stake, covered):
    scene = baited(swept_stakes=(stake,))
    scene.do(Ally(BEN, "vesper", "tibbet"))
    scene.dusk()
    assert scene.resident("vesper").banished is not covered
    assert (scene.resident("tibbet").purse, scene.resident("tibbet").ally) == (
        (0, "vesper") if covered else (500, None)
    )


def test_creditors_share_what_is_left_in_proportion():
    scene = Scene(legend(2, ACORNS, RISE))
    scene.offer(Lend(BEN, "vesper", 340, 0, 3))
    scene.offer(Haggle(CAT, "vesper", ACORNS, RISE, 200, 30))
    scene.sweep()
    scene.dusk()
    scene.dusk(vesper={"sell": "2 berries"})  # which leaves her 200, and she owes 400
    assert scene.gains(BEN, CAT) == [170 - 340, 30]


def test_creditors_who_are_due_on_the_same_night_share_too():
    scene = Scene(council_purse=1)
    for who in (BEN, CAT):
        scene.offer(Lend(who, "vesper", 200, 50, 1))
    scene.dusk(2)
    assert (scene.gains(BEN, CAT), scene.resident("vesper").banished) == ([0, 0], True)


def test_ruining_the_other_party_is_no_way_out_of_a_losing_deal():
    scene = Scene()
    scene.offer(Haggle(ANN, "vesper", HONEY, RISE, 100, 30))
    scene.sweep()
    scene.dusk(2)
    assert (scene.worth(), scene.resident("vesper").banished) == (900, True)
