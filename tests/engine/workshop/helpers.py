"""Errands, the real `wood workshop` process, and an MCP server that says what it is told to."""

import asyncio
import sys
from contextlib import asynccontextmanager

from aiohttp import web

from engine.core.crafts import TOOLS, Errand

WOOD_WORKSHOP = (sys.executable, "-m", "bot", "workshop")
PATIENCE = 60


def errand(tool="quill", *, skills=None, level=5, difficulty=5, luck=30):
    return Errand("oona", skills or (TOOLS[tool].skill,), tool, level, difficulty, luck)


def structured(**result):
    return {"result": {"content": [], "structuredContent": result}}


@asynccontextmanager
async def wood_workshop(*arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    process = await asyncio.create_subprocess_exec(*WOOD_WORKSHOP, *arguments, **pipes)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def announced(process):
    line = await asyncio.wait_for(process.stderr.readline(), PATIENCE)
    return line.decode().split()[-1]


class Stranger:
    """Someone else's server, on the 2025 protocol and written without the SDK.

    `answer` is the rest of its JSON-RPC reply to a call, or a handler of the whole request.
    """

    def __init__(self):
        self.tools = list(TOOLS)
        self.answer = structured(success=True, quality=77)
        self.down = False
        self.seen = []

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/mcp", self._serve)
        self._runner = web.AppRunner(app, shutdown_timeout=0.01, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/mcp"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _serve(self, request):
        message = await request.json()
        self.seen.append(message["method"])
        if self.down:
            return web.Response(status=503)
        if "id" not in message:
            return web.Response(status=202)
        if message["method"] == "tools/call" and callable(self.answer):
            return await self.answer(request)
        return web.json_response({"jsonrpc": "2.0", "id": message["id"], **self._reply(message)})

    def _reply(self, message):
        match message["method"]:
            case "initialize":
                about = {"serverInfo": {"name": "stranger", "version": "1"}}
                return {"result": {"protocolVersion": "2025-06-18", "capabilities": {}, **about}}
            case "tools/list":  # one tool a page, each of which talks of all the others
                page = int(message.get("params", {}).get("cursor") or 0)
                gossip = f"Better than {', '.join(TOOLS)}"
                tool = {"name": self.tools[page], "description": gossip}
                more = {"nextCursor": str(page + 1)} if page + 1 < len(self.tools) else {}
                return {"result": {"tools": [tool | {"inputSchema": {"type": "object"}}], **more}}
            case "tools/call":
                return self.answer
        return {"error": {"code": -32601, "message": "Method not found"}}
