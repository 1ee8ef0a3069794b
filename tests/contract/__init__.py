"""Holds the game to real vLLM, Compose and Modal. Only `tests/contract/run` collects these."""
