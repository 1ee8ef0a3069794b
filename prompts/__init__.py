"""Prompt templates, and the frozen types that they render.

This package imports no other part of the project, so it cannot reach a secret.
"""

from prompts.rendering import Briefing, MenuText, Prompt, render

__all__ = ["Briefing", "MenuText", "Prompt", "render"]
