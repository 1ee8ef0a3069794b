import codecs

import gguf
import numpy as np
import pytest

from deploy.local.convert import convert
from engine.core.errors import SetupError
from tests.deploy.local import tiny
from tests.deploy.local.tiny import HEAD, INNER, LAYER, WIDTH


class Converted:
    def __init__(self, folder):
        self.path, self.shares = folder.with_suffix(".gguf"), []
        convert(folder, self.path, self.shares.append)
        reader = gguf.GGUFReader(self.path)
        self.fields = {name: field.contents() for name, field in reader.fields.items()}
        self.kinds = {t.name: t.tensor_type.name for t in reader.tensors}
        self.tensors = {t.name: gguf.dequantize(t.data, t.tensor_type) for t in reader.tensors}


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "tiny"


def close(got, wanted):
    return got.shape == wanted.shape and np.allclose(got, wanted, atol=1 / 200)


@pytest.mark.parametrize("dtype", ["BF16", "F16", "F32"])
def test_matrices_are_quantised_and_norms_stay_exact(folder, dtype):
    model, source = Converted(tiny.save(folder, dtype=dtype)), tiny.weights()
    assert model.kinds["token_embd.weight"] == "Q8_0"
    assert close(model.tensors["token_embd.weight"], source["model.embed_tokens.weight"])
    assert close(model.tensors["blk.0.attn_v.weight"], source[f"{LAYER}.self_attn.v_proj.weight"])
    assert np.array_equal(model.tensors["output_norm.weight"], source["model.norm.weight"])
    assert len(model.shares) == len(source)
    assert model.shares == sorted(model.shares)


@pytest.mark.parametrize("part", ["q", "k"])
def test_llama_heads_are_interleaved_for_rotation(folder, part):
    got = Converted(tiny.save(folder)).tensors[f"blk.0.attn_{part}.weight"]
    source = tiny.weights()[f"{LAYER}.self_attn.{part}_proj.weight"]
    for head in range(0, len(source), HEAD):
        assert close(got[head : head + HEAD : 2], source[head : head + HEAD // 2])
        assert close(got[head + 1 : head + HEAD : 2], source[head + HEAD // 2 : head + HEAD])


def test_qwen_keeps_its_order_and_its_biases(folder):
    source = tiny.weights(**{"self_attn.q_proj.bias": (WIDTH,)})
    model = Converted(tiny.save(folder, config={"model_type": "qwen2"}, tensors=source))
    assert model.fields["general.architecture"] == "qwen2"
    for part in ("weight", "bias"):
        wanted = source[f"{LAYER}.self_attn.q_proj.{part}"]
        assert close(model.tensors[f"blk.0.attn_q.{part}"], wanted)


def test_granite_gets_its_scales_and_a_separate_gate(folder):
    source = tiny.weights(
        **{
            "shared_mlp.input_linear.weight": (2 * INNER, WIDTH),
            "shared_mlp.output_linear.weight": (WIDTH, INNER),
        }
    )
    model = Converted(tiny.save(folder, config=tiny.GRANITE, tensors=source))
    joined = source[f"{LAYER}.shared_mlp.input_linear.weight"]
    assert close(model.tensors["blk.0.ffn_gate.weight"], joined[:INNER])
    assert close(model.tensors["blk.0.ffn_up.weight"], joined[INNER:])
    assert model.tensors["blk.0.ffn_down.weight"].shape == (WIDTH, INNER)
    scales = ("attention.scale", "embedding_scale", "residual_scale", "logit_scale")
    assert [model.fields[f"granite.{scale}"] for scale in scales] == [0.125, 12, 0.25, 4]


@pytest.mark.parametrize("merge", ["a b", ["a", "b"]])
def test_the_vocabulary_fills_the_embedding_table(folder, merge):
    tokenizer = {"model": tiny.TOKENIZER["model"] | {"merges": [merge]}}
    fields = Converted(tiny.save(folder, tokenizer=tokenizer)).fields
    tokens = ["a", "b", "ab", "Ġ", "<end>", "<think>", "[PAD6]", "[PAD7]"]
    assert fields["tokenizer.ggml.tokens"] == tokens
    kinds = [gguf.TokenType(kind).name for kind in fields["tokenizer.ggml.token_type"]]
    assert kinds[3:7] == ["NORMAL", "CONTROL", "USER_DEFINED", "UNUSED"]
    assert fields["tokenizer.ggml.merges"] == ["a b"]
    assert fields["tokenizer.ggml.pre"] == "smollm"
    assert fields["tokenizer.ggml.eos_token_id"] == 4
    assert fields["tokenizer.chat_template"] == "{{ messages }}"


def test_a_folder_from_newer_transformers_is_read_too(folder):
    tiny.save(folder, config={"rope_parameters": {"rope_type": "default", "rope_theta": 777}})
    (folder / "chat_template.jinja").write_text("its own file")
    fields = Converted(folder).fields
    assert fields["llama.rope.freq_base"] == 777
    assert fields["tokenizer.chat_template"] == "its own file"


def test_shards_and_a_byte_order_mark_change_nothing(folder):
    whole = Converted(tiny.save(folder)).path.read_bytes()
    (folder / "model.safetensors").unlink()
    tensors = list(tiny.weights().items())
    tiny.save_tensors(folder / "model-00001-of-00002.safetensors", dict(tensors[:2]))
    tiny.save_tensors(folder / "model-00002-of-00002.safetensors", dict(tensors[2:]))
    config = folder / "config.json"
    config.write_bytes(codecs.BOM_UTF8 + config.read_bytes())
    assert Converted(folder).path.read_bytes() == whole


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"config": {"model_type": "gpt2"}}, "'gpt2'"),
        ({"config": {"rope_scaling": {"rope_type": "llama3"}}}, "scaled rotary"),
        ({"config": tiny.GRANITE | {"layer_types": ["mamba"]}}, "plain attention"),
        ({"config": tiny.GRANITE | {"num_local_experts": 8}}, "experts"),
        ({"config": tiny.GRANITE | {"position_embedding_type": "nope"}}, "no rotary"),
        ({"config": {"model_type": "granite"}}, "attention_multiplier"),
        ({"tokenizer": {"pre_tokenizer": {"type": "Metaspace"}}}, "tokenizer"),
        ({"tensors": tiny.weights(**{"antlers.weight": (WIDTH,)})}, "antlers"),
        ({"dtype": "I32"}, "I32"),
    ],
)
def test_a_model_that_would_talk_nonsense_is_refused(folder, changes, cause):
    with pytest.raises(SetupError, match=cause):
        Converted(tiny.save(folder, **changes))


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("model.safetensors", lambda whole: whole[:-10], "cut short"),
        ("model.safetensors", lambda _: b"version https://git-lfs", "header"),
        ("model.safetensors", None, "no model.safetensors"),
        ("config.json", lambda whole: whole[:-1], "config.json is damaged"),
        ("tokenizer.json", None, "no tokenizer.json"),
        ("tokenizer_config.json", lambda _: b"{}", "no chat template"),
    ],
)
def test_a_damaged_folder_is_named_for_what_it_lacks(folder, name, damage, cause):
    file = tiny.save(folder) / name
    if damage:
        file.write_bytes(damage(file.read_bytes()))
    else:
        file.unlink()
    with pytest.raises(SetupError, match=cause):
        Converted(folder)
