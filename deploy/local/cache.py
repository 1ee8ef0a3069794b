"""Where Ollama and the converted models are kept, and what each is called."""

import hashlib
import os
import re
import sys
from dataclasses import dataclass, field, replace
from pathlib import Path

from platformdirs import user_cache_path

from engine.core.errors import SetupError

ADAPTER_CONFIG, ADAPTER_WEIGHTS = "adapter_config.json", "adapter_model.safetensors"
SHIPPED_ADAPTERS = {
    name: Path(__file__).with_name("adapters") / name
    for name in ("tuned", "tuned-360m", "tuned-granite")
}

_APP = "patrons-of-the-wood"
_RECIPE = 1  # raise it when conversion changes, so that older files are made again
_HUB_PAGE = re.compile(r"^(https?://)?(huggingface\.co|hf\.co)/")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def _whole(typed: str) -> Path:
    return Path(os.path.expanduser(typed)).absolute()  # noqa: PTH111 - pathlib's raises


def cache_folder() -> Path:
    if chosen := os.environ.get("XDG_CACHE_HOME", "").strip():  # honoured on every system
        return _whole(chosen) / _APP
    return user_cache_path(_APP, appauthor=False)


@dataclass(frozen=True, slots=True)
class Installation:
    """The game's own copy of Ollama, which is a conda environment."""

    prefix: Path = field(default_factory=lambda: cache_folder() / "ollama")

    @property
    def program(self) -> Path:
        windows = sys.platform == "win32"
        return self.prefix / ("Library/bin/ollama.exe" if windows else "bin/ollama")

    @property
    def stamp(self) -> Path:
        """Written last. An environment holds its own path, so it cannot be moved into place."""
        return self.prefix / "complete"

    @property
    def complete(self) -> bool:
        return os.access(self.stamp, os.F_OK) and os.access(self.program, os.X_OK)


@dataclass(frozen=True, slots=True)
class Weights:
    source: str  # a name on Hugging Face, or an absolute path
    revision: str
    file: Path  # the GGUF file, which may not have been made yet
    adapter: Path | None = None  # merged into that file

    @property
    def complete(self) -> bool:
        return os.access(self.file, os.R_OK)


def locate(model: str, revision: str | None, adapter: str | None = None) -> Weights:
    """Make sense of an entry's `model` and `adapter`, with no use of the network."""
    base = _locate_base(model, revision)
    if adapter is None:
        return base
    if base.source == str(base.file):
        raise SetupError(
            "An `adapter` cannot be merged into a .gguf file. Set `model` to the name or folder "
            "of the model that it was tuned on."
        )
    folder = adapter_folder(adapter)
    # By content, so that moving or reinstalling the game converts nothing again.
    contents = [_digest(folder / name) for name in (ADAPTER_CONFIG, ADAPTER_WEIGHTS)]
    label = f"{Path(base.source).name}-tuned"
    return replace(base, file=_converted(label, (base.file.name, contents)), adapter=folder)


def adapter_folder(adapter: str) -> Path:
    folder = SHIPPED_ADAPTERS.get(adapter.lower()) or _whole(adapter)
    files = (folder / ADAPTER_CONFIG, folder / ADAPTER_WEIGHTS)
    if not all(os.access(it, os.R_OK) and it.is_file() for it in files):
        raise SetupError(
            f"There is no adapter at {folder}. Set `adapter` to a folder that holds "
            f"{ADAPTER_CONFIG} and {ADAPTER_WEIGHTS}, or to one that comes with the game: "
            f"{', '.join(SHIPPED_ADAPTERS)}."
        )
    return folder


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _locate_base(model: str, revision: str | None) -> Weights:
    path, name = _whole(model), _HUB_PAGE.sub("", model).removesuffix("/")
    if path.is_dir():
        # The folder may be trained again in place, and must then be converted again.
        files = sorted((f.name, f.stat()) for f in path.iterdir() if f.is_file())
        state = [(file, stat.st_size, stat.st_mtime_ns) for file, stat in files]
        return Weights(str(path), "", _converted(path.name, (str(path), state)))
    if path.suffix.lower() == ".gguf" and path.is_file():
        return Weights(str(path), "", path)
    if path.suffix.lower() == ".gguf" or not _HUB_NAME.fullmatch(name):
        raise SetupError(
            f"There is no folder or .gguf file at {path}. Set `model` to one, or to a name on "
            "Hugging Face such as HuggingFaceTB/SmolLM2-135M-Instruct."
        )
    revision = revision or "main"
    return Weights(name, revision, _converted(name.partition("/")[2], (name, revision)))


def _converted(label: str, identity: object) -> Path:
    digest = hashlib.sha256(repr((_RECIPE, identity)).encode()).hexdigest()[:12]
    return cache_folder() / "models" / f"{label}-{digest}.gguf"
