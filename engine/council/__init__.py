"""Puts a question to a mind, and returns a valid decision with its record."""

from engine.council.file import CouncilFile, ModelEntry, VllmServing
from engine.council.loading import PRESETS, load_council

__all__ = ["PRESETS", "CouncilFile", "ModelEntry", "VllmServing", "load_council"]
