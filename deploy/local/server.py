"""What the two programs that can serve a model have in common."""

import os
import socket
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from deploy.supervisor import ChildProcess
from engine.core.errors import SetupError

HOST = "127.0.0.1"
CONTEXT = 2048  # tokens: a prompt is under 500
LOAD_SECONDS = 300

_MOST_THREADS = 4  # models this small gain little from more


@dataclass(frozen=True, slots=True)
class Server:
    port: int
    process: ChildProcess
    key: str = field(default="", repr=False)
    needs: Mapping[str, object] = field(default_factory=dict)  # in place of its entry's settings

    @property
    def base_url(self) -> str:
        return f"http://{HOST}:{self.port}/v1"


# It is entered once the model is loaded, and raises SetupError if it never is.
Serving = Callable[[Path], AbstractAsyncContextManager[Server]]


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


def threads() -> int:
    """Half the cores, so that two servers can think at once.

    Threads wait for each other hundreds of times a token, and crawl if one has no core.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):  # a container sees every core, but may get few
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        cores = min(cores or 1, quota // period)
    return min(_MOST_THREADS, max(1, (cores or 1) // 2))


def did_not_start(program: Path, model: Path, process: ChildProcess) -> SetupError:
    return SetupError(
        f"{program} did not start, saying: {process.last_words}. Check that there is memory to "
        f"spare, and that {model} is whole. The game fetches again what you delete from its cache."
    )
