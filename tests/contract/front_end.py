"""Official vLLM's front end, with a script where the GPU would be."""

import json
import os
import subprocess
import sys
import time
import urllib.request
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp
from aiohttp import web

from tests.deploy.vllm.machine import free_ports
from tests.mock_models import LINE, menus

KEY = "contract-key"
CONTEXT = 4096


@contextmanager
def launch(model_folder, names, log):
    """Its key comes from the environment, as it does wherever the game starts vLLM."""
    [port] = free_ports(1)
    command = [Path(sys.executable).with_name("vllm"), "launch", "render", model_folder]
    command += ["--host", "127.0.0.1", "--port", str(port), "--max-model-len", str(CONTEXT)]
    command += ["--served-model-name", *names]
    environment = os.environ | {"VLLM_API_KEY": KEY, "VLLM_HOST_IP": "127.0.0.1"}
    url, give_up = f"http://127.0.0.1:{port}", time.monotonic() + 600
    with log.open("w") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
    try:
        while not _healthy(url):
            assert process.poll() is None and time.monotonic() < give_up, log.read_text()
            time.sleep(0.2)
        yield url
    finally:
        process.kill()
        process.wait()


def _healthy(url):
    with suppress(OSError), urllib.request.urlopen(f"{url}/health", timeout=5):
        return True
    return False


@dataclass
class Exchange:
    request: dict
    status: int
    rendered: dict


def legal_reply(request):
    return json.dumps({name: keys[-1] for name, keys in menus(request).items()} | {"say": LINE})


@asynccontextmanager
async def relay(url, tokenizer):
    """A chat server whose every reply, errors included, is vLLM's own. Gives its URL and log.

    vLLM renders each request to tokens, the script supplies the tokens of a legal answer, and
    vLLM turns those into its response.
    """
    exchanges = []

    async def complete(request):
        body, headers = await request.json(), {"Authorization": request.headers["Authorization"]}

        async def post(step, payload):
            async with session.post(
                f"{url}{request.path}/{step}", json=payload, headers=headers
            ) as r:
                return r.status, await r.json()

        status, reply = await post("render", body)
        exchanges.append(Exchange(body, status, reply))
        if status == 200:
            choice = {"index": 0, "token_ids": tokenizer.encode(legal_reply(body))}
            generated = {"choices": [choice], "prompt_token_ids": reply["token_ids"]}
            payload = {"model": body["model"], "generate_response": generated, "chat_request": body}
            payload["prompt_tokens"] = len(reply["token_ids"])
            status, reply = await post("derender", payload)
        return web.json_response(reply, status=status)

    app = web.Application()
    app.router.add_post("/v1/chat/completions", complete)
    runner = web.AppRunner(app)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        async with aiohttp.ClientSession() as session:
            yield f"http://127.0.0.1:{runner.addresses[0][1]}/v1", exchanges
    finally:
        await runner.cleanup()
