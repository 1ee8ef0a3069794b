import json
import re

import pytest

from bot.games.wood.pages import words
from engine.core.cast import CAST
from engine.moot import MootEnded
from engine.wood import market
from engine.wood.chapter.messages import Finale
from engine.wood.court.messages import Sentence
from engine.wood.news import Happening

pytestmark = pytest.mark.asyncio(loop_scope="package")


async def told(it, world, kind):
    chronicle = await it.runtime.store.chronicle(it.forest, world=world, chapter=1)
    return next(each.event for each in chronicle if isinstance(each.event, kind))


async def test_the_wood_now_shows_the_prices_wealth_and_jobs_that_the_rules_hold(storied):
    now, page = market(await storied.runtime.store.state("glade", "wood")), await storied.get()
    assert "Day 2 of 4" in page.text
    for good in now.history:
        assert f"{good} {now.history[good][-1]} " in page.text
    crazed = [good for good, prices in now.history.items() if now.price(good) != prices[-1]]
    assert page.text.count("in the craze") == len(crazed) > 0
    for it in now.residents:
        assert f"{CAST[it.id].name} {it.wealth:,} " in page.text
    for title in (it.title for it in (*now.board, *now.landed)):
        assert title.lower() in page.text.lower()
    assert "What the council really thought" not in page.text


async def test_a_finished_chapter_gives_up_its_worths_omens_and_whispers(storied):
    finale, page = await told(storied, "wood", Finale), await storied.get("wood/1/")
    assert "What the council really thought" in page.text
    for it in finale.reveals:
        assert f"the {it.mask} Patron" in page.text and f"{it.worth:,}" in page.text
    day = (await storied.get("wood/1/day/1")).text
    assert re.search(r"(true|false) Told \S+ Vesper that \S+ honey would rise", day)
    for omen in (omen for it in finale.reveals for omen in it.omens if omen.given == 1):
        assert f"{omen.good} would {omen.direction} on day {omen.day}" in day
    for calm in (calm for it in finale.reveals for calm in it.calms if calm.given == 1):
        assert f"would touch {' or '.join(calm.goods)} on day 2" in day
    assert re.search(r"sealed .*200 on honey", day) and re.search(r"scheme Lend", day)
    assert "Behind the masks" not in (await storied.get("wood/2/day/1")).text


async def test_the_timeline_is_filtered_by_creature_day_and_kind(storied):
    async def rows(query):
        body = (await storied.get(f"wood/1/timeline?{query}")).body
        return set(re.findall(r"brain/(\w+)/(\d+)", body)), set(re.findall(r'"tag (\w+)"', body))

    assert (await rows("creature=Oona+&day=&kind="))[0] == {("oona", day) for day in "1234"}
    assert await rows("day=2&kind=work") == ({(who, "2") for who in CAST}, {"work"})
    assert ("vesper", "1") in (await rows("kind=offer"))[0]
    assert {("vesper", "1"), ("oona", "1")} <= (await rows("kind=hearing"))[0]
    assert {day for _, day in (await rows("kind=work"))[0]} == set("234")
    assert {day for _, day in (await rows("kind=work&before=2"))[0]} == {"1"}


async def test_a_brain_runs_from_goal_to_outcome_and_shows_its_prompt_once_over(storied):
    past = (await storied.get("wood/1/brain/vesper/1")).text
    chain = "An offer.*decided by rash , a model.*goal.*Therefore.*Outcome.*prompt.*raw reply"
    assert re.search(chain, past) and "prompt </pre>" in past and "Sealed" not in past
    live = (await storied.get("wood/2/brain/vesper/1")).text
    assert re.search("Work .*Therefore.* Bet .*Therefore", live), "a rumour's stakes are public"
    assert "A whisper" in past and "A whisper" not in live
    assert "An offer" not in live and "</pre>" not in live
    late = (await storied.get("wood/1/brain/burr/1")).text
    assert "decided by instinct , a rule, as meek did not answer in time" in late


async def test_the_council_is_compared_by_who_chose_and_who_was_asked(storied):
    page = (await storied.get("wood/1/council")).text
    meek, rash = re.search("meek a model(.*)rash a model(.*)instinct a rule", page).groups()
    assert "Boldness 0 of" in meek and "Boldness 100 of" in rash
    records = await storied.runtime.store.records("glade", "wood", 1)
    asked = [it.decision.creature for it in records if it.decision.asked == "meek"]
    assert 0 < (late := asked.count("burr")) < len(asked)
    assert f"Fell back on instinct {late / len(asked):.0%} {late} of {len(asked)} " in meek
    assert "Fell back on instinct 0%" in rash
    assert "Latency 321 ms 330 tokens" in rash
    rumours = [r for it in (await told(storied, "wood", Finale)).reveals for r in it.words]
    lies = [it.believed for it in rumours if it.hearer == "vesper" and it.true is False]
    assert re.search(rf"Lies believed \d+% {sum(lies)} of {len(lies)} ", rash)
    live = (await storied.get("wood/2/council")).text
    assert "Lies believed sealed" in live and "Latency sealed" in live


async def test_a_finished_moot_shows_its_ducks_lies_and_records(storied):
    ending, page = await told(storied, "moot", MootEnded), await storied.get("moot/1/")
    assert ending.lies
    for it in (ending, *ending.lies, *ending.mischief):
        assert it.text in page.text
    duck = (await storied.get(f"moot/1/brain/{ending.ducks[0]}/1")).text
    assert f"role Duck, with {CAST[ending.ducks[1]].name}" in duck and "Therefore" in duck
    claims = re.findall(r"lies \d+% (\d+) of", (await storied.get("moot/1/council")).text)
    assert sum(map(int, claims)) == len(ending.lies)


@pytest.mark.parametrize("world", ["wood", "moot"])
async def test_a_finished_games_trace_holds_every_record(storied, world):
    trace = await storied.get(f"{world}/1/trace.jsonl", headers={"Accept-Encoding": "identity"})
    records = await storied.runtime.store.records("glade", world, 1)
    assert [json.loads(line)["raw"] for line in trace.body.splitlines()] == [
        it.decision.raw for it in records
    ]
    assert trace.headers["Content-Disposition"] == f'attachment; filename="{world}-1.jsonl"'


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("wood/9/", "no such game"),
        ("wood/2/day/3", "Nothing has been told of day 3"),
        ("wood/2/trace.jsonl", "waits until its game is over"),
        ("wood/1/brain/nobody/1", "No creature"),
        ("wood/1/timeline?kind=roam", "The kinds are: rumour"),
        ("wood/1/timeline?day=two", "whole number"),
        ("wood/1/day/0", "whole number"),
        (f"wood/{'9' * 30}/", "whole number"),
        ("chapters?page=7", "does not go back so far"),
        ("moot/1/day/1", "one page"),
        ("elsewhere", "leads nowhere"),
    ],
)
async def test_an_address_that_leads_nowhere_says_why(storied, path, words):
    reply = await storied.get(path)
    assert reply.status == 404 and words in reply.text


async def test_a_link_that_lost_its_last_slash_still_opens(storied):
    assert (await storied.get(storied.link.rstrip("/"))).body == (await storied.get()).body
    assert "The chapter is closed" in (await storied.get("wood/1")).text


async def test_so_does_one_with_a_slash_too_many_and_a_good_key_always_has_a_way_back(storied):
    assert "What Oona did" in (await storied.get("wood/1/timeline/?creature=oona")).text
    assert "Back to the wood" in (await storied.get("wood/1/elsewhere/")).text


async def test_a_page_that_is_pinned_to_a_chapter_says_when_a_newer_has_begun(storied):
    assert "newer game" in (await storied.get("wood/1/")).text
    assert "newer game" not in (await storied.get("wood/2/")).text


async def test_a_finished_chapter_has_no_job_board_and_the_shelf_counts_its_days(storied):
    assert "job board" not in (await storied.get("wood/1/")).text
    assert "after 4 days" in (await storied.get("chapters")).text


async def test_the_brain_of_a_bet_tells_the_rumour_and_what_came_of_it(storied):
    page = (await storied.get("wood/1/brain/vesper/1")).text
    assert re.search(r"Why Vesper spread Ada's word.*What came of it That .* on honey", page)


async def test_a_hearing_shows_the_pitch_what_the_mind_heard_and_what_rule_added(storied):
    page = (await storied.get("wood/1/brain/vesper/1")).text
    assert re.search(r"The pitch.*Vesper heard.*evidence , by rash.*rule added.*worth \d+", page)


async def test_a_saved_moot_tells_how_it_ended(storied):
    ending, page = await told(storied, "moot", MootEnded), await storied.get("moot/1/story.html")
    assert ending.text in page.text and "href=" not in page.body


async def test_a_saved_chapter_holds_no_key_no_script_and_no_link_out(storied):
    body = (await storied.get("wood/1/story.html")).body
    assert storied.key not in body and "<img src=x" not in body and "&lt;img src=x" in body
    assert not re.search(r"<script|<link|\b(href|src)=\"|url\((?!data:)", body)
    assert (await storied.get("wood/2/story.html")).status == 404


@pytest.mark.slow
async def test_every_link_opens_a_page_on_which_names_and_models_words_are_text(storied):
    pages = await storied.crawl()
    assert len(pages) > 100
    for path, reply in pages.items():
        assert reply.status == 200, path
        assert "default-src 'none'" in reply.headers["Content-Security-Policy"]
        assert reply.headers["Referrer-Policy"] == "no-referrer"
        assert reply.headers["Cache-Control"] == "no-store"
        assert storied.key not in reply.body
        assert path.endswith(".jsonl") or "<img src=x" not in reply.body, path
    assert "&lt;img src=x" in pages[""].body


async def test_every_happening_and_sentence_has_words():
    assert [*words.NEWS, *words.SENTENCES] == [*Happening, *Sentence]
