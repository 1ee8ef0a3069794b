"""Installs Ollama from conda-forge, with no conda and no compiler."""

import asyncio
import shutil
from collections.abc import Callable
from pathlib import Path

import rattler
from rattler.exceptions import SolverError
from rattler.install import InstallerReporter

from deploy.local.cache import Installation
from engine.core.errors import SetupError

CHANNEL = "conda-forge"

_TESTED, _NEWEST = "ollama ==0.24.0", "ollama"


def install(installation: Installation, report: Callable[[float], None]) -> None:
    downloads = installation.prefix.with_name("downloads")  # kept until the end, for a retry
    shutil.rmtree(installation.prefix, ignore_errors=True)
    try:
        asyncio.run(_install(installation.prefix, downloads, report))
    except Exception as error:  # rattler's errors share no base class
        reason = " ".join(str(error).split())[:300]
        raise SetupError(
            f"Ollama could not be installed from conda-forge ({reason}). Check the network "
            "and start the game again, or see that a recent llama-server is on PATH."
        ) from error
    installation.stamp.touch()
    shutil.rmtree(downloads, ignore_errors=True)


async def _install(prefix: Path, downloads: Path, report: Callable[[float], None]) -> None:
    records = await _solve(rattler.Gateway(cache_dir=downloads / "index"))
    await rattler.install(
        records,
        prefix,
        cache_dir=downloads / "packages",
        show_progress=False,
        reporter=_Reporter(len(records), report),  # type: ignore[abstract]
    )


async def _solve(gateway: rattler.Gateway) -> list[rattler.RepoDataRecord]:
    # Told of a GPU, it would fetch gigabytes of CUDA.
    found = (it.into_generic() for it in rattler.VirtualPackage.detect())
    machine = [it for it in found if it.name.normalized != "__cuda"]
    try:
        return await rattler.solve([CHANNEL], [_TESTED], gateway, virtual_packages=machine)
    except SolverError:  # not every version is built for every system
        return await rattler.solve([CHANNEL], [_NEWEST], gateway, virtual_packages=machine)


class _Reporter(InstallerReporter):
    def __init__(self, packages: int, report: Callable[[float], None]) -> None:
        self._done, self._packages, self._report = 0, packages, report

    def on_transaction_operation_complete(self, operation: int) -> None:
        self._done += 1
        self._report(self._done / self._packages)
