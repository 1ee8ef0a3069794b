"""The launcher, on a project with nothing to download."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="POSIX paths")]

PIP = """\
import os, sys
print("pip was here")
sys.exit(os.path.exists("offline"))
"""


@pytest.fixture
def run(tmp_path):
    """Beside a .venv that somebody made by hand, whose pip only says that it ran."""
    shutil.copy(Path(__file__).parents[1] / "run", tmp_path)
    (tmp_path / "requirements").mkdir()
    (tmp_path / "requirements" / "base.txt").write_text("one==1")
    (tmp_path / "bot.py").write_text("import sys; print(*sys.argv[1:]); sys.exit(3)")
    venv.create(tmp_path / ".venv", symlinks=True)
    pip = next(tmp_path.glob(".venv/lib/*/site-packages")) / "pip"
    pip.mkdir()
    (pip / "__main__.py").write_text(PIP)
    command = [sys.executable, "run", "simulate", "--json"]
    return lambda: subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)


def test_it_keeps_an_existing_environment_and_leaves_the_output_to_the_game(run, tmp_path):
    mine = tmp_path / ".venv" / "mine"
    mine.touch()
    result = run()
    assert (result.returncode, result.stdout, mine.exists()) == (3, "simulate --json\n", True)


def test_it_installs_again_only_after_a_failure_or_a_change_of_pins(run, tmp_path):
    (tmp_path / "offline").touch()
    assert "Check the network" in run().stderr
    (tmp_path / "offline").unlink()
    assert ["pip was here" in run().stderr for _ in range(2)] == [True, False]
    (tmp_path / "requirements" / "base.txt").write_text("one==2")
    assert "pip was here" in run().stderr
