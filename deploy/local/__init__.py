"""Fetches a council's `serve` models and serves them, on this machine."""

from deploy.local.council import LocalCouncil
from deploy.local.progress import ConsoleProgress, Progress

__all__ = ["ConsoleProgress", "LocalCouncil", "Progress"]
