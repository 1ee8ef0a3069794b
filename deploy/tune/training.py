"""Trains a LoRA adapter with torch and PEFT, against a clock, and resumes where it stopped."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import peft
import torch
import transformers
from safetensors.torch import load_file, save

from deploy.local.cache import ADAPTER_WEIGHTS, adapter_folder
from deploy.local.hub import Repository
from deploy.tune.packing import Pack, Tokenised, pack
from deploy.tune.recipe import Example, Recipe, TrainingTotals
from engine.core.errors import SetupError

# A step is one pack, of about this many tokens. Attention costs the square of it.
_PACK = {"cpu": 380, "cuda": 4000}
_ATTENTION = {"cpu": "eager", "cuda": "sdpa"}  # the fused kernel is the slower on a CPU
_WARM_UP = 20  # steps
_HOLD = 0.4  # the rate stays at its peak until here, and then falls to nothing
_SAVE_EVERY = 60  # seconds
_SMOOTHING = 50  # steps


def train(
    recipe: Recipe,
    examples: Sequence[Example],
    adapter: Path,
    checkpoint: Path,
    report: Callable[[float, TrainingTotals], None],
) -> TrainingTotals:
    """One pass over the examples, or as much of one as `recipe.minutes` allows."""
    torch.manual_seed(recipe.seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    tokenizer, model = load(recipe, device)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(weights, betas=(0.9, 0.99), weight_decay=0, fused=True)
    totals = _resume(checkpoint, model, optimiser)
    totals.device = torch.cuda.get_device_name() if device == "cuda" else "CPU"
    began, saved = time.monotonic() - totals.seconds, totals.seconds

    def progress() -> float:
        return max(totals.examples / len(examples), totals.seconds / (60 * recipe.minutes))

    for tree in pack(
        (tokenise(tokenizer, it) for it in examples[totals.examples :]), _PACK[device]
    ):
        if (done := progress()) >= 1:
            break
        pace = min((totals.steps + 1) / _WARM_UP, 1, (1 - done) / (1 - _HOLD))
        optimiser.param_groups[0]["lr"] = recipe.learning_rate * pace
        loss = loss_on(model, tree)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        _count(totals, tree, loss.item(), time.monotonic() - began)
        if totals.seconds - saved >= _SAVE_EVERY:
            _save_checkpoint(checkpoint, model, optimiser, totals)
            saved = totals.seconds
        report(min(1, progress()), totals)
    _save_adapter(adapter, model)
    return totals


def load(recipe: Recipe, device: str) -> tuple[Any, Any]:
    folder = Path(recipe.base)
    if not folder.is_dir():  # transformers would ask the hub for a listing, which mirrors may lack
        repository = Repository(recipe.base)
        repository.fetch_tokenizer()
        repository.fetch_weights(lambda share: None)
        folder = repository.folder
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        base = transformers.AutoModelForCausalLM.from_pretrained(
            folder,
            dtype=_precision(device),
            attn_implementation=_ATTENTION[device],
            trust_remote_code=False,
        )
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise SetupError(f"{recipe.base} could not be loaded. Check --base. {reason}") from error
    if not tokenizer.chat_template:
        raise SetupError(f"{recipe.base} has no chat template. Choose its instruct release.")
    if set(getattr(base.config, "layer_types", None) or ()) - {"attention", "full_attention"}:
        raise SetupError(f"{recipe.base} has layers other than plain attention. Choose another.")
    base.name_or_path = recipe.base  # for the adapter to name, rather than the cache's folder
    lora = peft.LoraConfig(
        task_type="CAUSAL_LM",
        r=recipe.rank,
        lora_alpha=2 * recipe.rank,
        target_modules="all-linear",
    )
    model = peft.get_peft_model(base, lora).to(device)
    if recipe.adapter:
        _go_on_from(adapter_folder(recipe.adapter), model, recipe)
    for layer in model.modules():
        if isinstance(layer, peft.tuners.lora.LoraLayer):
            layer.cast_input_dtype_enabled = False  # autocast would only cast it back
    return tokenizer, model


def _go_on_from(folder: Path, model: Any, recipe: Recipe) -> None:
    theirs = load_file(folder / ADAPTER_WEIGHTS)
    ours = peft.get_peft_model_state_dict(model, save_embedding_layers=False)
    config = peft.LoraConfig.from_pretrained(folder)
    shapes = [{name: it.shape for name, it in weights.items()} for weights in (ours, theirs)]
    if shapes[0] != shapes[1] or config.lora_alpha != 2 * recipe.rank or config.use_rslora:
        raise SetupError(
            f"{recipe.adapter} does not fit. Give an adapter that this command made, with its own "
            f"--base {config.base_model_name_or_path} and --rank {config.r}."
        )
    peft.set_peft_model_state_dict(model, theirs)


def _precision(device: str) -> Any:
    """Emulated bfloat16 is many times slower than plain floats."""
    if device == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.bfloat16 if native else torch.float32


def tokenise(tokenizer: Any, example: Example) -> Tokenised:
    def tokens(text: str) -> list[int]:
        return list(tokenizer(text, add_special_tokens=False)["input_ids"])

    asked = tokenizer.apply_chat_template(
        example.messages, tokenize=False, add_generation_prompt=True
    )
    replies = [tokens(it) + [tokenizer.eos_token_id] * it.endswith("}") for it in example.replies]
    choices = example.replies[0].partition('"say"')[0]
    return Tokenised(tokens(asked), replies, len(tokens(choices)))


def loss_on(model: Any, tree: Pack) -> Any:
    """The mean loss on reply tokens, which are the only ones whose logits are worked out."""
    device, dtype = model.device, model.get_input_embeddings().weight.dtype
    seen = torch.from_numpy(tree.sight()).to(device)
    mask = torch.zeros_like(seen, dtype=dtype).masked_fill(~seen, torch.finfo(dtype).min)
    tokens, depths, parents, nodes, counts = (
        torch.tensor(list(values), device=device)
        for values in (tree.tokens, tree.depths, tree.parents, tree.taught, tree.taught.values())
    )
    with torch.autocast(device.type, torch.bfloat16, enabled=dtype == torch.bfloat16):
        logits = model(
            input_ids=tokens[None],
            position_ids=depths[None],
            attention_mask=mask[None, None],
            logits_to_keep=parents[nodes],
            use_cache=False,
        ).logits[0]
    losses = torch.nn.functional.cross_entropy(logits.float(), tokens[nodes], reduction="none")
    return (losses * counts).sum() / counts.sum()


def _count(totals: TrainingTotals, tree: Pack, loss: float, seconds: float) -> None:
    totals.steps += 1
    totals.examples += tree.examples
    totals.tokens += len(tree.tokens)
    totals.seconds = seconds
    totals.loss += (loss - totals.loss) / min(totals.steps, _SMOOTHING)


def _resume(checkpoint: Path, model: Any, optimiser: Any) -> TrainingTotals:
    if not checkpoint.exists():
        return TrainingTotals()
    saved = torch.load(checkpoint, map_location=model.device, weights_only=True)
    peft.set_peft_model_state_dict(model, saved["adapter"])
    optimiser.load_state_dict(saved["optimiser"])
    return TrainingTotals(**saved["tally"])


def _save_checkpoint(checkpoint: Path, model: Any, optimiser: Any, totals: TrainingTotals) -> None:
    draft = checkpoint.with_suffix(".part")
    adapter = peft.get_peft_model_state_dict(model, save_embedding_layers=False)
    torch.save(
        {"adapter": adapter, "optimiser": optimiser.state_dict(), "tally": asdict(totals)}, draft
    )
    draft.replace(checkpoint)


def _save_adapter(folder: Path, model: Any) -> None:
    """In PEFT's layout, and at half the size."""
    model.peft_config["default"].save_pretrained(folder)
    weights = peft.get_peft_model_state_dict(model, save_embedding_layers=False)
    halved = {name: weight.to("cpu", torch.float16) for name, weight in weights.items()}
    (folder / ADAPTER_WEIGHTS).write_bytes(save(halved, {"format": "pt"}))
