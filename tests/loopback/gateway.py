"""The websocket side: identify, heartbeat, events in order, and resuming after a drop."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
TRY_AGAIN, BAD_TOKEN, BAD_SHARD, BAD_INTENTS = 4000, 4004, 4010, 4014
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


class Session:
    """One shard's stream of events, which outlives the socket that carries it."""

    def __init__(self, session_id):
        self.id = session_id
        self.link = None
        self._sequence = 0
        self._recent = deque(maxlen=5000)

    def dispatch(self, event, data):
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._recent.append((self._sequence, frame))
        if self.link:
            self.link.frames.put_nowait(frame)

    def resume(self, link, last_seen):
        self.link = link
        for sequence, frame in self._recent:
            if sequence > last_seen:
                link.frames.put_nowait(frame)
        self.dispatch("RESUMED", {})


class Link:
    """One socket. Frames are queued, so that plain functions can send events in order."""

    def __init__(self, socket):
        self.socket = socket
        self.frames = asyncio.Queue()

    def send(self, op, data=None):
        self.frames.put_nowait(json.dumps({"op": op, "d": data}))

    async def pump(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.frames.get())


class Gateway:
    def __init__(self, discord):
        self._discord = discord
        self._sessions = {}  # by shard
        self._links = set()
        self.identifies = 0
        self.resumes = 0
        self.intents = None
        self.greets = True  # if not, a new socket waits for its hello
        self.sockets = 0

    @property
    def url(self):
        return self._discord.url.replace("http", "ws", 1) + "/gateway"

    @property
    def connected(self):
        return sum(bool(s.link) for s in self._sessions.values()) == self._discord.shards

    def dispatch(self, event, data, shard):
        if session := self._sessions.get(shard):
            session.dispatch(event, data)

    async def drop(self, *, shard=None, resumable=True, code=TRY_AGAIN):
        """Closes every socket, or one shard's. Events wait for a resume, if that is allowed."""
        shards = list(self._sessions) if shard is None else [shard]
        links = list(self._links) if shard is None else [self._sessions[shard].link]
        for number in shards:
            self._sessions[number].link = None
            if not resumable:
                del self._sessions[number]
        self._discord.note(f"the gateway closes with {code}")
        await asyncio.gather(*(link.socket.close(code=code) for link in links if link))

    async def serve(self, request):
        socket = web.WebSocketResponse(timeout=1)
        await socket.prepare(request)
        link = Link(socket)
        self._links.add(link)
        pump = asyncio.create_task(link.pump())
        self.sockets += 1
        if self.greets:
            link.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT and (code := self._hear(link, frame.json())):
                    self._discord.record(f"gateway closed with {code}", staged=code == BAD_TOKEN)
                    await socket.close(code=code)
        finally:
            pump.cancel()
            self._links.discard(link)
            for session in self._sessions.values():
                if session.link is link:
                    session.link = None
        return socket

    def _hear(self, link, frame):
        """Acts on a frame from the bot, and gives a close code if it earns one."""
        op, data = frame["op"], frame.get("d")
        if op in (IDENTIFY, RESUME) and data["token"] != self._discord.token:
            return BAD_TOKEN
        if op == IDENTIFY:
            return self._identify(link, data)
        if op == RESUME:
            self._resume(link, data)
        elif op == HEARTBEAT:
            link.send(HEARTBEAT_ACK)
        return None

    def _identify(self, link, data):
        discord = self._discord
        shard, count = data.get("shard", (0, 1))
        if count != discord.shards:
            return BAD_SHARD
        if data["intents"] & PRIVILEGED_INTENTS:
            return BAD_INTENTS
        self.identifies += 1
        self.intents = data["intents"]
        session = self._sessions[shard] = Session(f"session-{self.identifies}")
        session.link = link
        guilds = [g for g in discord.guilds.values() if g.has_bot and g.shard == shard]
        ready = {
            "v": 10,
            "user": discord.me.payload(),
            "application": {"id": str(discord.me.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, count],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})
        discord.note(f"shard {shard} identifies")
        return None

    def _resume(self, link, data):
        for session in self._sessions.values():
            if session.id == data["session_id"]:
                self.resumes += 1
                session.resume(link, data["seq"])
                return
        link.send(INVALID_SESSION, False)
