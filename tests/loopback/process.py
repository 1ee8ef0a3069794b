"""The bot as a real process, pointed at a loopback Discord."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

LAUNCHER = Path(__file__).with_name("launch.py")
REPOSITORY = Path(__file__).resolve().parents[2]


class BotProcess:
    """Runs `python -m bot serve` in `folder`, which keeps its data and its log across restarts.

    `env` adds to or replaces its settings (None removes one), and may be changed between starts.
    `seed` fixes the seeds that it draws. It reaches only loopback unless `downloads` is set, and
    never Discord. Given a `nursery`, it is forked from that, which spares each start its imports.
    """

    def __init__(
        self,
        discord,
        folder,
        *,
        command=("bot", "serve"),
        env=None,
        seed=None,
        downloads=False,
        nursery=None,
    ):
        self._discord, self._folder, self._command = discord, Path(folder), command
        self._log = self._folder / "bot.log"
        self._nursery = nursery
        self._process = None
        self._earlier = 0  # how much of the log is from earlier runs
        self.env = {
            "DISCORD_TOKEN": discord.token,
            "WOOD_DATA_DIR": str(self._folder / "data"),
            "WOOD_COUNCIL": "instinct",
            "WOOD_OBSERVATORY_PORT": "0",
            "WOOD_MONITOR_PORT": "0",
            "PYTHONPATH": str(REPOSITORY),
            "PYTHONUNBUFFERED": "1",
            "LOOPBACK_URL": discord.url,
            "LOOPBACK_SEED": None if seed is None else str(seed),
            "LOOPBACK_DOWNLOADS": "1" if downloads else None,
            **(env or {}),
        }

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.stop()

    @property
    def pid(self):
        return self._process.pid

    @property
    def data(self):
        return Path(self.env["WOOD_DATA_DIR"])

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def log(self):
        """Standard output and error of every run so far."""
        return self._log.read_text("utf-8", errors="replace") if self._log.exists() else ""

    async def start(self, *, wait=True):
        """Starts it, and waits until every shard is connected and it has commands."""
        assert not self.running, "the bot is already running"
        discord, gateway = self._discord, self._discord.gateway
        identifies = gateway.identifies + discord.shards
        self._folder.mkdir(parents=True, exist_ok=True)
        env = {name: value for name, value in (os.environ | self.env).items() if value is not None}
        self._earlier = len(self.log)
        self._process = await self._spawn(env)

        def logged_in():
            assert self.running, f"The bot exited.\n{discord.last_words()}"
            return gateway.identifies >= identifies and gateway.connected and discord.commands

        if wait:
            await discord.until(logged_in, "the bot to log in", timeout=60)

    async def _spawn(self, env):
        if self._nursery:
            return self._nursery.fork(self._command, self._folder, env, self._log)
        with self._log.open("ab") as log:
            return await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", LAUNCHER, *self._command),
                cwd=self._folder,
                env=env,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    async def says(self, words):
        """Waits for this run to log something."""
        await self._discord.until(lambda: words in self.log[self._earlier :], repr(words))

    async def exited(self):
        """Waits for it to end by itself, and gives its exit code."""
        try:
            await self._discord.until(lambda: not self.running, "the bot to exit")
        except BaseException:
            await self.kill()
            raise
        return self._process.returncode

    async def stop(self):
        """Sends SIGTERM to the bot alone, and gives its exit code."""
        if self.running:
            with suppress(ProcessLookupError):
                self._process.terminate()
        return await self.exited()

    async def kill(self):
        """`kill -9`, for the bot and its process group."""
        if self.running:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            await self._process.wait()

    async def restart(self, *, kill=False):
        await (self.kill() if kill else self.stop())
        await self.start()
