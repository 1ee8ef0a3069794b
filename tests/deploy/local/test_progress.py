import io
import logging

from rich.console import Console

from deploy.local import ConsoleProgress


def test_without_a_terminal_each_stage_is_one_log_line(caplog):
    caplog.set_level(logging.INFO)
    screen = io.StringIO()
    progress = ConsoleProgress(Console(file=screen, force_interactive=False))
    for share in (None, 0.2, 0.9):
        progress.update("granite", "downloading", share)
    progress.finish("granite")
    progress.fail("smol", "The disk is full.")
    lines = ["granite: downloading.", "granite is ready.", "smol: The disk is full."]
    assert caplog.messages == lines
    assert screen.getvalue() == ""


def test_a_terminal_gets_bars_and_then_its_cursor_back():
    screen = io.StringIO()
    terminal = Console(file=screen, force_terminal=True, force_interactive=True, _environ={})
    progress = ConsoleProgress(terminal)
    progress.update("granite", "converting [bold]", 0.4)
    progress.update("smol", "loading", None)
    progress.close()
    drawn = screen.getvalue()
    assert "granite: converting [bold]" in drawn
    assert "40%" in drawn
    assert drawn.rindex("\x1b[?25h") > drawn.rindex("\x1b[?25l")
