"""Turns a safetensors model into the GGUF file that llama.cpp reads, with numpy alone."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Precision

from deploy.local.adapter import Adapter
from deploy.local.checkpoint import Tensor, read_json, read_tensors, weight_files
from deploy.local.vocabulary import write_vocabulary
from engine.core.errors import SetupError

Config = dict[str, Any]

_BLOCK, _ = gguf.GGML_QUANT_SIZES[Precision.Q8_0]
_FAMILIES = {
    "llama": gguf.MODEL_ARCH.LLAMA,
    "qwen2": gguf.MODEL_ARCH.QWEN2,
    "granite": gguf.MODEL_ARCH.GRANITE,
    "granitemoehybrid": gguf.MODEL_ARCH.GRANITE,  # Granite 4, where it has only attention layers
}


def convert(
    folder: Path, target: Path, report: Callable[[float], None], adapter: Adapter | None = None
) -> None:
    """Write `target`, and `report` the share that is done after each tensor."""
    config = read_json(folder / "config.json")
    family = family_of(config)
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[family])
    try:
        _write_shape(writer, config, family)
        write_vocabulary(writer, folder, config["vocab_size"])
        for name, tensor in _tensors(folder, config, family, report, adapter):
            # Q8_0 is nearly exact, and a quarter as much for each token to read.
            in_blocks = tensor.ndim == 2 and tensor.shape[1] % _BLOCK == 0
            kind = Precision.Q8_0 if in_blocks else Precision.F32
            writer.add_tensor(name, gguf.quantize(tensor, kind), raw_dtype=kind)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    except (LookupError, TypeError, ValueError) as error:
        raise _unsupported(f"files that do not fit its family ({error!r})") from error
    finally:
        writer.close()


def family_of(config: Config) -> gguf.MODEL_ARCH:
    """Refuses what would convert without an error and then talk nonsense."""
    if (model_type := config.get("model_type")) not in _FAMILIES:
        raise _unsupported(f"the architecture {model_type!r}")
    layers = set(config.get("layer_types") or ())
    if config.get("num_local_experts") or layers - {"attention", "full_attention"}:
        raise _unsupported("experts, or layers other than plain attention")
    if _rope(config).get("rope_type", _rope(config).get("type", "default")) != "default":
        raise _unsupported("scaled rotary positions")
    if config.get("position_embedding_type", "rope") != "rope":
        raise _unsupported("no rotary positions")
    return _FAMILIES[model_type]


def _unsupported(what: str) -> SetupError:
    return SetupError(
        f"This model has {what}, and the game converts only plain Llama, Granite and Qwen2 "
        "models. Set `model` to a .gguf file of it instead."
    )


def _rope(config: Config) -> Config:
    """Transformers 5 gathers these under one key; older versions scatter them."""
    scattered = {"rope_theta": config.get("rope_theta", 10_000)}
    return scattered | (config.get("rope_scaling") or {}) | (config.get("rope_parameters") or {})


def _head_size(config: Config) -> int:
    return int(config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"])


def _write_shape(writer: gguf.GGUFWriter, config: Config, family: gguf.MODEL_ARCH) -> None:
    heads = config["num_attention_heads"]
    writer.add_vocab_size(config["vocab_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(
        config.get("shared_intermediate_size") or config["intermediate_size"]
    )
    writer.add_head_count(heads)
    writer.add_head_count_kv(config.get("num_key_value_heads") or heads)
    writer.add_key_length(_head_size(config))
    writer.add_value_length(_head_size(config))
    writer.add_rope_dimension_count(_head_size(config))
    writer.add_rope_freq_base(_rope(config)["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    if family is gguf.MODEL_ARCH.GRANITE:
        writer.add_attention_scale(config["attention_multiplier"])
        writer.add_embedding_scale(config["embedding_multiplier"])
        writer.add_residual_scale(config["residual_multiplier"])
        writer.add_logit_scale(config["logits_scaling"])


def _tensors(
    folder: Path,
    config: Config,
    family: gguf.MODEL_ARCH,
    report: Callable[[float], None],
    adapter: Adapter | None,
) -> Iterator[tuple[str, Tensor]]:
    names = gguf.get_tensor_name_map(family, config["num_hidden_layers"])
    files = weight_files(folder)
    done, total = 0, sum(file.stat().st_size for file in files)
    for file in files:
        for stored_name, stored, size in read_tensors(file):
            whole = adapter.merged(stored_name, stored) if adapter else stored
            for name, tensor in _rearrange(stored_name, whole, config, family):
                if not (known := names.get_name(name, try_suffixes=(".weight", ".bias"))):
                    raise _unsupported(f"an unknown tensor, {name}")
                yield known, tensor
            done += size
            report(done / total)
    if adapter:
        adapter.check_all_merged()


def _rearrange(
    name: str, tensor: Tensor, config: Config, family: gguf.MODEL_ARCH
) -> Iterator[tuple[str, Tensor]]:
    if "shared_mlp.input_linear" in name:
        for part, half in zip(("gate", "up"), np.split(tensor, 2), strict=True):
            yield name.replace("shared_mlp.input_linear", f"mlp.{part}_proj"), half
    elif (".q_proj." in name or ".k_proj." in name) and family is not gguf.MODEL_ARCH.QWEN2:
        # Transformers rotates a head's two halves together; llama.cpp rotates neighbours.
        halves = tensor.reshape(-1, 2, _head_size(config) // 2, *tensor.shape[1:])
        yield name, halves.swapaxes(1, 2).reshape(tensor.shape)
    elif not name.endswith("rotary_emb.inv_freq"):  # which llama.cpp works out for itself
        yield name.replace("shared_mlp.output_linear", "mlp.down_proj"), tensor
