"""Remakes docs/pictures/: `python -m tests.pictures [--council cpu]`.

Three made-up Patrons play seeded chapters through the real bot and the loopback Discord, and a
few of its messages are drawn at a phone's width. They are renderings, not Discord's own screens.
The observatory's picture is of the last of those chapters.
Emoji need a font: on Debian, fonts-noto-color-emoji.
"""

import argparse
import asyncio
import re
import shutil
import tempfile
from itertools import chain, cycle
from pathlib import Path

from PIL import Image
from playwright.async_api import async_playwright

from engine.council import load_council
from engine.wood.rumours.hearing import SOFT_SPOTS
from tests.bot.discord.tables import (
    GOODS,
    Table,
    labels,
    latest_dawn,
    legend,
    omen,
    see_through,
    whisper_well,
)
from tests.loopback import Loopback
from tests.loopback.page import CHROMIUM, screenshot

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "pictures"
# All bet on each omen, which brings the magistrate, and whisper every day. One of them lies.
PATRONS, LIAR = ("Bramblewick", "Old Thistledown", "Quillon"), "Quillon"
OWN_WORDS = {  # models can read, so with them the Patrons write
    "evidence": (
        "I went through the caravan's books twice. The {good} column does not add up.",
        "Three carts on Monday, nine on Tuesday. I counted the {good} myself.",
        "Here is the ferryman's receipt for the {good}, dated this morning.",
        "Forty years of almanacs, and {good} did this every time after a wet spring.",
    ),
    "fear": (
        "The last badger who ignored me about {good} now lives in a hedge.",
        "Get this one wrong and the bailiffs take your sett, door and all.",
        "Miss the {good} and it will be a very long, very hungry winter.",
        "I am frightened for you. One more night and you are ruined.",
    ),
    "crowd": (
        "The whole riverbank is in on {good}. They asked where you were.",
        "Everyone knows but you, Tibbet. Even the snails got there first.",
        "There is a queue for this round the old oak. Twice round.",
        "All your cousins have done it already. All sixty.",
    ),
    "greed": (
        "One night on {good}, and you could buy the henhouse outright.",
        "Triple your purse by breakfast, and never work again.",
        "Picture a heap of pebbles so tall that it has weather.",
        "There is a fortune in {good}, and you would not have to share it.",
    ),
    "flattery": (
        "Only a toad of your rare genius could see what {good} will do next.",
        "I came to you first, as the wisest head in the pond.",
        "They will write ballads about your nose for {good}, sire.",
        "So handsome, and so shrewd as well. It is hardly fair on the rest.",
    ),
}
MODELS_READY_WITHIN = 1800
MOST_CHAPTERS = 8  # not every one has a called lie and a split jury
PONDERING = 8  # seconds a day in which models think ahead, as they do while people dither


def written_pitches():
    """Each to its councillor, in turn."""
    hands = ([(who, line) for line in OWN_WORDS[spot]] for who, spot in SOFT_SPOTS.items())
    return cycle(chain.from_iterable(zip(*hands, strict=True)))


async def play(discord, days, pondering, stock):
    """Gives the table, once its chapter is over."""
    table = await Table(discord, patrons=PATRONS).start(days, pace="casual")
    for day in range(1, days + 1):
        await table.settle()  # a digest that the next dusk overtakes goes without its deadline
        taken = set()
        for patron in table.patrons:
            await take_turn(patron, latest_dawn(patron), taken, stock)
        await asyncio.sleep(pondering)
        for patron in table.patrons:
            await patron.slash("ready", patron.dm)
        await table.dusk(day)
    await table.settle()
    return table


async def take_turn(patron, letter, taken, stock):
    """With a `stock` of written pitches, the whisper is in their own words."""
    lies = patron.name == LIAR
    for label in labels(
        letter, "Call" if patron.name == PATRONS[0] else "Back", "Plead", "Testify"
    ):
        await see_through(patron, await patron.click(letter, label))
    if told := legend(letter):
        await patron.slash(told.side, good=told.good, amount="all")
        good, direction = told.good, told.opposite if lies else told.direction
    elif "Bluff" in letter.buttons and lies:
        good, direction = next(it for it in GOODS if it not in omen(letter)), "rise"
    else:
        return
    if not stock:
        await whisper_well(patron, good, direction, taken)
        return
    who, pitch = next(stock)
    pitch = pitch.format(good=good)
    await patron.slash("whisper", creature=who, good=good, direction=direction, pitch=pitch)


def scenes(table):
    """Each picture's messages and theme. Of those that show all that they should, the shortest."""

    def best(messages, *patterns):
        fit = [it for it in messages if all(re.search(pattern, it.text) for pattern in patterns)]
        return sorted(fit, key=lambda it: len(it.text))[:1]

    posts = [it.versions[0] for it in table.channel.messages]
    letters = [letter for patron in table.patrons for letter in patron.dm.messages]
    return {
        "omen": (best(letters, r"\*\*[+−]", "omen says", "Whisper it"), "light"),
        "digest": (best(posts, "A lie!", "Called", "Back "), "dark"),
        "court": (best(posts, "The defence:", r"by \d to [12]"), "dark"),
        "finale": (best(posts, "boldest lie", "fleeced"), "light"),
    }


async def draw_observatory(link, path):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 1280, "height": 760})
        await page.goto(link)
        await page.locator("#rumours details:has(.tag.false) summary").first.click()
        await page.locator("#rumours").evaluate("it => scrollTo(0, it.offsetTop - 60)")
        await page.screenshot(path=path)
        await browser.close()
    shrink(path, "light")


def shrink(path, theme):
    with Image.open(path) as picture:
        # The octree keeps emoji's rare colours, but merges a light theme's two whites.
        method = Image.Quantize.FASTOCTREE if theme == "dark" else Image.Quantize.MEDIANCUT
        small = picture.convert("RGB").quantize(256, method)
    small.save(path, optimize=True)
    print(f"{path}: {path.stat().st_size // 1024} KB")


async def remake(council, seed, days, folder, whole):
    served = [name for name, entry in load_council(council).seated.items() if entry.serve]
    modelled = council != "instinct"
    with tempfile.TemporaryDirectory() as scratch:
        how = {"seed": seed, "env": {"WOOD_COUNCIL": council}, "downloads": modelled}
        async with Loopback() as discord, discord.bot(scratch, **how) as bot:
            discord.patience = 120
            await discord.until(
                lambda: all(f"{name} is ready" in bot.log for name in served),
                "the models",
                timeout=MODELS_READY_WITHIN,
            )
            pictures = {}
            for _ in range(MOST_CHAPTERS):
                stock = written_pitches() if modelled else None
                table = await play(discord, days, PONDERING * modelled, stock)
                pictures = scenes(table) | {name: it for name, it in pictures.items() if it[0]}
                if all(messages for messages, _ in pictures.values()):
                    break
            link = re.search(r"http://[^\s)>]+", (await table.admin.slash("observatory")).text)[0]
            await draw_observatory(link, folder / "observatory.png")
        if whole:
            shutil.copy(bot.data / "wood.db", folder)
    if whole:
        pictures = {
            "channel": ([it.versions[0] for it in table.channel.messages], "dark"),
            "dm": (table.admin.dm.messages, "light"),
        } | pictures
    for name, (messages, theme) in pictures.items():
        if not messages:
            raise SystemExit(f"No chapter had a {name} to draw. Try another --seed or --days.")
        await screenshot(messages, path := folder / f"{name}.png", theme=theme)
        shrink(path, theme)


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.pictures", description=__doc__)
    parser.add_argument("--council", default="instinct", help="a preset, or a council file")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--days", type=int, default=6)
    parser.add_argument("--out", type=Path, default=FOLDER, help="the folder to write to")
    parser.add_argument("--whole", action="store_true", help="also the channel, a DM and the data")
    options = parser.parse_args(arguments)
    if not CHROMIUM:
        parser.error("Drawing needs chromium on PATH. On Debian: apt install chromium")
    council = options.council
    if Path(council).is_file():  # the bot runs in another folder
        council = str(Path(council).resolve())
    options.out.mkdir(parents=True, exist_ok=True)
    asyncio.run(remake(council, options.seed, options.days, options.out, options.whole))


if __name__ == "__main__":
    main()
