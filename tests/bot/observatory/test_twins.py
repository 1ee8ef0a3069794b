"""Two forests that differ only in secrets must look the same at every address."""

import re
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.games.wood import WOOD
from bot.observatory import routes
from engine.core.cast import COUNCIL
from engine.core.words import Words
from engine.moot import GuessDucks, WhisperSuspicion
from engine.wood import ledger
from engine.wood.chapter.messages import Join, Ready
from engine.wood.court.messages import Plead, Testify
from engine.wood.rumours.messages import Stake, Swear, Whisper, WithdrawWhisper
from engine.wood.rumours.pieces import Belief
from engine.wood.schemes.denounce import Denounce
from engine.wood.schemes.lend import Lend
from engine.wood.schemes.messages import WithdrawScheme
from engine.wood.schemes.tip import Tip
from engine.wood.trade import legends
from engine.wood.trade.goods import Direction, Good
from engine.wood.trade.messages import Close, Trade
from engine.wood.trade.pieces import Omen
from tests.bot.observatory.glade import HOSTILE, Minds, glade, heard

pytestmark = pytest.mark.slow


@asynccontextmanager
async def twins(folder, **seats):
    """Their models are sent different prompts, and take different times over them."""
    other = Minds(secret="another", latency=987, **seats)
    async with glade(folder / "a", Minds(**seats)) as a, glade(folder / "b", other) as b:
        yield a, b


async def everything(it, world):
    """Every page that is linked to, those that a Patron might guess, and the stream's greeting."""
    guesses = [f"{world}/1/{page}" for page in (*routes.DOWNLOADS, "day/3", "astray")]
    guesses += [f"{world}/1/timeline?kind={kind}" for kind in ("offer", "hearing")]
    guesses += [f"{world}/1/brain/{who.id}/{day}" for who in COUNCIL for day in (1, 2, 3)]
    seen = {
        path: (reply.status, reply.body, {**reply.headers, "Date": ""})
        for path, reply in (await it.crawl(*guesses)).items()
    }
    async with it.stream() as stream:
        return seen | {"events": await heard(stream)}


async def assert_alike(a, b, world="wood"):
    ours, theirs = await everything(a, world), await everything(b, world)
    assert [path for path in ours | theirs if ours.get(path) != theirs.get(path)] == []
    return ours


async def to_the_trial(it):
    """Day 3, on which Ada is tried and her rumour about firewood is running."""
    await it.start()
    ada, bob = it.patrons
    await it.move(Trade(ada, Good.BERRIES, Direction.RISE, 200))
    await it.dusk()
    await it.move(Denounce(bob, ada, Good.BERRIES))
    await it.move(Whisper(ada, "murk", Good.FIREWOOD, Direction.RISE))
    await it.move(Trade(ada, Good.FIREWOOD, Direction.RISE, 200))
    await it.dusk()
    # A latecomer is public news, which gives the day in progress pages of its own.
    await it.move(Join(cy := await it.runtime.store.enrol(it.forest, "Cy", "Cy")))
    return ada, bob, cy


async def test_a_days_bets_hearings_answers_schemes_and_pleas_show_at_no_address(tmp_path):
    async with twins(tmp_path) as (a, b):
        for it in (a, b):
            ada, bob, cy = await to_the_trial(it)
        await a.intrigue()
        for move in (
            Swear(ada),
            Close(ada, Good.FIREWOOD),
            Stake(bob, Good.FIREWOOD, backs=False),
            Stake(cy, Good.FIREWOOD, backs=True),
            Tip(cy, ada, Good.HONEY, Direction.FALL, Words(cy, "Go halves?")),
            Plead(ada, confess=False, defence=Words(ada, "I was asleep.")),
            Testify(bob, ada, words=Words(bob, "She was not.")),
            Ready(ada),
        ):
            await a.move(move)
        for kind in ("offer", "hearing"):
            assert await a.runtime.store.records(a.forest, "wood", 1, day=3, kind=kind)
        seen = await assert_alike(a, b)
    assert "is summoned" in seen[""][1] and "rumour-2-firewood" in seen[""][1]
    for route in routes.VIEWS:
        pattern = re.sub(r"\{.*?\}", "[^/]+", route)
        assert any(re.fullmatch(pattern, path) and seen[path][0] == 200 for path in seen), route


async def test_a_verdict_shows_no_jurors_prompt_and_nothing_that_was_taken_back(tmp_path):
    async with twins(tmp_path) as (a, b):
        for it in (a, b):
            ada, bob, cy = await to_the_trial(it)
        *_, untried = await a.runtime.look(a.forest, WOOD, lambda it: ledger(it, ada).defences)
        for move in (
            Plead(ada, confess=True),
            Plead(ada, confess=False, defence=untried),
            Testify(bob, ada, against=False),
            Stake(bob, Good.FIREWOOD, backs=True),
            Stake(cy, Good.FIREWOOD, backs=True),
            Stake(cy, Good.FIREWOOD, backs=None),
        ):
            await a.move(move)
        for it in (a, b):
            for move in (
                Plead(ada, confess=False),
                Testify(bob, ada),
                Stake(bob, Good.FIREWOOD, backs=False),
            ):
                await it.move(move)
            await it.dusk()
        seen = await assert_alike(a, b)
        juror = "wood/1/brain/oona/3"
        assert re.search(r"(?s)On the jury.*meek.*voted", seen[juror][1])
        for it in (a, b):
            await it.finish()
        assert (await a.get(juror)).body != (await b.get(juror)).body


async def test_the_stream_is_silent_about_sealed_moves_and_its_ids_count_none(tmp_path):
    async with twins(tmp_path) as (a, b):
        for it in (a, b):
            await it.start()
        async with a.stream() as ours, b.stream() as theirs:
            assert await heard(ours) == await heard(theirs)
            await a.intrigue()
            # A pause is one public event, so whatever came before it would be heard first.
            for it in (a, b):
                await it.runtime.pause(it.forest)
            assert await heard(ours) == await heard(theirs)


async def test_unspread_whispers_a_declined_offer_and_a_repair_show_nowhere_after_dusk(tmp_path):
    deaf = Minds(repaired=("hearing", "offer"), hears="none")
    async with glade(tmp_path / "a", deaf) as a, glade(tmp_path / "b") as b:
        for it in (a, b):
            await it.start(patrons=("Ada", "Bob", "Cy"))
        ada, bob, cy = a.patrons
        scoffed = await a.move(Whisper(ada, "oona", Good.HONEY, Direction.RISE))
        believed = await a.move(Whisper(cy, "murk", Good.ACORNS, Direction.FALL))
        assert scoffed.whisper.belief < Belief.BELIEVES <= believed.whisper.belief
        for move in (WithdrawWhisper(cy), Lend(bob, "vesper", 50, 10, 2), WithdrawScheme(bob)):
            await a.move(move)
        for it in (a, b):
            await it.dusk()
        await assert_alike(a, b)


async def test_words_that_never_spread_show_only_after_the_finale_and_go_with_their_patron(
    tmp_path,
):
    async with twins(tmp_path) as (a, b):
        for it, line in ((a, HOSTILE), (b, "Other words.")):
            await it.start(patrons=("Ada", "Bob", "Cy"))
            ada, bob, _ = it.patrons
            await it.move(Whisper(ada, "vesper", Good.HONEY, Direction.RISE, Words(ada, line)))
            await it.move(WithdrawWhisper(ada))
            await it.move(Tip(ada, bob, Good.HONEY, Direction.FALL, Words(ada, f"Psst: {line}")))
            await it.dusk(3)
        await assert_alike(a, b)
        await a.finish()
        pages = await a.crawl()
        read = " ".join(page.text for page in pages.values())
        assert f"Psst: {HOSTILE}" in read and f"in “{HOSTILE}”" in read
        assert not any(HOSTILE in page.body for page in pages.values())
        await a.runtime.forget("Ada")
        assert not any("onerror" in page.body for page in (await a.crawl(*pages)).values())


async def test_omens_and_the_truth_of_a_rumour_show_nowhere_until_it_is_judged(
    tmp_path, monkeypatch
):
    deal = legends.deal

    def contrary(forest):
        deal(forest)
        forest.deck[-2:] = [replace(it, direction=it.direction.opposite) for it in forest.deck[-2:]]

    async def omens(it):
        return await it.runtime.look(
            it.forest, WOOD, lambda state: [ledger(state, who).tomorrow for who in it.patrons]
        )

    async with twins(tmp_path) as (a, b):
        patrons = [f"Patron {seat}" for seat in range(8)]  # of whom some will foresee a legend
        await a.start(patrons=patrons)
        with monkeypatch.context() as patched:
            patched.setattr(legends, "deal", contrary)
            await b.start(patrons=patrons)
        ours = await omens(a)
        seer, omen = next(it for it in zip(a.patrons, ours, strict=True) if isinstance(it[1], Omen))
        assert ours != await omens(b)
        for it in (a, b):
            await it.move(Whisper(seer, "vesper", omen.good, omen.direction))
            await it.dusk()
        await assert_alike(a, b)
        for it, fate in ((a, "true"), (b, "a lie")):
            await it.dusk()
            assert f"to Vesper {fate} " in (await it.get()).text


async def test_a_moot_in_play_shows_no_role_record_guess_or_whisper(tmp_path):
    seats = {who.id: "rash" for who in COUNCIL}
    async with twins(tmp_path, seats=seats) as (a, b):
        for it in (a, b):
            await it.start("moot")
            await it.dusk(2)
        meeting = (await a.runtime.store.chronicle(a.forest, world="moot"))[-1].event
        listener, suspect = (speech.speaker for speech in meeting.speeches[:2])
        await a.move(GuessDucks(a.patrons[0], (suspect,)))
        await a.move(WhisperSuspicion(a.patrons[0], listener, suspect))
        seen = await assert_alike(a, b, "moot")
        assert not re.search("Duck, with|Therefore|in truth|a lie<|canary", str(seen))
        for it in (a, b):
            await it.finish()
        brain = f"moot/1/brain/{listener}/1"
        assert "Therefore" in (await a.get(brain)).text
        assert (await a.get("moot/1/council")).body != (await b.get("moot/1/council")).body
