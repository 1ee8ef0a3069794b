import json
import os
import shlex
import socket
import sys
from pathlib import Path

import pytest


def script_at(program, script):
    program.parent.mkdir(parents=True, exist_ok=True)
    command = shlex.join([sys.executable, str(Path(__file__).with_name(script))])
    program.write_text(f'#!/bin/sh\nexec {command} "$@"')
    program.chmod(0o755)


class FakeLlama:
    def __init__(self, folder):
        self.program, self._log = folder / "bin" / "llama-server", folder / "starts.jsonl"
        script_at(self.program, "fake_llama_server.py")
        self._log.touch()

    @property
    def starts(self):
        return [json.loads(line) for line in self._log.read_text().split("\n")[:-1]]

    def give_way_to_ollama(self, cache):
        """Leaves PATH, and puts in the cache what the game would have installed."""
        self.program.unlink()
        script_at(cache / "ollama/bin/ollama", "fake_ollama.py")
        (cache / "ollama/complete").touch()


@pytest.fixture
def nowhere():
    """A loopback address that refuses every connection."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{unheard.getsockname()[1]}"


@pytest.fixture
def cache(tmp_path, monkeypatch, nowhere):
    """An empty cache, on a machine with no network."""
    for name in [n for n in os.environ if n.startswith(("HF_", "LLAMA_")) or "proxy" in n.lower()]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "my cache"))
    monkeypatch.setenv("HF_ENDPOINT", nowhere)
    monkeypatch.setenv("HTTPS_PROXY", nowhere)
    return tmp_path / "my cache" / "patrons-of-the-wood"


@pytest.fixture
def llama(tmp_path, monkeypatch, cache):
    if sys.platform == "win32":
        pytest.skip("the fake llama-server is a shell script")
    fake = FakeLlama(tmp_path)
    monkeypatch.setenv("PATH", str(fake.program.parent))
    monkeypatch.setenv("FAKE_STARTS", str(tmp_path / "starts.jsonl"))
    return fake


@pytest.fixture
def gguf_file(tmp_path):
    def write(content="sound"):
        path = tmp_path / f"{content}.gguf"
        path.write_text(content)
        return path

    return write
