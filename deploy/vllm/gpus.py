"""Finds the machine's GPUs, and shares their memory out."""

import csv
import os
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from engine.core.errors import SetupError

__all__ = ["Gpu", "Need", "assume_gpus", "find_gpus", "place"]

# A process's CUDA context comes on top of the share that vLLM measures.
CONTEXT_GB = 0.6
MAX_SERVERS = 16
_NO_GPU = (
    "Without one, use `wood council modal`, or the cpu council. "
    "To plan for another machine, give its sizes in GB, as in --gpus 24,24,24."
)
_QUERY = "--query-gpu=index,uuid,name,memory.total,memory.free"


@dataclass(frozen=True, slots=True)
class Gpu:
    index: int
    name: str
    total_gb: float
    free_gb: float


@dataclass(frozen=True, slots=True)
class Need:
    name: str
    memory_gb: float


def find_gpus() -> list[Gpu]:
    """The NVIDIA GPUs that CUDA_VISIBLE_DEVICES allows."""
    command = ["nvidia-smi", _QUERY, "--format=csv,noheader,nounits"]
    try:
        listing = subprocess.run(command, capture_output=True, text=True, timeout=30, check=True)
    except FileNotFoundError:
        raise SetupError(
            f"vLLM needs an NVIDIA GPU, and nvidia-smi is not installed. {_NO_GPU}"
        ) from None
    except (OSError, subprocess.SubprocessError):
        raise SetupError(
            f"vLLM needs an NVIDIA GPU, and nvidia-smi fails: run it to see why. {_NO_GPU}"
        ) from None
    rows = csv.reader(listing.stdout.strip().splitlines(), skipinitialspace=True)
    try:
        gpus = [
            Gpu(int(index), name, float(total) / 1024, float(free) / 1024)
            for index, uuid, name, total, free in rows
            if _visible(index, uuid)
        ]
    except ValueError:
        raise SetupError(
            "nvidia-smi does not say how much memory each GPU has. Give the sizes with --gpus."
        ) from None
    if not gpus:
        raise SetupError(f"No NVIDIA GPU is visible: check CUDA_VISIBLE_DEVICES. {_NO_GPU}")
    return gpus


def _visible(index: str, uuid: str) -> bool:
    if (allowed := os.environ.get("CUDA_VISIBLE_DEVICES")) is None:
        return True
    names = [name.strip() for name in allowed.split(",")]
    return any(
        name == index or (name.startswith("GPU-") and uuid.startswith(name)) for name in names
    )


def assume_gpus(sizes: str) -> list[Gpu]:
    """Idle GPUs of the given sizes, as in "24,24" or "80 GB"."""
    parts = re.split(r"[,\s]+", re.sub(r"(?i)\s*gi?b?", "", sizes).strip(", "))
    if len(parts) > MAX_SERVERS or not all(re.fullmatch(r"[1-9]\d{0,3}(\.\d+)?", p) for p in parts):
        raise SetupError(f"--gpus takes up to {MAX_SERVERS} sizes in GB, such as 80 or 24,24.")
    return [Gpu(index, "assumed", float(size), float(size)) for index, size in enumerate(parts)]


def place(needs: Sequence[Need], gpus: Sequence[Gpu]) -> list[Gpu]:
    """A GPU for each need, spread as widely as fits. It refuses only if no arrangement does."""
    if len(needs) > MAX_SERVERS:
        raise SetupError(f"That is {len(needs)} servers, and one machine takes {MAX_SERVERS}.")
    order = sorted(range(len(needs)), key=lambda i: -needs[i].memory_gb)
    sizes = [round((needs[i].memory_gb + CONTEXT_GB) * 1024) for i in order]

    def less(rooms: Sequence[int], where: int, size: int) -> list[int]:
        return [room - size if i == where else room for i, room in enumerate(rooms)]

    def choose(step: int, rooms: Sequence[int]) -> int | None:
        for where in sorted(range(len(rooms)), key=lambda i: -rooms[i]):
            left = less(rooms, where, sizes[step])
            if left[where] >= 0 and fits(step + 1, tuple(sorted(left))):
                return where
        return None

    @cache
    def fits(step: int, rooms: tuple[int, ...]) -> bool:
        if step == len(sizes):
            return True
        usable = sum(room for room in rooms if room >= sizes[-1])
        return usable >= sum(sizes[step:]) and choose(step, rooms) is not None

    rooms, chosen = [round(gpu.free_gb * 1024) for gpu in gpus], {}
    for step, need in enumerate(order):
        if (where := choose(step, rooms)) is None:
            raise SetupError(_too_small(needs, gpus))
        chosen[need], rooms = gpus[where], less(rooms, where, sizes[step])
    return [chosen[need] for need in range(len(needs))]


def _too_small(needs: Sequence[Need], gpus: Sequence[Gpu]) -> str:
    wanted = ", ".join(f"{need.name} {need.memory_gb:g}" for need in needs)
    free = ", ".join(f"GPU {gpu.index} has {gpu.free_gb:.1f}" for gpu in gpus)
    total = sum(need.memory_gb + CONTEXT_GB for need in needs)
    return (
        f"The council does not fit. It needs {total:.1f} GB ({wanted}, and {CONTEXT_GB} more for "
        f"each), with each model whole on one GPU; {free} GB free. "
        "Seat fewer models, free some memory, or use `wood council modal`."
    )
