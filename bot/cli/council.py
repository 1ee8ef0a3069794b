"""`wood council`: three ways to serve one council file."""

import shlex
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli import hear, score, tune
from bot.cli.common import CouncilOption, council_file, run, served, tell, typed_path
from bot.settings import load_settings
from deploy.extras import install_command
from deploy.local import ConsoleProgress
from deploy.vllm.command import vllm_entries
from deploy.vllm.compose import compose_files
from deploy.vllm.gpus import Gpu, assume_gpus, find_gpus
from deploy.vllm.plan import VllmServer, local_replicas, plan
from deploy.vllm.processes import serve
from engine.core.errors import SetupError
from engine.council import CouncilFile

app = typer.Typer(no_args_is_help=True)
app.command()(hear.hear)
app.command()(score.score)
app.command()(tune.tune)

GpusOption = Annotated[
    str | None,
    typer.Option(metavar="GB,GB", help="Plan for GPUs of these sizes. [default: ask nvidia-smi]"),
]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Print the plan and start nothing.")]
FolderOption = Annotated[Path, typer.Option("--folder", help="Where to write.")]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace files that are already there.")]


@app.command()
def up(
    council: CouncilOption = None, gpus: GpusOption = None, dry_run: DryRunOption = False
) -> None:
    """Serve the council's models on this machine, until Ctrl-C."""
    file = council_file(council)
    replicas = local_replicas(file)
    servers = plan(replicas, _gpus(gpus)) if replicas else []
    typer.echo("\n".join(_describe(file, servers)) or "This council has no models to serve.")
    if dry_run:
        return
    if any(entry.serve for entry in file.seated.values()):
        run(_try_local(file))
    if servers:
        run(serve(servers, load_settings().data_dir / "logs", tell), service=True)


def _describe(file: CouncilFile, servers: Sequence[VllmServer]) -> Iterator[str]:
    for server in servers:
        card = f"GPU {server.gpu.index} ({server.gpu.name}, {server.gpu.total_gb:.0f} GB)"
        yield f"{server.replica.name}: {server.share:.0%} of {card}"
        yield f"  {shlex.join(server.command(server.replica.host))}"
    for name, entry in file.seated.items():
        if entry.serve:
            yield f"{name}: {entry.model} served by the game"
        elif not any(server.replica.name == name for server in servers):
            yield f"{name}: not served from here, but at {', '.join(entry.base_url)}"


async def _try_local(file: CouncilFile) -> None:
    async with served(ConsoleProgress(), file):
        tell("The models are fetched and they start. The game runs them by itself.")


@app.command()
def compose(
    council: CouncilOption = None,
    gpus: GpusOption = None,
    folder: FolderOption = Path(),
    force: ForceOption = False,
) -> None:
    """Write a Docker Compose project that runs the bot and its models."""
    file = council_file(council)
    # Memory in use now may be this very project's, so plan for idle GPUs.
    idle = [replace(g, free_gb=g.total_gb) for g in (_gpus(gpus) if vllm_entries(file) else ())]
    files, folder = compose_files(file, idle), typed_path(folder)
    _clear_to_write(folder, files, force=force)
    for name, text in files.items():
        _write(folder / name, text)
    tell("With your .env in the same folder, run there: docker compose up --build --detach")


@app.command()
def modal(
    council: CouncilOption = None, folder: FolderOption = Path(), force: ForceOption = False
) -> None:
    """Deploy the council's models to Modal. Writes a council file that points at them."""
    file, folder, name = council_file(council), typed_path(folder), "modal.council.toml"
    if not find_spec("modal"):
        raise SetupError(f"Modal's SDK is not installed. Run: {install_command('modal')}")
    from deploy.vllm.modal_app import PROXY_HEADERS, deploy

    _clear_to_write(folder, [name], force=force)
    _write(folder / name, deploy(file))
    tell(
        "Make a proxy auth token in Modal's settings. In .env, put its id and secret in "
        f"{' and '.join(PROXY_HEADERS.values())}, and set WOOD_COUNCIL={folder / name}"
    )


def _gpus(sizes: str | None) -> list[Gpu]:
    return find_gpus() if sizes is None else assume_gpus(sizes)


def _clear_to_write(folder: Path, names: Collection[str], *, force: bool) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = [str(folder / name) for name in names if (folder / name).exists()]
    except OSError as error:
        raise SetupError(f"Cannot write in {folder} ({error.strerror}). Try --folder.") from None
    if taken and not force:
        raise SetupError(f"This would replace {' and '.join(taken)}. To allow it, add --force.")


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise SetupError(f"Cannot write {path} ({error.strerror}). Try --folder.") from None
    tell(f"Wrote {path}")
