"""The game as a stranger gets it. `.ci/wheel` builds and installs it, and then runs these."""

import json
import os
import re
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from io import BytesIO
from pathlib import Path

import aiohttp
import pytest
from PIL import Image
from yarl import URL

from tests.bot.discord.tables import Table, done, patient
from tests.conftest import no_settings_from_outside  # noqa: F401 - an autouse fixture
from tests.loopback import Loopback

ROOT = Path(__file__).resolve().parents[1]
WORK = Path(os.environ["HANDED_OVER"])
WOOD, PYTHON = WORK / "venv/bin/wood", WORK / "venv/bin/python"
PACKAGES = ("bot", "deploy", "engine", "prompts")
KINDS = {".py", ".typed", ".j2", ".html", ".css", ".js", ".svg", ".toml", ".json", ".md", ".png"}
KINDS |= {".safetensors", ".service", ".timer"}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))


def run(*command, code=0):
    ended = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert ended.returncode == code, ended.stderr
    return ended.stderr if code else ended.stdout


def test_the_wheel_holds_every_file_of_the_packages_and_no_more():
    [wheel] = WORK.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    files = (path for name in PACKAGES for path in (ROOT / name).rglob("*") if path.is_file())
    names = (path.relative_to(ROOT).as_posix() for path in files)
    assert held == {name for name in names if not re.search(r"__pycache__|/\.|/docker/", name)}
    assert {Path(name).suffix for name in held} <= KINDS


def test_the_sdist_holds_only_what_builds_the_wheel_and_the_manual():
    [sdist] = WORK.glob("dist/*.tar.gz")
    with tarfile.open(sdist) as archive:
        held = {Path(name).parts[1] for name in archive.getnames()}
    papers = {"LICENSE", "PKG-INFO", "README.md", "pyproject.toml", ".env.example", ".gitignore"}
    assert held == {*PACKAGES, *papers, "docs", "requirements"}


def test_it_knows_its_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert run(WOOD, "--version").strip() == project["version"]


def test_it_plays_a_chapter_on_instinct():
    run(WOOD, "simulate", "--days", "3", "--council", "instinct", "--trace", "trace.jsonl")
    assert [json.loads(line) for line in Path("trace.jsonl").read_text().splitlines()]


def test_it_finds_its_adapter_its_tuning_lines_and_the_prompts_that_it_was_tuned_on():
    script = """
import json
from deploy.local.cache import locate
from deploy.tune.speech import stock
from deploy.tune.wording import wording
from engine.council import load_council

entry = load_council("cpu").models["tuned"]
adapter = locate(entry.model, None, entry.adapter).adapter
assert wording() == json.loads((adapter / "wording.json").read_text())
assert stock()["oona"] and stock()["commoner"]
print(adapter)
"""
    assert Path(run(PYTHON, "-c", script).strip()).resolve().is_relative_to(WORK.resolve())


def test_compose_asks_for_a_checkout_and_writes_nothing():
    said = run(WOOD, "council", "compose", "--council", "vllm", "--gpus", "80", code=2)
    assert "checkout" in said
    assert not list(Path().glob("compose*"))


async def test_it_serves_discord_a_digest_with_a_chart_and_the_observatory(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(PYTHON))
    async with Loopback() as discord, discord.bot(tmp_path, env={"PYTHONPATH": None}) as bot:
        patient(discord)
        table = await Table(discord).start()
        [chart] = (await table.advance(1)).attachments
        assert Image.open(BytesIO(chart.data)).format == "PNG"

        reply = done(await table.admin.slash("observatory", table.channel))
        link = URL(re.search(r"http://127\.0\.0\.1:[\w/-]+", reply.text)[0])
        async with aiohttp.ClientSession(raise_for_status=True) as browser:
            page = await (await browser.get(link)).text()
            assert "honey" in page.lower()
            statics = re.findall(r'"([^"]*static/[^"]+)"', page)
            assert statics
            for static in statics:
                assert await (await browser.get(link.join(URL(static)))).read()
    assert not discord.faults
    assert "Traceback" not in bot.log
