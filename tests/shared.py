"""Public test files, which are kept beside the checkout and not in it."""

from pathlib import Path

SHARED_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
