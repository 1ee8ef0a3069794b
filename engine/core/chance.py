"""Seeded chance. Each purpose has a stream of its own, so one roll tells nothing of another."""

import hashlib
import random


def _digest(seed: int, purpose: tuple[object, ...]) -> int:
    key = "/".join(map(str, (seed, *purpose)))
    return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=16).digest())


def stream(seed: int, *purpose: object) -> random.Random:
    """A generator for one purpose, such as `stream(seed, "jobs", day)`."""
    return random.Random(_digest(seed, purpose))


def roll(seed: int, *purpose: object) -> float:
    """One number in [0, 1). As a sort key, it draws lots."""
    return (_digest(seed, purpose) >> 75) / 2**53


def fingerprint(seed: int) -> str:
    """The SHA-256 of the seed in decimal: posted at the start, and checkable at the end."""
    return hashlib.sha256(str(seed).encode()).hexdigest()
