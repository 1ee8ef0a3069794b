import io
import logging
import os
import select
import signal
import subprocess
import sys

import pytest
from rich.console import Console

from bot.cards.card import Card
from bot.cards.text import plain
from bot.games import GAMES
from bot.terminal.asides import Asides
from bot.terminal.screen import Screen
from bot.terminal.table import TableSetup, play
from engine.wood.trade.goods import GOODS
from tests.bot.cli.conftest import wood  # noqa: F401
from tests.bot.commands.rig import Minds
from tests.bot.rules import CREDULOUS, games


def new_screen():
    return Screen(Console(file=io.StringIO(), width=80))


async def played(game, *lines):
    """What was shown before the first line, and after each."""

    async def typing():
        for line in lines:
            yield line

    screen = new_screen()
    await play(game, Minds(), screen, typing(), Asides())
    return screen.console.file.getvalue().split("\n> ")


async def test_own_words_are_typed_after_a_command_or_when_a_button_asks_for_them():
    pinned = games(CREDULOUS)
    lines = ["whisper oona honey rise", "ready", "whisper Murk acorns fall O **Mighty** [red]toad"]
    lines += ["tip chancer honey", "1", "2", "", "2", "quit"]
    *_, heard, _, _, asked, back, _, sent, _ = await played(
        TableSetup(pinned, pinned.main, 7, 6), *lines
    )
    assert "“O **Mighty** [red]toad”" in heard
    assert "may be quoted" in asked and "Nothing was said" in back and "“quit”" in sent


async def test_a_chapter_is_played_by_numbers_and_words_and_then_again():
    pinned = games(CREDULOUS)
    answers = [f"back {good}" for good in GOODS]
    lines = ["whisper oona honey rise 2", "1", "ready", *answers, "ready", "ready", "rematch"]
    opening, heard, sworn, dawn, *answered, judged, ended, again, _ = await played(
        TableSetup(pinned, pinned.main, 7, 3), *lines
    )
    assert "Tomorrow night" in opening and "] Join" not in opening
    assert "Oona believes" in heard and "You swear" in sworn
    assert "Day 2:" in dawn and "🏠" in dawn
    backed = [good for good, it in zip(GOODS, answered, strict=True) if "You back" in it]
    assert backed and all(f"{good} would" in judged for good in backed)
    assert "Backed by 3" in judged
    assert "You finish" in ended and "decisions: instinct" in ended
    assert "Tomorrow night" in again


async def test_a_slip_is_explained_and_the_numbers_still_work():
    shown = await played(
        TableSetup(GAMES, GAMES["wood"], 7), "long honey", "99", "lnog", "1", "quit", "market"
    )
    assert "No button has that number" in shown[2]
    assert "Did you mean long" in shown[3]
    assert "Sealed" in shown[4]
    assert len(shown) == 6


async def test_a_moot_goes_on_when_its_one_patron_is_ready_until_it_ends():
    shown = await played(TableSetup(GAMES, GAMES["moot"], 7), "guess oona", *["ready"] * 20)
    assert "Ready" in shown[0]
    assert "You smell duck on" in shown[1]
    assert "decisions: instinct" in "".join(shown)


def test_a_models_text_stays_text():
    screen = new_screen()
    screen.show(Card("[red]x[/red]", plain("**bold** [a](b) \x1b[2J")))
    shown = screen.console.file.getvalue()
    assert "[red]x[/red]" in shown
    assert "**bold** [a](b) [2J" in shown


def test_the_log_waits_for_the_prompt(capsys):
    asides = Asides()
    with asides.holding_the_log():
        logging.getLogger("engine").warning("A model is slow.")
        asides.finish("qwen")
        assert asides.take() == ["A model is slow.", "qwen is ready."]
    assert capsys.readouterr() == ("", "")


def test_bare_wood_with_no_token_or_terminal_says_so_and_plays(wood, monkeypatch):  # noqa: F811
    monkeypatch.setenv("WOOD_COUNCIL", "instinct")
    result = wood()
    assert result.code == 0
    assert "DISCORD_TOKEN" in result.err
    assert "decisions: instinct" in result.out.splitlines()[-1]


def test_bare_wood_with_a_token_serves(wood, monkeypatch):  # noqa: F811
    served = []
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    monkeypatch.setattr("bot.cli.serve.serve", lambda: served.append(True))
    assert (wood().code, served) == (0, [True])


def test_a_chapter_too_short_is_refused(wood):  # noqa: F811
    result = wood("play", "--council", "instinct", "--days", "1")
    assert result.code == 2
    assert "--days" in result.err and "equal to 3" in result.err


@pytest.mark.slow
@pytest.mark.parametrize("farewell", ["end of input", "interrupt"])
def test_a_real_terminal_is_left_cleanly(tmp_path, farewell):
    ours, theirs = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "bot", "play", "--council", "instinct"]
    game = subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=subprocess.PIPE, cwd=tmp_path
    )
    try:
        shown = b""
        while b"quit" not in shown:
            assert select.select([ours], [], [], 120)[0]
            shown += os.read(ours, 4096)
        if farewell == "interrupt":
            game.send_signal(signal.SIGINT)
        else:
            os.write(ours, b"\x04")
        assert (game.communicate(timeout=120)[1], game.returncode) == (b"", 0)
    finally:
        game.kill()
        os.close(ours)
        os.close(theirs)
