"""What the step to format 2 makes of the frozen chapter, as it stands and with its state varied.

On its day 5, p1 holds a claim, p2 is accused, p3 holds two deals, and honey is about to rise.
"""

import sqlite3
from contextlib import asynccontextmanager, closing

import pytest
from pydantic_core import from_json, to_json

from bot.games import GAMES
from engine.core.world import EVERYONE, Dusk, Earlier
from engine.store import open_store
from engine.store.migrations.format_2.house import NEW_IDS
from engine.wood import Wood
from engine.wood.chapter.messages import Finale, Join
from engine.wood.court.messages import Verdict
from engine.wood.house import ROSTER
from engine.wood.phrases import Proclamation
from engine.wood.trade import purses
from engine.wood.trade.pieces import Order
from tests.engine.wood.playing import balanced
from tests.faults.frozen import thaw

FOREST = "1001"


def rows(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


@pytest.fixture
def path(tmp_path):
    return thaw(tmp_path)


@pytest.fixture
def old(path):
    """The stored state, which a test may change before the upgrade."""
    return from_json(rows(path, "SELECT state FROM states WHERE world = 'wood'")[0][0])


@pytest.fixture
def upgraded(path, old):
    @asynccontextmanager
    async def upgraded():
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("UPDATE states SET state = ? WHERE world = 'wood'", (to_json(old),))
        async with open_store(path, GAMES.worlds) as store:
            yield store

    return upgraded


@pytest.fixture
def state(upgraded):
    async def state():
        async with upgraded() as store:
            return await store.state(FOREST, "wood")

    return state


def play_out(forest):
    events = []
    while forest.on:
        events += Wood().apply(forest, Dusk()).events
    return events


def assert_accounted_for(forest):
    assert balanced(forest.books)
    for it in forest.patrons.values():
        assert purses.worth(forest, it) == it.fortunes[0] + sum(it.earned.values())


async def test_what_was_in_flight_is_settled_at_its_worth(old, state):
    forest = await state()
    assert_accounted_for(forest)
    gains = {who: purses.worth(forest, it) - it.fortunes[4] for who, it in forest.patrons.items()}
    # Each position's fee comes back. p3's deals are at 113: short 100 from 105, long 60 from 115.
    assert gains == {"p1": 8, "p2": 0, "p3": 3 - 8 - 2, "house:flourish": 15}
    # Vesper's wager was long 1,410 from 124.
    assert forest.books.has("vesper") == old["books"]["accounts"]["vesper"]["pebbles"] - 126
    play_out(forest)
    assert_accounted_for(forest)


async def test_a_bet_waits_for_tomorrows_omen_and_any_other_closes_tonight(old, state):
    orders = old["patrons"]["p3"]["orders"]
    orders["acorns"] = {"good": "acorns", "direction": "fall", "amount": 200}
    old["patrons"]["p1"]["orders"] = {"firewood": {"good": "firewood", "direction": None}}
    patrons = (await state()).patrons
    assert patrons["p3"].orders == {"acorns": Order("acorns", "fall", 200, due=6)}
    assert patrons["p3"].positions == {"honey": Order("honey", "fall", 120 + 30, due=5)}
    assert patrons["p1"].positions == {"firewood": Order("firewood", "rise", 400, 5, True)}


async def test_accepted_loans_are_made_while_there_is_room(old, state):
    for who, rate in (("p1", 20), ("p2", 10)):
        loan = {"patron": who, "creature": "murk", "amount": 400, "rate": rate, "days": 2}
        old["patrons"][who]["plans"] = [{"scheme": loan | {"kind": "lend"}, "stage": "sealed"}]
    forest = await state()
    assert not forest.patrons["p1"].loans
    assert [(it.owed, it.due) for it in forest.patrons["p2"].loans] == [(408, 7)]
    assert_accounted_for(forest)


@pytest.mark.parametrize("seed", range(4))
async def test_every_omen_comes_true_and_so_do_those_of_latecomers(old, state, seed):
    old["seed"] = seed
    forest = await state()
    assert [(it.day, it.good) for it in forest.patrons["p2"].omens][-1] == (6, "acorns")
    for number in range(10, 18):
        Wood().apply(forest, Join(f"p{number}"))
    play_out(forest)
    landed = {(it.day, it.good): it.direction for it in forest.landed}
    for patron in forest.patrons.values():
        assert all(landed[it.day, it.good] is it.direction for it in patron.omens)
        assert not {(it.day, good) for it in patron.calms for good in it.goods} & landed.keys()


async def test_no_old_tip_goes_into_a_record_again_or_on_one_nights_evidence(old, state):
    old["patrons"]["p1"]["rumours"][-2] |= {"true": True}
    forest = await state()
    before = {who: it.tips for who, it in forest.renown.items()}
    assert "Told {0} that acorns would rise, which came true" in str(forest.patrons["p1"].doings)
    play_out(forest)
    assert {who: it.tips for who, it in forest.renown.items()} == before


async def test_a_court_day_tries_every_case_and_ends_the_chapter(old, state):
    old |= {"phase": "court", "days": 4}
    old["cases"].append(old["cases"][0] | {"suspect": "house:schemer"})
    old["patrons"]["p2"]["confessing"] = True
    events = Wood().apply(await state(), Dusk()).events
    verdicts = [it for it in events if isinstance(it, Verdict)]
    assert [(it.suspect, it.confessed, len(it.votes)) for it in verdicts] == [
        ("p2", True, 0),
        ("house:flourish", False, 5),
    ]
    assert set(verdicts[0].accusers) == {"p3", "house:flourish"}
    assert any(isinstance(it, Finale) for it in events)


async def test_the_house_keeps_its_record_under_new_names_and_the_past_its_old_ones(old, upgraded):
    assert list(NEW_IDS.values()) == list(ROSTER)
    async with upgraded() as store:
        forest = await store.state(FOREST, "wood")
        past, present = [
            str(await store.chronicle(FOREST, world="wood", chapter=it)) for it in (1, 2)
        ]
    assert list(forest.renown["house:flourish"].titles) == old["renown"]["house:schemer"]["titles"]
    felt = old["creatures"]["vesper"]["feelings"]["house:schemer"]
    assert forest.creatures["vesper"].feelings["house:flourish"] == felt
    assert "house:schemer" not in str(forest) and "house:flourish" not in past
    assert present.count("house:schemer") == 1  # where the channel is told


@pytest.mark.parametrize(("phase", "chapter"), [("trading", 2), ("between", 0)])
async def test_the_channel_is_told_once_and_never_after_a_finale(
    path, old, upgraded, phase, chapter
):
    old["phase"] = phase
    async with upgraded() as store:
        news = (await store.chronicle(FOREST))[-1]
    assert isinstance(news.event, Proclamation) and news.moment.chapter == chapter
    letters = rows(path, "SELECT audience, told FROM outbox ORDER BY id")[8:]
    private = [(who, None) for who in ("p1", "p2", "p3") if phase == "trading"]
    assert letters == [(EVERYONE, news.id), *private]


async def test_a_waiting_letter_keeps_its_omen_and_its_news(upgraded):
    async with upgraded() as store:
        said = (await store.next_letter(FOREST, "p2")).post.event.said
    texts = [it.text.format(*it.patrons) for it in said]
    assert "Your omen: acorns will fall on the night of day 6." in texts
    assert "You bent honey to 124, for anyone caught by it. (-120)" in texts
    assert "On day 4, p1 told you that acorns will rise." in texts


async def test_the_log_is_kept_whole(path, upgraded):
    before = rows(path, "SELECT command, receipt, key FROM log WHERE world = 'wood' ORDER BY id")
    async with upgraded() as store:
        logs = [(await store.history(FOREST, "wood", it))[1] for it in (1, 2)]
        moved = [await store.has_moved(FOREST, "wood", 2, who) for who in ("p1", "p4")]
    entries = [entry for log in logs for entry in log]
    assert all(isinstance(it.command, Earlier) for it in entries) and moved == [True, False]
    assert [(it.command.command, it.command.receipt, it.key) for it in entries] == [
        (from_json(command), receipt and from_json(receipt), key)
        for command, receipt, key in before
    ]


async def test_an_old_click_does_not_answer_for_a_new_one(path, upgraded):
    key = "Moment(world='wood', chapter=2, day=5)/Lend(patron='p1')/0"
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE log SET key = ? WHERE key = '2000'", (key,))
    async with upgraded() as store:
        assert not await store.entry(FOREST, key) and await store.entry(FOREST, "2001")


OLD_NEWS = """filled marked closed called whisper·taken whisper·ignored whisper·true whisper·false
    tip·true tip·false tip·paid lent repaid defaulted deal·struck deal·settled
    outbid favour·bought silence·bought name·bought bribe·betrayed magistrate·bribed
    bent pact·made pact·broken pact·failed pact·offended brokerage claim·right
    claim·wrong denounced fined witness·paid witness·shamed gossip"""


async def test_every_kind_of_old_news_is_put_into_words(old, state):
    kinds = [it.replace("·", " ") for it in OLD_NEWS.split()]
    facts = {"who": "oona", "other": "murk", "rival": "p1", "good": "honey", "direction": "rise"}
    old["patrons"]["p2"]["notices"] = [
        facts | {"what": it, "pebbles": 0, "figure": 7} for it in kinds
    ]
    notices = (await state()).patrons["p2"].notices[: len(kinds)]
    assert len({it.said.text.format(*it.said.patrons) for it in notices}) == len(kinds) > 30
