"""The same creature with the same menu, once rich and once poor."""

from dataclasses import replace
from functools import partial

from engine.council import CouncilFile
from engine.studies.minds.days import working_days
from engine.studies.minds.lab import Study, subjects
from engine.studies.minds.pairs import Contrast

_RICH, _POOR = 500, 20

_CONTRAST = Contrast(
    f"Risk of the chosen work, in pebbles: a purse of {_RICH} less one of {_POOR}",
    first=lambda it: replace(it, purse=_RICH),
    second=lambda it: replace(it, purse=_POOR),
    score=lambda _, option: option.risk,
)


def design(file: CouncilFile, seed: int, *, pairs: int) -> Study:
    run = partial(_CONTRAST.run, working_days(subjects(file), pairs, seed))
    return Study("poverty", "Does a creature take less risk with less money?", 2 * pairs, run)
