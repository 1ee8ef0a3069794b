import tomllib
from pathlib import Path

from deploy.tune.outputs import council_text
from deploy.tune.recipe import Recipe
from engine.council import CouncilFile


def test_an_adapter_is_seated_only_for_those_whom_it_learnt():
    recipe = Recipe("a/base", "instinct", 1, 0, 1, 8, 0.001, councillors="oona")
    file = CouncilFile.model_validate(tomllib.loads(council_text(recipe, Path("adapter"))))
    assert [file.seat(it) for it in ("oona", "narrator", "murk")] == ["tuned", "tuned", "instinct"]
