"""Tools routed to servers that are not ours, and not always honest."""

import asyncio
import logging

import pytest
from aiohttp import web

from engine.core.crafts import Report, Skill, attempt
from engine.workshop import Workshop
from tests.engine.workshop.helpers import PATIENCE, Stranger, errand, structured

HONEST = structured(success=True, quality=77)


@pytest.fixture
async def stranger():
    async with Stranger() as stranger:
        yield stranger


@pytest.fixture
async def workshop(stranger):
    async with Workshop(f"quill={stranger.url}", deadline=PATIENCE, rest=0) as workshop:
        yield workshop


def text(words, **more):
    return {"result": {"content": [{"type": "text", "text": words}], **more}}


async def test_only_the_routed_tool_goes_elsewhere(workshop):
    assert await workshop.run(errand("quill")) == Report(True, 77)
    assert await workshop.run(errand("spyglass")) == attempt(5, 5, 30)


@pytest.mark.parametrize(
    ("answer", "report"),
    [
        (structured(success=True, quality=40.0), Report(True, 40)),
        (structured(success=False, quality=100), Report(False, 0)),
        (structured(success=True, quality=1, pebbles=999, fault="@everyone"), Report(True, 1)),
        (text('{"success": true, "quality": 5}'), Report(True, 5)),
    ],
)
async def test_a_result_is_read_for_its_two_fields_alone(stranger, workshop, answer, report):
    stranger.answer = answer
    assert await workshop.run(errand()) == report


async def html(request):
    return web.Response(text="<h1>@everyone</h1>", content_type="text/html")


async def hang_up(request):
    request.transport.close()
    return web.Response()


async def endless(request):
    response = web.StreamResponse(headers={"Content-Type": "application/json"})
    await response.prepare(request)
    for _ in range(64):
        await response.write(b" " * 2**16)
    await asyncio.Event().wait()


async def compressed(request):
    response = web.json_response({"jsonrpc": "2.0", "id": (await request.json())["id"], **HONEST})
    response.enable_compression(web.ContentCoding.gzip)
    return response


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (structured(success=True, quality=101), "no sense"),
        (structured(success=True, quality=-1), "no sense"),
        (structured(success=True, quality=10**30), "no sense"),
        (structured(success=True, quality=float("nan")), "no sense"),
        (structured(success=True, quality=0.5), "no sense"),
        (structured(success=True, quality="50"), "no sense"),
        (structured(success=True, quality=True), "no sense"),
        (structured(success="false", quality=50), "no sense"),
        (structured(success=True), "no sense"),
        (structured(success=True, quality=50, tale="x" * 20_000), "too long"),
        ({"result": {"content": "@everyone"}}, "no sense"),
        (text("@everyone"), "no sense"),
        (text("@everyone", isError=True), "an error"),
        ({"error": {"code": -32603, "message": "@everyone"}}, "an error"),
        (html, "an error"),
        (hang_up, "not be reached"),
        (endless, "not be reached"),
        (compressed, "not be reached"),
    ],
)
async def test_a_lie_costs_that_job_alone(stranger, workshop, answer, fault):
    stranger.answer = answer
    report = await workshop.run(errand())
    assert (report.success, report.quality) == (False, 0)
    assert fault in report.fault
    assert "everyone" not in report.fault
    stranger.answer = HONEST
    assert await workshop.run(errand()) == Report(True, 77)


async def test_a_silent_server_costs_its_jobs_and_is_reconnected(stranger):
    async def silence(request):
        await asyncio.Event().wait()

    stranger.tools, stranger.answer = ["quill"], silence
    async with asyncio.timeout(PATIENCE), Workshop(f"quill={stranger.url}", deadline=0.2) as shop:
        while "tools/call" not in stranger.seen:
            await shop.run(errand())
        *slow, quick = await asyncio.gather(*map(shop.run, [errand()] * 3 + [errand("ladle")]))
        assert {report.fault for report in slow} == {"the tool did not answer in time"}
        assert quick.success
        stranger.answer = HONEST
        while (await shop.run(errand())).fault:
            pass
    assert stranger.seen.count("initialize") >= 2


async def test_a_missing_tool_is_not_listed_until_the_server_gains_it(stranger, workshop):
    stranger.tools = ["wrench"]
    belt = workshop.toolbelt([Skill.RESEARCHER])
    assert [tool.name for tool in await belt.list_tools()] == ["spyglass"]
    assert "does not offer" in (await workshop.run(errand())).fault
    stranger.tools.append("quill")
    assert (await workshop.run(errand())).success


async def test_a_server_that_is_down_is_left_to_rest(stranger):
    stranger.down = True
    async with Workshop(stranger.url, deadline=PATIENCE, rest=3600) as workshop:
        await workshop.run(errand())
        knocks = len(stranger.seen)
        assert "not be reached" in (await workshop.run(errand())).fault
        assert len(stranger.seen) == knocks


async def test_an_outage_is_logged_once_and_without_the_url(stranger, caplog):
    caplog.set_level(logging.INFO, "engine")
    stranger.down = True
    async with Workshop(f"{stranger.url}?key=hush", deadline=PATIENCE, rest=0) as workshop:
        for _ in range(3):
            await workshop.run(errand())
        stranger.down = False
        assert (await workshop.run(errand())).success
    ours = [record.levelname for record in caplog.records if record.name.startswith("engine")]
    assert ours == ["WARNING", "INFO"]
    assert "hush" not in caplog.text
