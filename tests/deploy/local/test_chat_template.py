import gguf
import pytest

from deploy.local.chat_template import for_ollama

CHATML = (
    "{% if messages[0].role != 'system' %}<s>Be kind.</s>{% endif %}"
    "{% for it in messages %}\n<{{ it.role }}>{{ it.content }}</>{% endfor %}"
    "{% if add_generation_prompt %}<assistant>{% endif %}"
)


def model_with(template, folder):
    writer = gguf.GGUFWriter(folder / "tiny.gguf", "llama")
    writer.add_name("tokenizer.chat_template")
    if template:
        writer.add_chat_template(template)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    return folder / "tiny.gguf"


def test_a_model_is_asked_in_the_shape_that_it_was_tuned_in(tmp_path):
    assert for_ollama(model_with(CHATML, tmp_path)) == (
        "{{ if .System }}<system>{{ .System }}</><user>{{ .Prompt }}</><assistant>"
        "{{ else }}<s>Be kind.</s><user>{{ .Prompt }}</><assistant>{{ end }}{{ .Response }}"
    )


@pytest.mark.parametrize(
    "template",
    [None, "{{ messages[0].content + eos_token }}", "{{ raise_exception('no') }}", "{% if %}"],
)
def test_a_template_that_cannot_be_carried_over_is_left_to_ollama(template, tmp_path):
    assert for_ollama(model_with(template, tmp_path)) is None
