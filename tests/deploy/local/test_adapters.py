import json
import shutil

import numpy as np
import pytest

from deploy.local.adapter import Adapter
from deploy.local.cache import locate
from deploy.local.convert import convert
from deploy.local.prepare import prepare_weights
from deploy.local.progress import ConsoleProgress
from engine.core.errors import SetupError
from tests.deploy.local import tiny
from tests.deploy.local.tiny import LAYER, WIDTH

QUERY = f"{LAYER}.self_attn.q_proj"
DOWN, UP = (np.random.default_rng(1).integers(-8, 9, s) / 64 for s in ((4, WIDTH), (WIDTH, 4)))


def lora(folder, *, module=QUERY, up=UP, more=None, **config):
    folder.mkdir(exist_ok=True)
    plain = {"peft_type": "LORA", "r": 4, "lora_alpha": 8, "base_model_name_or_path": "wood/tiny"}
    (folder / "adapter_config.json").write_text(json.dumps(plain | config))
    name = f"base_model.model.{module}"
    tensors = {f"{name}.lora_A.weight": DOWN, f"{name}.lora_B.weight": up, **(more or {})}
    tiny.save_tensors(folder / "adapter_model.safetensors", tensors, "F16")
    return folder


def converted(model, adapter=None):
    target = model.with_suffix(".gguf")
    convert(model, target, lambda share: None, adapter and Adapter(adapter))
    return target.read_bytes()


@pytest.fixture
def base(tmp_path):
    return tiny.save(tmp_path / "base")


@pytest.mark.parametrize(("config", "scale"), [({}, 2), ({"use_rslora": True}, 4)])
def test_an_adapter_gives_the_file_of_a_model_merged_beforehand(tmp_path, base, config, scale):
    weights = tiny.weights()
    weights[f"{QUERY}.weight"] += scale * UP @ DOWN
    wanted = converted(tiny.save(tmp_path / "merged", tensors=weights, dtype="F32"))
    assert converted(base, lora(tmp_path / "lora", **config)) == wanted != converted(base)


async def test_the_worker_merges_the_adapter_that_an_entry_names(tmp_path, base, cache):
    weights = locate(str(base), None, str(lora(tmp_path / "my lora")))
    await prepare_weights("tiny", weights, ConsoleProgress())
    assert weights.file.read_bytes() == converted(base, tmp_path / "my lora")


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"module": "model.layers.9.self_attn.q_proj"}, "tuned on wood/tiny"),
        ({"up": UP[:1]}, "tuned on wood/tiny"),
        ({"use_dora": True}, "sets use_dora"),
        ({"rank_pattern": {"q_proj": 2}}, "sets rank_pattern"),
        ({"peft_type": "IA3"}, "type IA3"),
        ({"r": 0}, "no r and lora_alpha"),
        ({"more": {"base_model.model.lm_head.weight": UP}}, "holds base_model.model.lm_head"),
    ],
)
def test_an_adapter_that_would_merge_wrongly_is_refused(tmp_path, base, fault, said):
    with pytest.raises(SetupError, match=said):
        converted(base, lora(tmp_path / "lora", **fault))


def test_a_model_is_converted_again_only_when_its_adapter_changes(tmp_path):
    def file(adapter):
        return locate("wood/tiny", None, adapter and str(adapter)).file

    first = file(lora(tmp_path / "lora"))
    assert file(shutil.copytree(tmp_path / "lora", tmp_path / "moved")) == first
    assert len({first, file(None), file(lora(tmp_path / "lora", up=-UP))}) == 3


def test_a_missing_adapter_names_the_one_that_is_shipped():
    with pytest.raises(SetupError, match="comes with the game: tuned"):
        locate("wood/tiny", None, "shrewd")
