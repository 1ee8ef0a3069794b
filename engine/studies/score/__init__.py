"""Scores a council's models on situations that none of them was tuned on."""

from engine.studies.score.exam import Opener, Paper, Scores, score
from engine.studies.score.marks import Marks

__all__ = ["Marks", "Opener", "Paper", "Scores", "score"]
