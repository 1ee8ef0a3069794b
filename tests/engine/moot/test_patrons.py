from copy import deepcopy

import pytest

from engine.core.question import Answer
from engine.core.world import Dusk, End, LastCall, Leave, Move, Open, Refusal
from engine.moot import GuessDucks, Moot, MootReady, Pick, Role, Rulebook, Title, WhisperSuspicion
from tests.engine.moot.playing import MOOT, STATE, advance, geese, opened, play_out, question_for


def refused(state, command, moot=MOOT):
    before = deepcopy(state)
    with pytest.raises(Refusal) as refusal:
        moot.apply(state, command)
    assert state == before
    return str(refusal.value)


@pytest.fixture
def one_duck_out():
    """The start of round 2, and the duck just ousted. p1 named both ducks on day 1."""
    for seed in range(50):
        state = opened(seed)
        MOOT.apply(state, GuessDucks("p1", state.game.ducks))
        vote = advance(state, 3)[-1]
        if vote.role is Role.DUCK:
            return state, vote.ousted
    raise AssertionError("no duck was ever ousted")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (Open(2), "already sitting"),
        (Move("p1"), "not done at a Moot"),
        (GuessDucks("p1", ()), "you named 0"),
        (GuessDucks("p1", ("oona", "murk", "gorse")), "you named 3"),
        (GuessDucks("p1", ("oona", "@everyone")), "Nobody of that name"),
        (WhisperSuspicion("p1", "oona", "Oona"), "Name somebody else"),
        (WhisperSuspicion("p1", "", "oona"), "Choose from Oona, Gorse"),
        (WhisperSuspicion("p2", "oona", "gorse"), "it went to Murk, against Vesper"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(command, why):
    state = opened(1)
    MOOT.apply(state, WhisperSuspicion("p2", "murk", "vesper"))
    text = refused(state, command)
    assert why in text
    assert "@" not in text


@pytest.mark.parametrize("command", [Dusk(), End(), LastCall(), GuessDucks("p1", ("oona",))])
def test_nothing_can_be_done_between_moots(command):
    assert "No Moot is sitting" in refused(MOOT.new(), command)


def test_names_count_as_people_type_them():
    receipt = MOOT.apply(opened(1), GuessDucks("p1", (" OONA ", "Murk", "oona"))).receipt
    assert receipt.picks == (Pick("oona", 12), Pick("murk", 12))


def test_an_early_right_guess_beats_a_late_one_and_equals_share_the_title():
    state = opened(1)
    ducks = state.game.ducks
    MOOT.apply(state, GuessDucks("wrong", tuple(geese(state)[:2])))
    MOOT.apply(state, GuessDucks("early", ducks))
    MOOT.apply(state, GuessDucks("steady", ducks))
    MOOT.apply(state, GuessDucks("mended", (ducks[0], geese(state)[0])))
    advance(state, 2)
    for patron in ("late", "steady", "mended"):
        MOOT.apply(state, GuessDucks(patron, ducks))
    end = play_out(state)[-1]
    points = [(score.patron, score.points) for score in end.scores]
    assert points == [("early", 24), ("steady", 24), ("mended", 22), ("late", 20), ("wrong", 0)]
    assert end.titles == (("early", Title.SPOTTER), ("steady", Title.SPOTTER))
    assert MOOT.view(state, "early").titles == ((Title.SPOTTER, 1),)


def test_the_best_of_wrong_guesses_wins_nothing():
    state = opened(1)
    MOOT.apply(state, GuessDucks("p1", (geese(state)[0],)))
    assert play_out(state)[-1].titles == ()


def test_an_unmasked_duck_cannot_be_guessed_but_stays_with_whoever_named_it(one_duck_out):
    state, duck = one_duck_out
    goose, other, *_ = geese(state)
    assert "was a duck" in refused(state, GuessDucks("p2", (duck,)))
    assert "1 duck is at large" in refused(state, GuessDucks("p2", (goose, other)))
    receipt = MOOT.apply(state, GuessDucks("p1", (goose,))).receipt
    assert receipt.picks == (Pick(duck, 12), Pick(goose, 9))


def test_a_whisper_puts_its_suspect_on_the_listeners_ballot_for_one_vote():
    for seed in range(15):
        state = opened(seed)
        advance(state, 2)
        listener, suspect, *_ = state.game.board.present
        quiet = deepcopy(state)
        MOOT.apply(state, WhisperSuspicion("p1", listener, suspect))
        assert suspect.title() in [o.key for o in question_for(state, listener).menus[0].options]
        assert MOOT.questions(state)[1:] == MOOT.questions(quiet)[1:]
        advance(state, 1)
        unheard = deepcopy(state)
        unheard.game.rumours.clear()
        assert MOOT.questions(state) == MOOT.questions(unheard)


def test_a_heeded_whisper_against_a_duck_earns_a_title():
    state = opened(1)
    advance(state, 2)
    duck, (first, second, third, *_) = state.game.ducks[0], geese(state)
    MOOT.apply(state, WhisperSuspicion("right", first, duck))
    MOOT.apply(state, WhisperSuspicion("wrong", second, third))
    votes = {first: duck, second: third}
    answers = {who: Answer({"vote": votes[who].title(), "manner": "gently"}) for who in votes}
    MOOT.apply(state, Dusk(answers))
    end = play_out(state)[-1]
    assert [(w.right, w.heeded) for w in end.whispers] == [(True, True), (False, True)]
    assert end.titles == (("right", Title.VOICE),)


def test_leaving_withdraws_a_guess_and_does_not_buy_a_second_whisper():
    state = opened(1)
    MOOT.apply(state, GuessDucks("p1", ("oona",)))
    MOOT.apply(state, WhisperSuspicion("p1", "oona", "murk"))
    MOOT.apply(state, Leave("p1"))
    view = MOOT.view(state, "p1")
    assert (view.picks, view.whisper) == ((), ("oona", "murk"))
    assert "1 whisper" in refused(state, WhisperSuspicion("p1", "oona", "gorse"))


def test_the_kicked_stay_out_until_the_next_moot():
    state = opened(1)
    MOOT.apply(state, GuessDucks("p1", state.game.ducks))
    MOOT.apply(state, Leave("p1", kicked=True))
    assert refused(state, Leave("p1"))
    assert "shown you out" in refused(state, GuessDucks("p1", ("oona",)))
    assert "shown you out" in refused(state, WhisperSuspicion("p1", "oona", "murk"))
    assert MOOT.apply(state, End()).events[-1].scores == ()
    MOOT.apply(state, Open(2))
    assert MOOT.apply(state, GuessDucks("p1", ("oona",))).receipt.picks


def test_forgetting_leaves_no_trace_and_never_fails():
    assert MOOT.apply(MOOT.new(), Leave("p77", forget=True)).receipt.forgotten
    state = opened(1)
    MOOT.apply(state, GuessDucks("p77", state.game.ducks))
    play_out(state)
    assert state.titles["p77"]
    MOOT.apply(state, Open(2))
    MOOT.apply(state, GuessDucks("p77", state.game.ducks))
    MOOT.apply(state, WhisperSuspicion("p77", "oona", "murk"))
    MOOT.apply(state, Leave("p77", forget=True))
    assert b"p77" not in STATE.dump_json(state)
    assert "p77" not in repr(play_out(state))


def test_guesses_and_whispers_are_bounded_but_no_title_is_ever_dropped():
    moot = Moot(Rulebook(patrons=2))
    state = moot.new()
    for seed, patrons in enumerate([("p1", "p2"), ("p1", "p3")]):
        moot.apply(state, Open(seed))
        for patron in patrons:
            moot.apply(state, GuessDucks(patron, state.game.ducks))
            moot.apply(state, WhisperSuspicion(patron, *geese(state)[:2]))
        assert "2 Patrons" in refused(state, GuessDucks("p9", ("oona",)), moot)
        assert "2 Patrons" in refused(state, WhisperSuspicion("p9", "oona", "murk"), moot)
        play_out(state, moot=moot)
    assert state.titles == {"p1": {Title.SPOTTER: 2}} | {
        it: {Title.SPOTTER: 1} for it in ("p2", "p3")
    }


def test_ready_ends_a_phase_once_all_who_have_guessed_are_but_never_the_first():
    world = Moot()
    state = world.new()
    [opened] = world.apply(state, Open(1)).events
    with pytest.raises(Refusal, match="Guess"):
        world.apply(state, MootReady("p9"))
    for patron in ("p1", "p2"):
        world.apply(state, GuessDucks(patron, opened.cast[:1]))
        world.apply(state, MootReady(patron))
    assert not world.turn(state, 1).ready
    world.apply(state, Dusk())
    for patron, ready in (("p1", False), ("p2", True)):
        world.apply(state, MootReady(patron))
        assert world.turn(state, 1).ready == ready
