"""`launch.py MODULE [ARGS]` is `python -m MODULE [ARGS]` with discord.py pointed at loopback.

Only libraries are patched, and only from here: the bot has no switch for being tested.
"""

import ipaddress
import os
import runpy
import secrets
import sys
import time
from collections import Counter
from pathlib import Path

import discord
import yarl

DISCORD_DOMAINS = ("discord.com", "discord.gg", "discord.media", "discordapp.com", "discordapp.net")


def may_reach(host, *, downloads):
    name = (host.decode() if isinstance(host, bytes) else host or "localhost").lower().rstrip(".")
    if downloads:
        return not any(f".{name}".endswith(f".{domain}") for domain in DISCORD_DOMAINS)
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def fence(*, downloads):
    """Refuses look-ups and connections beyond loopback. Python cannot remove an audit hook."""

    def hook(event, args):
        if event in ("socket.getaddrinfo", "socket.gethostbyname"):
            host = args[0]
        elif event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple):
            host = args[1][0]
        else:
            return
        if not may_reach(host, downloads=downloads):
            raise PermissionError(f"A bot under test may not reach {host}")

    sys.addaudithook(hook)


def repoint(url):
    discord.http.Route.BASE = f"{url}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url).with_scheme("ws") / "gateway"
    discord.Asset.BASE = url


def shorten_waits():
    """discord.py waits 5 s between identifies and 2 s for more guilds. Loopback needs neither."""
    initialise = discord.state.ConnectionState.__init__

    def impatient(self, **options):
        initialise(self, **{"guild_ready_timeout": 0.2, **options})

    async def at_once(self, shard_id, *, initial=False):
        pass

    discord.state.ConnectionState.__init__ = impatient
    discord.Client.before_identify_hook = at_once


def fix_seed(seed):
    """`secrets.randbits` and `randbelow` give seed, seed + 1, ... to each module that calls them.

    Counting by module keeps a library's own draws from shifting the game's. Tokens stay random.
    """
    draws = Counter()

    def draw(bound):
        caller = sys._getframe(2).f_globals["__name__"]
        draws[caller] += 1
        return (seed + draws[caller] - 1) % bound

    secrets.randbits = lambda bits: draw(1 << bits)
    secrets.randbelow = lambda bound: draw(bound)


def skew_clock(file):
    """`time.time` runs ahead by the seconds that `file` holds whenever it is asked."""
    true_time = time.time
    time.time = lambda: true_time() + float(file.read_text())


def launch(command):
    fence(downloads="LOOPBACK_DOWNLOADS" in os.environ)
    repoint(os.environ["LOOPBACK_URL"])
    shorten_waits()
    if "LOOPBACK_SEED" in os.environ:
        fix_seed(int(os.environ["LOOPBACK_SEED"]))
    if "LOOPBACK_CLOCK" in os.environ:
        skew_clock(Path(os.environ["LOOPBACK_CLOCK"]))
    sys.argv = list(command)
    runpy.run_module(command[0], run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    launch(sys.argv[1:])
