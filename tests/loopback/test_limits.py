"""The loopback's refusals, drawn out with plain HTTP."""

import asyncio
import subprocess
import sys

import aiohttp
import pytest

from tests.loopback import Loopback, limits, openapi
from tests.loopback.errors import CODES, Rejection
from tests.loopback.launch import may_reach


@pytest.fixture
async def discord():
    async with Loopback(check_schema=False) as discord:
        yield discord


@pytest.fixture
async def post(discord):
    channel = discord.guild().general
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as http:

        async def post(**body):
            url = f"{discord.url}/api/v10/channels/{channel.id}/messages"
            async with http.post(url, json=body) as response:
                return await response.json()

        yield post


def button(custom_id="b", label="Go"):
    return {"type": 2, "style": 1, "custom_id": custom_id, "label": label}


def row(*children):
    return {"type": 1, "components": list(children)}


def select(count):
    options = [{"label": str(n), "value": str(n)} for n in range(count)]
    return {"type": 3, "custom_id": "s", "options": options}


def layout(*texts):
    return {"flags": 1 << 15, "components": [{"type": 10, "content": text} for text in texts]}


LIMITS = {
    "content": (2000, lambda n: {"content": "x" * n}),
    "embeds": (10, lambda n: {"embeds": [{"title": "x"}] * n}),
    "title": (256, lambda n: {"embeds": [{"title": "x" * n}]}),
    "description": (4096, lambda n: {"embeds": [{"description": "x" * n}]}),
    "all embeds": (
        6000,
        lambda n: {"embeds": [{"description": "x" * k} for k in (4000, n - 4000)]},
    ),
    "fields": (25, lambda n: {"embeds": [{"fields": [{"name": "x", "value": "x"}] * n}]}),
    "field": (1024, lambda n: {"embeds": [{"fields": [{"name": "x", "value": "x" * n}]}]}),
    "rows": (5, lambda n: {"components": [row(button(str(k))) for k in range(n)]}),
    "row": (5, lambda n: {"components": [row(*(button(str(k)) for k in range(n)))]}),
    "label": (80, lambda n: {"components": [row(button(label="x" * n))]}),
    "custom_id": (100, lambda n: {"components": [row(button("x" * n))]}),
    "one custom_id": (1, lambda n: {"components": [row(button())] * n}),
    "options": (25, lambda n: {"components": [row(select(n))]}),
    "layout parts": (40, lambda n: layout(*"x" * n)),
    "layout text": (4000, lambda n: layout("x" * 2000, "x" * (n - 2000))),
    "layout content": (0, lambda n: layout("x") | {"content": "x" * n}),
    "nonce": (25, lambda n: {"content": "x", "nonce": "x" * n}),
}


@pytest.mark.parametrize("name", LIMITS)
async def test_a_message_may_reach_a_limit_but_not_pass_it(discord, post, name):
    limit, body = LIMITS[name]
    assert "id" in await post(**body(limit))
    assert (await post(**body(limit + 1)))["code"] == 50035
    assert (len(discord.messages), len(discord.faults)) == (1, 1)


async def test_an_empty_message_is_refused(post):
    assert (await post(content=" "))["code"] == 50006


@pytest.mark.skipif(not openapi.DESCRIPTION.exists(), reason="needs Discord's OpenAPI description")
async def test_the_openapi_description_catches_what_the_limits_do_not(discord, post):
    body = {"embeds": [{"title": "x", "color": -1}]}
    assert "id" in await post(**body)
    discord.checks_schema = True
    assert "color" in (await post(**body))["message"]


def command(name="long", **more):
    return {"name": name, "description": "x", **more}


@pytest.mark.parametrize(
    "commands",
    [
        [command("Long")],
        [command("go long")],
        [command("x" * 33)],
        [command(), command()],
        [command(description="x" * 101)],
        [command(f"c{n}") for n in range(101)],
        [command(options=[command(f"o{n}") for n in range(26)])],
        [command(options=[command("a"), command("b", required=True)])],
        [command(options=[command(choices=[{"name": "x", "value": n} for n in range(26)])])],
    ],
)
def test_unlawful_commands_are_refused(commands):
    limits.check_commands([command()])
    with pytest.raises(Rejection):
        limits.check_commands(commands)


async def test_a_nonce_removes_a_double_only_inside_its_window(discord, post):
    body = {"content": "Dusk", "nonce": "1", "enforce_nonce": True}
    assert (await post(**body))["id"] == (await post(**body))["id"]
    discord.nonce_window = 0
    await post(**body)
    assert len(discord.messages) == 2


async def test_the_global_limit_answers_429_and_is_the_bots_fault(discord, post):
    discord.rate_limit = 2
    replies = await asyncio.gather(*(post(content="x") for _ in range(20)))
    refused = [reply for reply in replies if "id" not in reply]
    assert 0 < len(refused) == len(discord.faults) <= 18
    assert all(reply["global"] and reply["retry_after"] > 0 for reply in refused)


async def test_every_error_code_can_be_staged(discord, post):
    for code in CODES:
        discord.trouble.fail("post", code)
        assert (await post(content="x"))["code"] == code
    discord.trouble.fail("post", 503)
    await post(content="x")
    assert discord.requests[-1].status == 503
    assert (discord.faults, discord.messages) == ([], {})


@pytest.mark.parametrize("host", ["discord.com", "gateway.discord.gg.", b"CDN.discordapp.com"])
def test_discord_is_out_of_reach_even_with_downloads(host):
    assert not may_reach(host, downloads=True)
    assert not may_reach(host, downloads=False)


@pytest.mark.slow
def test_the_fence_stops_connections_beyond_loopback():
    # Raising the audit event by hand opens no socket, even if the fence were down.
    script = """
import sys
from tests.loopback.launch import fence
fence(downloads=False)
sys.audit("socket.connect", None, ("127.0.0.1", 80))
sys.audit("socket.connect", None, ("192.0.2.1", 80))
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ran.stderr.endswith("may not reach 192.0.2.1\n")
