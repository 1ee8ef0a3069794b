import asyncio
import hashlib
import json

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Loopback
from filelock import FileLock
from gguf import GGUFReader

from deploy.local.cache import locate
from engine.core.errors import SetupError
from engine.core.question import INSTINCT
from tests.deploy.local import tiny
from tests.deploy.local.support import running, until

COMMIT = "c0ffee" + "0" * 34
WAITING = ("oona", "waiting for another process to prepare it")


@pytest.fixture
def folder(tmp_path):
    return tiny.save(tmp_path / "tiny")


@pytest.fixture
async def hub(folder, cache, monkeypatch):
    """A mirror that serves `folder` as wood/tiny, by name alone, and notes the paths asked for.

    An empty file stands for one that the hub fails to send.
    """
    asked = []

    async def answer(request):
        asked.append(request.path)
        file = folder / request.path.removeprefix("/wood/tiny/resolve/main/").lstrip("/")
        if not file.is_file():
            return web.Response(status=404)
        if not (body := file.read_bytes()):
            return web.Response(status=400)
        headers = {"ETag": hashlib.sha1(body).hexdigest(), "X-Repo-Commit": COMMIT}
        return web.Response(body=body, headers=headers)

    app = web.Application()
    app.router.add_get("/{path:.*}", answer)
    async with Loopback(app) as server:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.port}")
        yield asked


async def failure_of(model):
    async with running(oona=model) as game:
        failures = await game.local.ready()
        assert await game.mind_of("oona") == INSTINCT
    (told,) = game.heard.failed.values()
    assert told.startswith(failures["oona"])
    return failures["oona"]


@pytest.mark.slow
async def test_a_model_is_fetched_once_and_then_needs_no_network(llama, hub):
    async with running(oona="wood/tiny") as game:
        assert await game.local.ready() == {}
    assert [stage for _, stage in game.heard.stages] == ["downloading", "converting", "loading"]
    assert game.heard.shares["downloading"] == 1

    hub.clear()
    async with running(oona="wood/tiny") as game:
        assert await game.local.ready() == {}
    assert game.heard.stages == [("oona", "loading")]
    assert hub == []


@pytest.mark.slow
async def test_a_sharded_model_comes_whole_and_converts_again_offline(
    llama, hub, folder, nowhere, monkeypatch
):
    (folder / "model.safetensors").unlink()
    shards = {name: f"model-{n}.safetensors" for n, name in enumerate(tiny.weights())}
    for name, tensor in tiny.weights().items():
        tiny.save_tensors(folder / shards[name], {name: tensor})
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": shards}))
    file = locate("wood/tiny", None).file
    for _ in ("from the hub", "from its cache"):
        async with running(oona="wood/tiny") as game:
            assert await game.local.ready() == {}
        assert len(GGUFReader(file).tensors) == len(shards)
        file.unlink()
        monkeypatch.setenv("HF_ENDPOINT", nowhere)


@pytest.mark.slow
async def test_an_optional_file_that_fails_to_come_is_not_taken_for_absent(llama, hub, folder):
    (folder / "chat_template.jinja").touch()
    assert "could not be downloaded" in await failure_of("wood/tiny")
    (folder / "chat_template.jinja").write_text("its own")
    async with running(oona="wood/tiny") as game:
        assert await game.local.ready() == {}
    made = GGUFReader(locate("wood/tiny", None).file)
    assert made.fields["tokenizer.chat_template"].contents() == "its own"


@pytest.mark.slow
async def test_a_model_of_another_family_is_refused_before_its_weights(llama, hub, folder):
    tiny.save(folder, config={"model_type": "gpt2"})
    assert "'gpt2'" in await failure_of("wood/tiny")
    assert not any("safetensors" in path for path in hub)


@pytest.mark.slow
async def test_a_name_that_the_hub_does_not_know_is_explained(llama, hub):
    assert "answered 404. Check its name" in await failure_of("wood/tinny")


@pytest.mark.slow
async def test_a_download_with_no_network_is_explained(llama):
    assert "Check the network" in await failure_of("wood/tiny")


@pytest.mark.slow
async def test_an_install_with_no_network_is_explained(llama, cache, gguf_file):
    llama.program.unlink()
    assert "llama-server is on PATH" in await failure_of(gguf_file())
    assert not (cache / "ollama" / "complete").exists()


@pytest.mark.slow
async def test_a_cache_that_cannot_be_written_is_explained(llama, cache, folder):
    cache.parent.write_text("a file in the way stops even root")
    assert "set XDG_CACHE_HOME" in await failure_of(folder)


@pytest.mark.slow
async def test_a_failed_conversion_leaves_nothing_to_be_served_later(llama, cache, folder):
    draft = locate(str(tiny.save(folder, dtype="I32")), None).file.with_suffix(".part")
    draft.parent.mkdir(parents=True)
    draft.write_text("from a run that was killed")
    assert "I32" in await failure_of(folder)
    assert {file.suffix for file in draft.parent.iterdir()} <= {".lock"}


@pytest.mark.slow
async def test_games_that_share_a_cache_convert_once_and_may_leave_while_waiting(llama, folder):
    with FileLock(f"{locate(str(folder), None).file}.lock") as lock:
        async with running(oona=folder) as one, running(oona=folder) as two:
            async with running(oona=folder) as leaver:
                await until(lambda: all(WAITING in g.heard.stages for g in (one, two, leaver)))
            lock.release()
            assert await asyncio.gather(one.local.ready(), two.local.ready()) == [{}, {}]
    assert (one.heard.stages + two.heard.stages).count(("oona", "converting")) == 1


async def test_an_adapter_is_never_silently_left_out(llama, gguf_file):
    assert "adapter" in await failure_of({"model": str(gguf_file()), "adapter": "shrewd"})


def test_a_folder_that_changed_is_converted_again(cache, folder):
    before = locate(str(folder), None)
    assert locate(f"{folder}/", None) == before
    assert locate(str(tiny.save(folder, dtype="F32")), None).file != before.file


@pytest.mark.parametrize(
    "typed", ["wood/tiny/", "https://huggingface.co/wood/tiny", "hf.co/wood/tiny"]
)
def test_a_name_pasted_from_the_browser_is_the_same_model(cache, typed):
    assert locate(typed, None) == locate("wood/tiny", "main")


def test_owners_and_revisions_are_kept_apart_in_the_cache(cache):
    models = [("wood/tiny", None), ("wood/tiny", "v2"), ("moor/tiny", None)]
    files = {locate(*model).file for model in models}
    assert len(files) == 3
    assert all(file.is_relative_to(cache) for file in files)


@pytest.mark.parametrize(
    "typed", ["models/gone.gguf", "./gone", "../gone", "~/gone", "~gone/x", "tiny"]
)
def test_a_path_that_is_not_there_is_not_taken_for_a_name(cache, typed):
    with pytest.raises(SetupError, match="There is no folder"):
        locate(typed, None)
