import signal
import subprocess
import sys
import time

import pytest

from deploy.vllm.repoint import repoint
from engine.council import load_council
from tests.deploy.vllm.machine import Machine, council


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch)


def test_a_dry_run_prints_the_plan_and_starts_nothing(wood, machine):
    result = wood("council", "up", "--council", "vllm", "--dry-run")
    assert (result.code, result.out.count("vllm serve"), machine.diary) == (0, 4, [])
    assert "gpt-oss: 25% of GPU 0 (NVIDIA Card, 80 GB)" in result.out


@pytest.mark.parametrize("command", ["up", "compose"])
@pytest.mark.parametrize(
    ("mib", "card", "need"),
    [
        (23034, {}, "does not fit"),
        (81559, {"driver": "575.57.08"}, "driver 580 or newer"),
        (81559, {"driver": "470.256.02", "capability": None}, "driver 580 or newer"),
        (81559, {"capability": 7.5}, "gpt-oss needs a GPU of compute capability 8.0"),
    ],
)
def test_a_gpu_that_cannot_run_the_council_is_refused_at_once(
    wood, machine, command, mib, card, need
):
    machine.fit(mib, **card)
    result = wood("council", command, "--council", "vllm")
    assert (result.code, machine.diary) == (2, [])
    assert need in result.err


@pytest.mark.parametrize(("name", "said"), [("cpu", "by the game"), ("instinct", "no models")])
def test_a_council_without_vllm_needs_no_gpu(wood, machine, name, said):
    machine.fit()
    result = wood("council", "up", "--council", name, "--dry-run")
    assert result.code == 0
    assert said in result.out


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="vLLM runs on Linux")
@pytest.mark.parametrize(("stop", "code"), [("SIGINT", 0), ("SIGTERM", 0), ("SIGKILL", -9)])
def test_stopping_the_command_stops_its_servers(wood, machine, tmp_path, stop, code):
    (tmp_path / "c.toml").write_text(repoint(council(a=1, b=2), {}, "a test"))
    command = [sys.executable, "-m", "bot", "council", "up", "--council", "c.toml"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as up:
        assert any("Every vLLM server is ready" in line for line in up.stderr)
        up.send_signal(getattr(signal, stop))
        assert (up.stderr.read(), up.wait()) == ("", code)
    give_up = time.monotonic() + 30
    while machine.running:
        assert time.monotonic() < give_up


def test_compose_writes_a_project_and_replaces_nothing_unasked(wood, tmp_path):
    command = ("council", "compose", "--council", "vllm", "--gpus", "80")
    (tmp_path / "compose.yaml").write_text("mine")
    assert wood(*command).code == 2
    assert [path.read_text() for path in tmp_path.glob("compose.*")] == ["mine"]
    assert wood(*command, "--force").code == 0
    assert len(load_council("compose.council.toml").seated) == 4


def test_modal_says_how_to_install_its_sdk(wood, monkeypatch):
    monkeypatch.setitem(sys.modules, "modal", None)
    result = wood("council", "modal", "--council", "vllm")
    assert result.code == 2
    assert "-m pip install modal==" in result.err
