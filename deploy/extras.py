"""What to tell someone who lacks an optional dependency."""

import shlex
import sys
from importlib.metadata import requires


def install_command(extra: str) -> str:
    """It names the packages, since the game is on no index and there may be no clone."""
    listed = (line.partition(";") for line in requires("patrons-of-the-wood") or ())
    packages = [package.strip() for package, _, marker in listed if extra in marker]
    return shlex.join([sys.executable, "-m", "pip", "install", *packages])
