"""A one-layer model with random weights, saved as transformers would save it."""

import json

import numpy as np

WIDTH, INNER, HEADS, KV_HEADS, VOCABULARY = 64, 96, 2, 1, 8
HEAD = WIDTH // HEADS
LAYER = "model.layers.0"

CONFIG = {
    "model_type": "llama",
    "hidden_size": WIDTH,
    "intermediate_size": INNER,
    "num_attention_heads": HEADS,
    "num_key_value_heads": KV_HEADS,
    "num_hidden_layers": 1,
    "max_position_embeddings": 128,
    "rms_norm_eps": 1e-5,
    "rope_theta": 5000,
    "vocab_size": VOCABULARY,
}
GRANITE = {
    "model_type": "granitemoehybrid",
    "layer_types": ["attention"],
    "attention_multiplier": 0.125,
    "embedding_multiplier": 12,
    "residual_multiplier": 0.25,
    "logits_scaling": 4,
}
TOKENIZER = {
    "pre_tokenizer": {
        "type": "Sequence",
        "pretokenizers": [{"type": "Digits"}, {"type": "ByteLevel"}],
    },
    "model": {"type": "BPE", "vocab": {"a": 0, "b": 1, "ab": 2, "Ġ": 3}, "merges": ["a b"]},
    "added_tokens": [
        {"id": 4, "content": "<end>", "special": True},
        {"id": 5, "content": "<think>", "special": False},
    ],
}


def weights(**more_shapes):
    shapes = {
        "model.embed_tokens.weight": (VOCABULARY, WIDTH),
        "model.norm.weight": (WIDTH,),
        f"{LAYER}.self_attn.q_proj.weight": (WIDTH, WIDTH),
        f"{LAYER}.self_attn.k_proj.weight": (KV_HEADS * HEAD, WIDTH),
        f"{LAYER}.self_attn.v_proj.weight": (KV_HEADS * HEAD, WIDTH),
        **{f"{LAYER}.{name}": shape for name, shape in more_shapes.items()},
    }
    dice = np.random.default_rng(7)
    # Sixty-fourths are exact in each of the three stored types.
    return {name: dice.integers(-64, 65, shape) / 64 for name, shape in shapes.items()}


def save_tensors(path, tensors, dtype="BF16"):
    header, body = {"__metadata__": {"format": "pt"}}, b""
    for name, tensor in tensors.items():
        values = tensor.astype("<f2" if dtype == "F16" else "<f4")
        raw = (values.view("<u2")[..., 1::2] if dtype == "BF16" else values).tobytes()
        offsets = [len(body), len(body) + len(raw)]
        header[name] = {"dtype": dtype, "shape": tensor.shape, "data_offsets": offsets}
        body += raw
    text = json.dumps(header).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text + body)


def save(folder, *, config=None, tokenizer=None, tensors=None, dtype="BF16"):
    folder.mkdir(exist_ok=True)
    documents = {
        "config.json": CONFIG | (config or {}),
        "tokenizer.json": TOKENIZER | (tokenizer or {}),
        "tokenizer_config.json": {"eos_token": "<end>", "chat_template": "{{ messages }}"},
    }
    for name, document in documents.items():
        (folder / name).write_text(json.dumps(document))
    save_tensors(folder / "model.safetensors", tensors or weights(), dtype)
    return folder
