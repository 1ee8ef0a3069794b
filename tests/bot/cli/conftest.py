import os
from dataclasses import dataclass

import pytest

from bot.cli import main


@dataclass
class Run:
    code: int
    out: str
    err: str


@pytest.fixture
def wood(tmp_path, monkeypatch, capsys):
    """Runs the command in this process, from an empty folder and with its own data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WOOD_DATA_DIR", str(tmp_path / "data"))
    before = dict(os.environ)

    def wood(*args):
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        return Run(stop.value.code, *capsys.readouterr())

    yield wood
    for name in os.environ.keys() - before.keys():  # what .env added
        del os.environ[name]
