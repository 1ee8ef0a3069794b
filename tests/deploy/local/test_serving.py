import asyncio
import os
import signal
import sys
from pathlib import Path

import pytest

from engine.core.question import INSTINCT
from tests.deploy.local.support import alive, running, until

GAME = """
import asyncio, sys
from tests.deploy.local.support import running

async def main():
    async with running(oona=sys.argv[1]) as game:
        await game.local.ready()
        print("ready", flush=True)
        await asyncio.Event().wait()

asyncio.run(main())
"""


async def test_a_seat_is_on_instinct_until_served_and_its_server_stops_on_exit(llama, gguf_file):
    async with running(oona=gguf_file()) as game:
        assert await game.mind_of("oona") == INSTINCT
        assert await game.local.ready() == {}
        assert await game.mind_of("oona") == "oona"
        assert game.heard.finished == ["oona"]
    assert not alive(llama.starts[0]["pid"])


async def test_servers_are_private_and_get_a_fair_share_of_the_machine(
    llama, gguf_file, monkeypatch
):
    monkeypatch.setenv("DISCORD_TOKEN", "hush")
    async with running(oona=gguf_file(), murk=gguf_file()) as game:
        await game.local.ready()
    first, second = llama.starts
    assert first["host"] == "127.0.0.1"
    assert first["key"] != second["key"]
    assert first["key"] not in " ".join(first["argv"])
    assert not os.access(first["api_key_file"], os.F_OK)
    assert first["settings"]["LLAMA_ARG_UI"] == "false"
    assert first["nice"] == os.nice(0)
    assert "DISCORD_TOKEN" not in first["settings"]


async def test_a_model_that_does_not_load_costs_only_its_own_seats(llama, cache, gguf_file):
    llama.give_way_to_ollama(cache)
    async with running(oona=gguf_file("broken"), murk=gguf_file()) as game:
        failures = await game.local.ready()
        assert list(failures) == list(game.heard.failed) == ["oona"]
        assert "failed to load model" in failures["oona"]
        assert [await game.mind_of("oona"), await game.mind_of("murk")] == [INSTINCT, "murk"]


async def test_a_model_is_attached_while_another_loads_and_exit_stops_both(llama, gguf_file):
    async with running(oona=gguf_file("endless"), murk=gguf_file()) as game:
        await until(lambda: game.heard.finished and len(llama.starts) == 2)
        assert await game.mind_of("murk") == "murk"
    assert list(await game.local.ready()) == ["oona"]
    assert not any(alive(start["pid"]) for start in llama.starts)


async def test_a_server_that_dies_is_restarted_even_after_a_failed_try(llama, gguf_file):
    model = gguf_file()
    async with running(oona=model) as game:
        await game.local.ready()
        model.write_text("broken")
        os.kill(llama.starts[0]["pid"], signal.SIGKILL)
        await until(lambda: len(llama.starts) >= 2)
        model.write_text("sound")
        await until(lambda: len(game.heard.finished) == 2)
        assert await game.mind_of("oona") == "oona"


async def test_the_games_own_server_has_a_sealed_store_and_none_of_the_hosts_settings(
    llama, cache, gguf_file, monkeypatch
):
    llama.give_way_to_ollama(cache)
    monkeypatch.setenv("OLLAMA_HOST", "0.0.0.0")
    monkeypatch.setenv("OLLAMA_ORIGINS", "*")
    model = gguf_file()
    async with running(oona={"model": str(model), "grammar": True}) as game:
        assert await game.local.ready() == {}
        assert await game.mind_of("oona") == "oona"
        settings = llama.starts[0]["settings"]
        store = Path(settings["OLLAMA_MODELS"])
        assert not any(it.stat().st_mode & 0o222 for it in (store, store / "blobs"))
    assert settings["OLLAMA_HOST"].startswith("127.0.0.1:")
    assert "OLLAMA_ORIGINS" not in settings
    assert not os.access(store, os.F_OK)
    assert model.stat().st_mode & 0o200


def put_an_old_build_on_path(llama):
    llama.program.parent.mkdir(exist_ok=True)
    llama.program.write_text("#!/bin/sh\necho error: unknown argument; exit 1")
    llama.program.chmod(0o755)


async def test_a_build_on_path_that_is_too_old_gives_way_to_the_games_own(llama, cache, gguf_file):
    llama.give_way_to_ollama(cache)
    put_an_old_build_on_path(llama)
    async with running(oona=gguf_file()) as game:
        assert await game.local.ready() == {}
        assert await game.mind_of("oona") == "oona"
        os.kill(llama.starts[0]["pid"], signal.SIGKILL)
        await until(lambda: len(game.heard.finished) == 2)


@pytest.mark.slow
async def test_if_the_games_own_cannot_be_installed_both_causes_are_told(llama, gguf_file):
    put_an_old_build_on_path(llama)
    async with running(oona=gguf_file()) as game:
        assert "unknown argument" in (await game.local.ready())["oona"]
    assert "could not be installed" in game.heard.failed["Ollama"]


async def test_the_operators_own_setting_wins(llama, gguf_file, monkeypatch):
    monkeypatch.setenv("LLAMA_ARG_THREADS", "11")
    async with running(oona=gguf_file()) as game:
        await game.local.ready()
    assert llama.starts[0]["settings"]["LLAMA_ARG_THREADS"] == "11"


async def test_a_council_served_elsewhere_does_not_look_for_llama_cpp(cache, nowhere, monkeypatch):
    sought = []
    monkeypatch.setattr("shutil.which", sought.append)
    async with running(oona={"model": "far", "serve": None, "base_url": nowhere}) as game:
        assert await game.local.ready() == {}
        await asyncio.sleep(0)  # the background task's first turn
    assert "llama-server" not in sought


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
async def test_no_server_outlives_the_game(llama, gguf_file, ending, pytestconfig):
    game = await asyncio.create_subprocess_exec(
        *(
            sys.executable,
            "-c",
            f"import signal; signal.signal(2, signal.default_int_handler){GAME}",
        ),
        gguf_file(),
        stdout=asyncio.subprocess.PIPE,
        cwd=pytestconfig.rootpath,
    )
    assert await game.stdout.readline() == b"ready\n"
    game.send_signal(signal.Signals[ending])
    await game.wait()
    await until(lambda: not alive(llama.starts[0]["pid"]))
