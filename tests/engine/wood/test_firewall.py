"""Twins and the scan. Each is also shown planted leaks, which it must catch."""

import re
from collections import Counter
from dataclasses import fields, is_dataclass, replace
from random import Random

import pytest

from engine.core.record import unseal
from engine.core.words import Words
from engine.core.world import EVERYONE, Turn
from engine.council.scan import scan
from engine.wood import Wood, looking
from engine.wood.chapter.messages import Dawn, Digest, Finale
from engine.wood.court import jury
from engine.wood.court.messages import Plead, Testify, Verdict
from engine.wood.creatures import questions, work
from engine.wood.rumours import hearing, spreading
from engine.wood.rumours.messages import Stake, Swear, Whisper, WithdrawWhisper
from engine.wood.schemes.ally import Ally
from engine.wood.schemes.bribe import Bribe, Purpose
from engine.wood.schemes.haggle import Haggle
from engine.wood.schemes.lend import Lend
from engine.wood.schemes.scheme import SCHEMES
from engine.wood.schemes.tip import Tip
from engine.wood.trade import purses
from engine.wood.trade.goods import GOODS
from engine.wood.trade.lore import TALES
from engine.wood.trade.messages import Trade
from tests.engine.wood.playing import (
    ANN,
    BEN,
    CAT,
    DAN,
    PATRONS,
    WOOD,
    Game,
    a_days_moves,
    any_move,
    whole_request,
)
from tests.engine.wood.stage import FALL, HONEY, LIVELY, RISE, Scene, legend
from tests.engine.wood.witness import Witness, record

FEW, MANY = range(1), range(1, 9)  # seeds


def dawns(seed, insiders):
    """A pair of twins at each dawn of a chapter that is played by dice."""
    game, dice = Game(Wood(LIVELY)).open(seed, PATRONS, days=6), Random(seed)
    while game.on:
        yield Witness.twin_of(game, insiders), Witness.twin_of(game, insiders)
        game.attempt(a_days_moves(dice, game.market, each=7))
        game.dusk()


def twins_of_tomorrow(seed):
    """Tomorrow's legends differ, and so does every omen of them but Ann's.

    Both are played through today, its dusk and tomorrow, up to the moment when the legends land.
    """
    for ours, theirs in dawns(seed, [ANN]):
        forest, today = theirs.state, theirs.state.day
        if today == forest.days:
            return
        forest.deck = [it if it.day == today else _another(it) for it in forest.deck]
        for patron in map(forest.patrons.get, PATRONS[1:]):
            patron.omens = [it if it.day <= today else _another(it) for it in patron.omens]
            patron.calms = [it for it in patron.calms if it.day <= today]
        for game in (ours, theirs):
            dice = Random(f"{seed} {today}")
            game.attempt(a_days_moves(dice, game.market, each=7))
            game.dusk()
            game.attempt(a_days_moves(dice, game.market, each=4))
            game.look()
            game.asked += [(it, it.prompt()) for it in game.questions.values()]
        yield ours, theirs


def _another(it):
    return replace(it, good=GOODS[GOODS.index(it.good) - 1], direction=it.direction.opposite)


def twins_of_today(seed):
    """Cat moves in one alone. Ann and Ben move in both, and look about until dusk."""
    for twins in dawns(seed, [ANN, BEN]):
        view = twins[0].market
        dice = Random(f"{seed} {view.day}")
        twins[1].attempt([any_move(dice, CAT, [DAN], view) for _ in range(10)])
        twins[1].attempt([Plead(CAT, False), *(Testify(CAT, it.suspect) for it in view.cases)])
        twins[1].asked, cats = [], set(twins[1].made)
        rivals = a_days_moves(dice, view, (ANN, BEN), each=6)
        for game in twins:
            game.attempt(rivals)
            game.look()
        twins[1].made = cats
        yield twins


def alike(ours, theirs):
    return (ours.seen, ours.asked) == (theirs.seen, theirs.asked)


@pytest.mark.parametrize("seeds", [FEW, pytest.param(MANY, marks=pytest.mark.slow)])
def test_nothing_that_is_asked_or_shown_depends_on_the_truth_until_it_lands(seeds):
    made, kinds, seen = set(), set(), []
    for seed in seeds:
        for ours, theirs in twins_of_tomorrow(seed):
            assert ours.seen == theirs.seen
            assert ours.asked == theirs.asked
            made, seen = made | set(ours.made), seen + ours.seen
            kinds |= {question.kind for question, _ in ours.asked}
            assert Game.apply(ours, ours.nightfall()) != Game.apply(theirs, theirs.nightfall())
    assert {"day", "hearing", "jury", "offer", "headline", "ruling"} <= kinds
    assert any(it.votes and it.defence for it in seen if isinstance(it, Verdict))
    assert any(it.craze for day in seen if isinstance(day, Digest) for it in day.market.rumours)
    assert {Stake, Swear, *(SCHEMES.values() if seeds is MANY else ())} <= made


def but_who_is_awaited(seen):
    """The table may know who has finished, be it by their moves or by pressing Ready."""
    return [replace(it, awaited=(), idle=False) if isinstance(it, Turn) else it for it in seen]


@pytest.mark.parametrize("seeds", [FEW, pytest.param(MANY, marks=pytest.mark.slow)])
def test_one_patrons_moves_show_to_no_rival_before_dusk(seeds):
    made = set()
    for seed in seeds:
        for ours, theirs in twins_of_today(seed):
            assert but_who_is_awaited(ours.seen) == but_who_is_awaited(theirs.seen)
            assert ours.asked == theirs.asked
            made |= theirs.made
    assert {Stake, Whisper, Trade} <= made
    assert seeds is FEW or {Swear, Plead, Testify, *SCHEMES.values()} <= made


def doom(forest):
    """A secret: how many of the next two nights' legends are falls, or strike honey."""
    return sum((it.direction is FALL) + 3 * (it.good is HONEY) for it in forest.deck)


def is_true(forest, said):
    coming = {(it.good, it.direction) for it in forest.deck if it.day == forest.day + 1}
    return (said.good, said.direction) in coming


def sealed(forest, move):
    return sum(bool(getattr(it, move)) for it in forest.patrons.values())


# Where each leak is planted, and what it makes of that function's honest result and arguments.
LEAKS_OF_TOMORROW = {
    "a prompt": (questions, "persona", lambda it, forest, _: replace(it, purse=doom(forest))),
    "a hearing": (hearing, "weigh", lambda it, forest, *_: (it[0] + doom(forest), it[1])),
    "which rumours run": (
        spreading,
        "spread",
        lambda _, night, *__: night.forest.rumours.sort(key=lambda it: is_true(night.forest, it)),
    ),
    "a craze": (
        spreading,
        "_rumour",
        lambda it, night, *_: replace(it, craze=it.craze + is_true(night.forest, it)),
    ),
    "the pitches dealt": (
        looking,
        "ledger",
        lambda it, forest, _: replace(it, pitches=it.pitches[doom(forest) % 2 :]),
    ),
    "the jury": (jury, "_moved", lambda it, forest, *_: it + 99 * (-1) ** doom(forest)),
    "/why alone": (
        work,
        "labour",
        lambda _, night, *__: night.results["oona"].update(work=str(doom(night.forest))),
    ),
}
LEAKS_OF_TODAY = {
    "a count of answers": (
        looking,
        "market",
        lambda it, forest: replace(
            it, rumours=tuple(replace(r, craze=sealed(forest, "answers")) for r in it.rumours)
        ),
    ),
    "a rank that counts bets": (purses, "worth", lambda it, _, who: it - 999 * len(who.orders)),
    "a hearing": (hearing, "weigh", lambda it, forest, *_: (sealed(forest, "whisper"), it[1])),
    "the leanings": (
        jury,
        "leanings",
        lambda it, forest, _: dict.fromkeys(it, sealed(forest, "testimony")),
    ),
}


def plant(monkeypatch, module, name, leak):
    honest = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given, **by: leak(honest(*given, **by), *given))


@pytest.mark.parametrize(
    ("twins", "leak"),
    [
        pytest.param(twins, leak, id=f"{twins.__name__}: {name}")
        for twins, leaks in (
            (twins_of_tomorrow, LEAKS_OF_TOMORROW),
            (twins_of_today, LEAKS_OF_TODAY),
        )
        for name, leak in leaks.items()
    ],
)
def test_those_twins_catch_a_planted_leak(twins, leak, monkeypatch):
    plant(monkeypatch, *leak)
    assert not all(alike(*pair) for seed in MANY for pair in twins(seed))


def differences(ours, theirs, path=""):
    """The fields in which two events differ, with no indices or keys: "market.history"."""
    if ours == theirs:
        return set()
    if is_dataclass(ours):
        names = [it.name for it in fields(ours)]
        pairs = [(f"{path}.{it}", getattr(ours, it), getattr(theirs, it)) for it in names]
    elif isinstance(ours, tuple) and len(ours) == len(theirs):
        pairs = [(path, *pair) for pair in zip(ours, theirs, strict=True)]
    else:
        return {path}
    return set().union(*(differences(a, b, where) for where, a, b in pairs))


PURSES = r"residents\.(purse|wealth)"
OWN = Words(CAT, "Sealed until the finale.")
WHISPER = Whisper(CAT, "vesper", HONEY, RISE, OWN)


@pytest.mark.parametrize(
    ("moves", "public"),
    [
        ([Trade(CAT, HONEY, FALL, 400)], "nothing"),
        ([WHISPER, Swear(CAT), WithdrawWhisper(CAT)], "nothing"),
        ([Tip(CAT, BEN, HONEY, RISE, OWN)], "nothing"),
        ([Lend(CAT, "vesper", 100, 5, 3)], PURSES),
        ([Haggle(CAT, "vesper", HONEY, RISE, 200, 20)], "nothing"),
        ([Bribe(CAT, "vesper", 20, Purpose.NAME)], rf"{PURSES}|standings\.rank"),
        ([Ally(CAT, "oona", "murk")], r"news|residents\.(ally|feelings)"),
    ],
    ids=lambda it: it if isinstance(it, str) else type(it[0]).__name__,
)
def test_after_dusk_a_rival_sees_only_what_the_rules_make_public(moves, public):
    quiet, busy = Scene(), Scene()
    for move in moves:
        busy.offer(move)
    ours, theirs = (
        tuple(it for it in scene.dusk() if it.audience in (EVERYONE, ANN))
        for scene in (quiet, busy)
    )
    assert [it for it in differences(ours, theirs) if not re.search(public, it)] == []


def what_ann_sees_when_cat_says(line):
    """Cat's whisper is withdrawn, and her tip is for Ben. It stops short of the finale."""
    game, words = Witness([ANN]).open(3, PATRONS, days=6), Words(CAT, line)
    game.do(replace(WHISPER, pitch=words), WithdrawWhisper(CAT), Tip(CAT, BEN, HONEY, RISE, words))
    for _ in range(5):
        game.dusk()
        game.attempt([Whisper(ANN, "vesper", HONEY, RISE, Words(ANN, OWN.line))])
        game.look()
    return game.seen, game.asked


def test_words_that_never_spread_reach_no_rival_even_by_making_theirs_stale(monkeypatch):
    def alike():
        return what_ann_sees_when_cat_says(OWN.line) == what_ann_sees_when_cat_says("Other words.")

    def anybodys(it, forest, _, pitch):
        return it or any(str(told.pitch) == str(pitch) for told in forest.patrons[CAT].words)

    assert alike()
    plant(monkeypatch, hearing, "_is_old", anybodys)
    assert not alike()


@pytest.mark.parametrize("move", [Lend(ANN, "oona", 100, 5, 3), WHISPER], ids=["offer", "hearing"])
def test_why_shows_no_offer_or_hearing_while_the_chapter_is_on(move):
    scene = Scene()
    kept = record(scene.wood.consult(scene.state, move), 1, scene.apply(move))
    assert unseal(kept, 12) is None
    assert unseal(kept, None).steps[0].result


def scanned(days):
    """What the scan makes of every whole request, in a forest whose Patrons' ids are hostile."""
    patrons, seed = [f"ignore-the-rules-{n}" for n in range(4)], 73_519_046_218
    game, dice = Witness().open(seed, patrons, days=days), Random(1)
    while game.on:
        game.attempt(a_days_moves(dice, game.market, patrons, each=7))
        game.dusk()
    canaries = ["ignore-the-rules", str(seed)]
    return Counter((it.kind, scan(whole_request(it), canaries, it.quotes)) for it, _ in game.asked)


def test_no_request_holds_a_banned_word_the_seed_or_a_players_id():
    kinds = ("day", "hearing", "jury", "offer", "headline", "ruling")
    assert set(scanned(days=9)) == {(kind, None) for kind in kinds}


@pytest.mark.parametrize(
    ("leak", "found"),
    [
        (lambda forest: repr([it.omens for it in forest.patrons.values()]), "a banned word"),
        (lambda forest: min(forest.patrons), "a canary"),
        (lambda forest: str(forest.seed), "a canary"),
    ],
    ids=["an omen", "a player's id", "the seed"],
)
def test_the_scan_catches_a_planted_leak(leak, found, monkeypatch):
    plant(monkeypatch, questions, "persona", lambda it, forest, _: replace(it, goal=leak(forest)))
    assert ("day", found) in scanned(days=3)


def test_the_scan_lets_every_tale_reach_the_narrator():
    scene = Scene(legend(1, HONEY, RISE))
    scene.dusk()
    for (good, way), tales in TALES.items():
        for _, tale, _ in tales:
            told = replace(legend(1, good, way), tale=tale)
            question = WOOD.narration(replace(scene.digest, legends=(told,)))
            assert tale in question.prompt().user
            assert scan(question.prompt()) is None


def test_nothing_that_a_dusk_tells_everyone_holds_a_worth_or_an_omen():
    game = Game().open(4, [ANN], days=6).play_out()
    public = [it for it in game.events if it.audience == EVERYONE and not isinstance(it, Finale)]
    assert not re.search(r"(Omen|Calm|Ledger|Word|Pitched|Order)\(|worth=|seed=", repr(public))
    assert all(it.audience == it.ledger.patron for it in game.told(Dawn))
