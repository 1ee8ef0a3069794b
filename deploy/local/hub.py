"""Downloads a model from Hugging Face, into the cache that its other clients share."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import errors, snapshot_download
from huggingface_hub.utils.tqdm import tqdm

from deploy.local.checkpoint import FILES, read_json
from deploy.local.convert import family_of
from engine.core.errors import SetupError

_REFUSED = (401, 403, 404)


def download(name: str, revision: str, report: Callable[[float], None]) -> Path:
    # The small file goes first, so that a model which cannot be converted costs no gigabytes.
    folder = _fetch(name, revision, ["config.json"], lambda share: None)
    family_of(read_json(folder / "config.json"))
    return _fetch(name, revision, list(FILES), report)


def _fetch(name: str, revision: str, files: list[str], report: Callable[[float], None]) -> Path:
    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            options |= {"file": io.StringIO(), "disable": False}  # count, but draw nothing
            super().__init__(*args, **options)  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            if self.unit == "B" and self.total:
                report(min(1, self.n / self.total))

    try:
        folder = snapshot_download(
            name, revision=revision, allow_patterns=files, tqdm_class=Reporter
        )
    except Exception as error:  # its own errors, its HTTP client's, and the disk's
        raise SetupError(f"{name} could not be downloaded. {_explain(error)}") from error
    return Path(folder)


def _explain(error: BaseException) -> str:
    cause = error.__cause__ or error
    for each in (error, cause):
        if isinstance(each, errors.HfHubHTTPError) and each.response.status_code in _REFUSED:
            return (
                f"Hugging Face answered {each.response.status_code}. Check its name and "
                "revision; for a gated or private model, accept its terms and set HF_TOKEN."
            )
    reason = str(cause).partition("\n")[0].rstrip(".") or type(cause).__name__
    if isinstance(error, OSError) and error.errno:
        return f"{reason}. Make room, or set HF_HOME to a folder that is writable."
    return f"{reason}. Check the network, and start the game again."
