"""Serves one council file with vLLM in three ways: `processes`, `compose` and `modal_app`.

Nothing is imported here, because Modal's containers load this package without the game.
"""
