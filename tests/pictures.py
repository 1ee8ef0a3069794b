"""Remakes docs/pictures/: `python -m tests.pictures [--council cpu]`.

Three made-up Patrons play seeded chapters through the real bot and the loopback Discord, and a
few of its messages are drawn at a phone's width. They are renderings, not Discord's own screens.
Emoji need a font: on Debian, fonts-noto-color-emoji.
"""

import argparse
import asyncio
import re
import tempfile
from pathlib import Path

from PIL import Image

from engine.council import load_council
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
MODELS_READY_WITHIN = 1800
MOST_CHAPTERS = 8  # not every one has a called lie and a split jury
PONDERING = 8  # seconds a day in which models think ahead, as they do while people dither


async def play(discord, days, pondering):
    """Gives the table, once its chapter is over."""
    table = await Table(discord, patrons=PATRONS).start(days, pace="casual")
    for day in range(1, days + 1):
        await table.settle()  # a digest that the next dusk overtakes goes without its deadline
        taken = set()
        for patron in table.patrons:
            await take_turn(patron, latest_dawn(patron), taken)
        await asyncio.sleep(pondering)
        for patron in table.patrons:
            await patron.slash("ready", patron.dm)
        await table.dusk(day)
    await table.settle()
    return table


async def take_turn(patron, letter, taken):
    lies = patron.name == LIAR
    for label in labels(
        letter, "Call" if patron.name == PATRONS[0] else "Back", "Plead", "Testify"
    ):
        await see_through(patron, await patron.click(letter, label))
    if told := legend(letter):
        await patron.slash(told.side, good=told.good, amount="all")
        await whisper_well(patron, told.good, told.opposite if lies else told.direction, taken)
    elif "Bluff" in letter.buttons and lies:
        await whisper_well(
            patron, next(it for it in GOODS if it not in omen(letter)), "rise", taken
        )


def scenes(table):
    """Each picture's messages and theme. Of those that show all that they should, the shortest."""

    def best(messages, *patterns):
        fit = [it for it in messages if all(re.search(pattern, it.text) for pattern in patterns)]
        return sorted(fit, key=lambda it: len(it.text))[:1]

    posts = [it.versions[0] for it in table.channel.messages]
    letters = [letter for patron in table.patrons for letter in patron.dm.messages]
    return {
        "omen": (best(letters, r"\*\*[+−]", "omen says", "Whisper it"), "light"),
        "digest": (best(posts, "A lie!", "called", "Back "), "dark"),
        "court": (best(posts, "The defence:", r"by \d to [12]"), "dark"),
        "finale": (best(posts, "boldest lie", "fleeced"), "light"),
    }


async def save(messages, path, theme):
    await screenshot(messages, path, theme=theme)
    with Image.open(path) as picture:
        # The octree keeps emoji's rare colours, but merges a light theme's two whites.
        method = Image.Quantize.FASTOCTREE if theme == "dark" else Image.Quantize.MEDIANCUT
        small = picture.convert("RGB").quantize(256, method)
    small.save(path, optimize=True)
    print(f"{path}: {path.stat().st_size // 1024} KB")


async def remake(council, seed, days, folder, whole):
    served = [name for name, entry in load_council(council).models.items() if entry.serve]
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
                table = await play(discord, days, PONDERING if modelled else 0)
                pictures = scenes(table) | {name: it for name, it in pictures.items() if it[0]}
                if all(messages for messages, _ in pictures.values()):
                    break
    if whole:
        pictures = {
            "channel": ([it.versions[0] for it in table.channel.messages], "dark"),
            "dm": (table.admin.dm.messages, "light"),
        } | pictures
    for name, (messages, theme) in pictures.items():
        if not messages:
            raise SystemExit(f"No chapter had a {name} to draw. Try another --seed or --days.")
        await save(messages, folder / f"{name}.png", theme)


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="python -m tests.pictures", description=__doc__)
    parser.add_argument("--council", default="instinct", help="a preset, or a council file")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--days", type=int, default=6)
    parser.add_argument("--out", type=Path, default=FOLDER, help="the folder to write to")
    parser.add_argument("--whole", action="store_true", help="also the whole channel, and one DM")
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
