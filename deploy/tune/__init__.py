"""Fine-tunes a small model to play the game. Only `training` needs torch."""

from deploy.tune.folder import Folder
from deploy.tune.pipeline import tune
from deploy.tune.recipe import Recipe

__all__ = ["Folder", "Recipe", "tune"]
