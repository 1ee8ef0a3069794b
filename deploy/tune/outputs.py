"""What is written beside an adapter: the council file that serves it, and its card."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomli_w

from deploy.tune.recipe import Example, Recipe, TrainingTotals, flag
from engine.studies.score import Scores
from engine.studies.score.table import rows

TUNED = "tuned"
_VLLM_RANKS = (8, 16, 32, 64, 128, 256)  # the values that --max-lora-rank takes
_MEMORY_GB = 4


def council_text(recipe: Recipe, adapter: Path) -> str:
    base = Path(recipe.base)
    model = str(base.absolute()) if base.is_dir() else recipe.base
    rank = next(rank for rank in _VLLM_RANKS if rank >= recipe.rank)
    # A request names the base model. vLLM looks among its adapters first, so this takes that name.
    lora = ["--enable-lora", "--max-lora-rank", str(rank), "--lora-modules", f"{model}={adapter}"]
    models: dict[str, Any] = {
        TUNED: {"serve": "llama.cpp", "model": model, "adapter": str(adapter), "grammar": True},
        f"{TUNED}-vllm": {
            "base_url": "http://127.0.0.1:8005/v1",
            "model": model,
            "vllm": {"memory_gb": _MEMORY_GB, "flags": lora},
        },
    }
    heading = (
        "# One adapter, served two ways. Copy either entry into your own council file.\n"
        "# The adapter's path is this machine's, so Compose and Modal need a copy of the folder.\n"
        f"# memory_gb = {_MEMORY_GB} is an estimate for a base of about half a billion weights.\n\n"
    )
    seats = {"default": TUNED, "commoners": "instinct"}
    if recipe.only:  # it has learnt nobody else
        seats = dict.fromkeys((*recipe.only, "narrator"), TUNED)
    return heading + tomli_w.dumps({"models": models, "seats": seats})


def card_text(
    recipe: Recipe, examples: Sequence[Example], totals: TrainingTotals, scores: Scores | None
) -> str:
    flags = " ".join(flag(key, value) for key, value in asdict(recipe).items() if value != "")
    sorts = Counter(example.sort for example in examples)
    facts = {
        "Base": f"`{recipe.base}`",
        "Teacher": f"`{recipe.teacher}`. Where it gave no line, the game's model-written stock did",
        "Data": f"{len(examples):,} decisions, from seeded games and model-written pitches, "
        "with no player's text: "
        + ", ".join(f"{sort} {count:,}" for sort, count in sorts.most_common()),
        "Command": f"`wood council tune {flags}`",
        "Training": f"LoRA of rank {recipe.rank} on every linear layer. {totals.examples:,} "
        f"decisions in {totals.steps:,} steps and {totals.seconds / 60:.1f} minutes "
        f"({totals.device})",
    }
    parts = ["# A council member for Patrons of the Wood", _table([("", ""), *facts.items()])]
    if scores:
        only = f" --councillors {recipe.councillors}" if recipe.only else ""
        parts += [
            "## Scores",
            f"From `wood council score --cases {scores.cases} --seed {scores.seed}{only}`.",
            _table(rows(scores)),
        ]
    return "\n\n".join(parts) + "\n"


def _table(cells: Sequence[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in cells)
    return "\n".join((head, "|---" * len(cells[0]) + "|", *body))
