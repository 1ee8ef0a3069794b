"""Adds a LoRA adapter, as PEFT saves it, to a model's weights."""

import re
from collections import defaultdict
from math import sqrt
from pathlib import Path

from deploy.local.cache import ADAPTER_CONFIG, ADAPTER_WEIGHTS
from deploy.local.checkpoint import Tensor, read_json, read_tensors
from engine.core.errors import SetupError

_FACTOR = re.compile(r"base_model\.model\.(.+)\.lora_([AB])\.weight")
# Each of these would merge without an error, and wrongly.
_VARIANTS = (
    *("use_dora", "use_qalora", "fan_in_fan_out", "rank_pattern", "alpha_pattern"),
    *("layer_replication", "alora_invocation_tokens"),
)


class Adapter:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        config = read_json(folder / ADAPTER_CONFIG)
        self._base = config.get("base_model_name_or_path") or "another model"
        if config.get("peft_type") != "LORA":
            raise self._not_plain(f"is of type {config.get('peft_type')}")
        if variant := next(filter(config.get, _VARIANTS), None):
            raise self._not_plain(f"sets {variant}")
        rank, alpha = config.get("r"), config.get("lora_alpha")
        if not (isinstance(rank, int) and rank > 0 and isinstance(alpha, int | float)):
            raise self._not_plain("gives no r and lora_alpha")
        self._scale = alpha / (sqrt(rank) if config.get("use_rslora") else rank)
        self._waiting: defaultdict[str, dict[str, Tensor]] = defaultdict(dict)
        for name, tensor, _ in read_tensors(folder / ADAPTER_WEIGHTS):
            if not (factor := _FACTOR.fullmatch(name)):
                raise self._not_plain(f"holds {name}")
            self._waiting[f"{factor[1]}.weight"][factor[2]] = tensor

    def merged(self, name: str, weight: Tensor) -> Tensor:
        if (factors := self._waiting.pop(name, None)) is None:
            return weight
        if len(factors) < 2 or (len(factors["B"]), factors["A"].shape[-1]) != weight.shape:
            raise self._misfit(name)
        return weight + factors["B"] @ (factors["A"] * self._scale)

    def check_all_merged(self) -> None:
        if self._waiting:
            raise self._misfit(next(iter(self._waiting)))

    def _misfit(self, name: str) -> SetupError:
        return SetupError(
            f"The adapter in {self._folder} does not fit this model, at {name}. "
            f"It was tuned on {self._base}, so set `model` to that."
        )

    def _not_plain(self, what: str) -> SetupError:
        return SetupError(
            f"The adapter in {self._folder} {what}, and the game merges only plain LoRA. "
            "Merge it with PEFT's merge_and_unload, and set `model` to the folder that you save."
        )
