"""A model's own chat template, for Ollama, which reads no Jinja and would guess at a like one."""

import mmap
from pathlib import Path

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

_KEY = b"tokenizer.chat_template\x08\0\0\0"  # with GGUF's code for a string
_SYSTEM = {"role": "system", "content": "{{ .System }}"}
_USER = {"role": "user", "content": "{{ .Prompt }}"}
_UNKNOWN = "\0"
_GIVEN = {"add_generation_prompt": True, "bos_token": "", "eos_token": _UNKNOWN}


def for_ollama(model: Path) -> str | None:
    """A question has one of two shapes, so each is rendered once around Ollama's own blanks.

    None leaves it to Ollama, which knows the older templates that spell out an end token.
    """
    jinja = ImmutableSandboxedEnvironment(trim_blocks=True, lstrip_blocks=True)
    try:
        template = jinja.from_string(_stored_template(model), _GIVEN)
        both, alone = (template.render(messages=it) for it in ([_SYSTEM, _USER], [_USER]))
    except (TemplateError, ValueError):
        return None
    whole = "{{ if .System }}" + both + "{{ else }}" + alone + "{{ end }}{{ .Response }}"
    return None if _UNKNOWN in whole else whole


def _stored_template(model: Path) -> str:
    """Found by its key, since gguf's reader spends many seconds on the vocabulary before it."""
    with model.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if (found := data.find(_KEY)) < 0:
            raise ValueError(f"{model} has no chat template")
        data.seek(found + len(_KEY))
        return data.read(int.from_bytes(data.read(8), "little")).decode()
