import re
from contextlib import AsyncExitStack, asynccontextmanager
from urllib.parse import urlsplit

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from bot.games import GAMES
from bot.games.wood import WOOD
from bot.observatory.observatory import Observatory
from engine.core.words import Words
from engine.wood import ledger
from engine.wood.rumours.messages import Stake, Whisper
from engine.wood.trade.pieces import Omen
from tests.bot.observatory.glade import BRISK, HOSTILE, PATIENCE, glade
from tests.engine.wood.stage import RISE
from tests.loopback.page import CHROMIUM

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH"),
    pytest.mark.asyncio(loop_scope="package"),
]
expect.set_options(timeout=PATIENCE * 1000)


@pytest_asyncio.fixture(scope="module", loop_scope="package")
async def browser():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser
        await browser.close()


@asynccontextmanager
async def visit(browser, link, *, width=1280, excused=(), **how):
    """A page whose console must stay free of errors."""
    page, errors = await browser.new_page(viewport={"width": width, "height": 800}, **how), []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("console", lambda said: said.type == "error" and errors.append(said.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    try:
        await page.goto(link)
        yield page
    finally:
        await page.close()
    assert [it for it in errors if not it.startswith(excused)] == []


async def test_a_day_arrives_live_and_the_viewer_keeps_their_place(browser, tmp_path):
    async with glade(tmp_path) as it, visit(browser, it.link) as page:
        await expect(page.get_by_role("status")).to_have_text("live")
        await it.start()
        await it.dusk(2)  # the first has no legend
        await expect(page.locator("h1")).to_have_text("Day 3 of 4")
        await page.locator("#legend-1 summary").press("Enter")
        await it.dusk()
        await expect(page.locator("h1")).to_have_text("Day 4 of 4")
        await expect(page.locator("#legend-1 p")).to_be_visible()
        await expect(page.locator("#legend-1 summary")).to_be_focused()


async def test_a_page_catches_up_after_a_restart_and_leaves_when_its_link_is_shut(
    browser, tmp_path
):
    async with glade(tmp_path) as it, AsyncExitStack() as stack:
        await it.start()
        async with Observatory(GAMES, tmp_path / "wood.db", limits=BRISK) as first:
            link = first.link(it.key)
            opened = visit(browser, link, excused="Failed to load resource")
            page = await stack.enter_async_context(opened)
            await expect(page.get_by_role("status")).to_have_text("live")
        await expect(page.get_by_role("status")).to_have_text("reconnecting")
        await it.dusk()
        async with Observatory(GAMES, tmp_path / "wood.db", port=urlsplit(link).port, limits=BRISK):
            await expect(page.locator("h1")).to_have_text("Day 2 of 4")
            await it.runtime.configure(it.forest, observatory_key=None)
            await expect(page.locator("h1")).to_have_text("Lost in the wood")


async def test_a_brain_opens_from_the_timeline_by_keyboard(browser, storied):
    async with visit(browser, f"{storied.link}wood/1/timeline") as page:
        await page.get_by_label("Creature").focus()
        await page.keyboard.type("Vesper")
        for key in ("Tab", "1", "Tab", "Tab", "Enter"):
            await page.keyboard.press(key)
        await expect(page.locator("h1")).to_have_text("What Vesper did")
        await page.get_by_role("button", name="Show").focus()
        for key in ("Tab", "Enter"):
            await page.keyboard.press(key)
        await expect(page).to_have_url(f"{storied.link}wood/1/brain/vesper/1")
        await expect(page.locator("pre").last).to_have_text(f"reply </pre>{HOSTILE}")
        assert await page.evaluate("document.referrer") == ""


async def test_a_past_chapter_is_stepped_through_and_its_trace_downloaded(browser, storied):
    async with visit(browser, storied.link) as page:
        await page.get_by_role("link", name="Chapters").click()
        await page.get_by_role("link", name="Step through it").click()
        for day in range(1, 5):
            await expect(page.locator("h1")).to_have_text(f"Dusk, day {day} of 4")
            await expect(page.locator(".secret")).to_contain_text(re.compile(r"Worth \d"))
            await page.get_by_role("link", name="The day after").click()
        await page.get_by_role("link", name="Finale").click()
        async with page.expect_download() as download:
            await page.get_by_role("link", name="Download the trace").click()
        assert (await download.value).suggested_filename == "wood-1.jsonl"


async def test_every_view_fits_a_small_phone_and_the_lamp_is_remembered(browser, storied):
    views = ("", "chapters", "wood/1/", "wood/1/day/1", "wood/1/timeline", "wood/1/council")
    async with visit(browser, storied.link, width=340, color_scheme="light") as page:
        await page.get_by_role("button", name="dark and light").click()
        for path in (*views, "wood/1/brain/vesper/1", "moot/1/"):
            await page.goto(storied.link + path)
            assert await page.evaluate("document.documentElement.scrollWidth") == 340, path
        await expect(page.locator("html")).to_have_css("color-scheme", "dark")


async def a_lie_is_told_and_found_out(it):
    await it.start(patrons=("Ada", "Bob", "W" * 32))
    ada, bob, _ = it.patrons
    omen = await it.runtime.look(it.forest, WOOD, lambda state: ledger(state, ada).tomorrow)
    claim = (
        (omen.good, omen.direction.opposite) if isinstance(omen, Omen) else (omen.goods[0], RISE)
    )
    await it.move(Whisper(ada, "oona", *claim, Words(ada, "I counted them twice")))
    await it.dusk()
    await it.move(Stake(bob, claim[0], backs=True))
    await it.dusk()


async def follow_it(page, width):
    await page.locator(".tale summary", has_text="a lie").first.click()
    chain = page.locator(".tale[open] .chain")
    steps = r"counted them twice.*heard.*evidence.*Oona staked \d.*Bob backed it: −\d.*Oona lost \d"
    assert re.search(steps, " ".join((await chain.inner_text()).split()))
    assert await page.evaluate("document.documentElement.scrollWidth") == width
    return await chain.inner_text()


@pytest.mark.parametrize("width", [390, 1280])
async def test_a_lie_is_followed_from_pitch_to_cost_live_and_from_the_saved_file(
    browser, tmp_path, width
):
    async with glade(tmp_path) as it:
        await a_lie_is_told_and_found_out(it)
        async with visit(browser, it.link, width=width) as page:
            for first in ("The Patrons", "The rumours"):
                assert (await page.get_by_role("heading", name=first).bounding_box())["y"] < 800
            assert "sealed" in await follow_it(page, width)
            await it.finish()
            async with page.expect_download() as download:
                await page.get_by_role("link", name="Save the story").click()
            await (await download.value).save_as(tmp_path / "story.html")
    async with visit(
        browser, (tmp_path / "story.html").as_uri(), width=width, offline=True
    ) as page:
        told = await follow_it(page, width)
    assert "knew that it was false" in told and "words are worth" in told


async def test_a_hidden_tab_whose_link_was_renewed_says_so_when_it_is_shown(browser, tmp_path):
    show = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    async with glade(tmp_path) as it, visit(browser, it.link, excused="Failed to load") as page:
        await expect(page.get_by_role("status")).to_have_text("live")
        await page.evaluate(show, True)
        await it.runtime.configure(it.forest, observatory_key="renewed")
        await page.evaluate(show, False)
        await expect(page.locator("h1")).to_have_text("Lost in the wood")
