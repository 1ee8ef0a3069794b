"""Copies a model's byte-level BPE tokenizer and its chat template into a GGUF file."""

from pathlib import Path
from typing import Any

from gguf import GGUFWriter, TokenType

from deploy.local.checkpoint import read_json
from engine.core.errors import SetupError

_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|%s"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)

# llama.cpp knows a way of splitting text only by name, and a wrong name garbles every prompt
# without an error. So the name is found from the tokenizer's own steps, and never guessed.
_SPLITTERS: dict[tuple[str, ...], str] = {
    ("ByteLevel",): "gpt-2",
    ("Digits", "ByteLevel"): "smollm",
    (_WORDS % r"\p{N}", "ByteLevel"): "qwen2",
    (_WORDS % r"\p{N}{1,3}", "ByteLevel"): "dbrx",
}


def write_vocabulary(writer: GGUFWriter, folder: Path, size: int) -> None:
    tokenizer = read_json(folder / "tokenizer.json")
    settings = read_json(folder / "tokenizer_config.json")
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_splitter(tokenizer))

    tokens, kinds = _tokens(tokenizer, size)
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])

    for role, add in (
        ("bos_token", writer.add_bos_token_id),
        ("eos_token", writer.add_eos_token_id),
    ):
        if token := settings.get(role):
            add(tokens.index(token if isinstance(token, str) else token["content"]))
    writer.add_add_bos_token(False)  # a chat template that wants one writes it
    writer.add_chat_template(_chat_template(folder, settings))


def _splitter(tokenizer: dict[str, Any]) -> str:
    first = tokenizer.get("pre_tokenizer") or {"type": "none"}
    steps = first.get("pretokenizers", [first])
    name = _SPLITTERS.get(tuple(s.get("pattern", {}).get("Regex", s["type"]) for s in steps))
    if name is None or tokenizer["model"].get("type") != "BPE":
        raise SetupError(
            "This model's tokenizer is not one that the game can convert. "
            "Set `model` to a .gguf file of it instead."
        )
    # Llama 3 splits as DBRX does, but takes a word whole if the vocabulary has it.
    return "llama-bpe" if name == "dbrx" and tokenizer["model"].get("ignore_merges") else name


def _tokens(tokenizer: dict[str, Any], size: int) -> tuple[list[str], list[TokenType]]:
    # The embedding table is often padded past the last real token.
    tokens = [f"[PAD{number}]" for number in range(size)]
    kinds = [TokenType.UNUSED] * size
    for text, number in tokenizer["model"]["vocab"].items():
        tokens[number], kinds[number] = text, TokenType.NORMAL
    for added in tokenizer.get("added_tokens", ()):
        tokens[added["id"]] = added["content"]
        kinds[added["id"]] = TokenType.CONTROL if added["special"] else TokenType.USER_DEFINED
    return tokens, kinds


def _chat_template(folder: Path, settings: dict[str, Any]) -> str:
    file = folder / "chat_template.jinja"
    template = file.read_text(encoding="utf-8") if file.exists() else settings.get("chat_template")
    if not isinstance(template, str):
        raise SetupError("This model has no chat template. Choose its instruct version.")
    return template
