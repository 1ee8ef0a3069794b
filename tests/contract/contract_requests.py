"""What the council sends, and what it makes of vLLM's replies."""

import json
import time
from dataclasses import replace
from pathlib import Path

import pytest
import xgrammar
from huggingface_hub import hf_hub_download
from transformers import AutoTokenizer
from vllm.entrypoints.openai.chat_completion.protocol import ChatCompletionRequest
from vllm.exceptions import VLLMValidationError
from vllm.sampling_params import SamplingParams, StructuredOutputsParams
from vllm.v1.structured_output.backend_xgrammar import validate_xgrammar_grammar

from engine.core.question import Menu, Option
from engine.core.record import Outcome
from engine.council import Council, CouncilFile, faults, load_council, reply_schema
from engine.council.dialect import Change, Dialect
from engine.council.exchange import Call
from tests.contract.front_end import KEY, launch, legal_reply, relay
from tests.contract.questions import asked, one_of_each_kind

PRESET = load_council("vllm")
QUIRKS = {name: (entry, {}) for name, entry in PRESET.models.items()} | {
    "no-system-role": (PRESET.models["qwen"], {"system_role": False}),
    "no-schema": (PRESET.models["qwen"], {"json_schema": False}),
}


@pytest.fixture(scope="module")
def model_folder():
    """One small model's tokenizer and chat template stand in for those of all four."""
    for name in ("config", "generation_config", "tokenizer", "tokenizer_config"):
        file = hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", f"{name}.json")
    return str(Path(file).parent)


@pytest.fixture(scope="module")
def tokenizer(model_folder):
    return AutoTokenizer.from_pretrained(model_folder)


@pytest.fixture(scope="module")
def vllm(model_folder, tmp_path_factory):
    names = [entry.model for entry in PRESET.models.values()]
    with launch(model_folder, names, tmp_path_factory.mktemp("vllm") / "log") as url:
        yield url


@pytest.fixture
async def server(vllm, tokenizer, monkeypatch):
    monkeypatch.setenv("RIGHT_KEY", KEY)
    monkeypatch.setenv("WRONG_KEY", "guess")
    async with relay(vllm, tokenizer) as url_and_log:
        yield url_and_log


def seat(entry, url, **changes):
    entry = entry.model_copy(update={"base_url": (url,), "api_key_env": "RIGHT_KEY"} | changes)
    return Council(CouncilFile(models={"m": entry}, seats={"default": "m"}))


def validate(schema):
    validate_xgrammar_grammar(
        SamplingParams(structured_outputs=StructuredOutputsParams(json=schema))
    )


def test_every_kind_of_question_was_gathered():
    occasions = {occasion for occasion, _ in asked()}
    assert occasions >= {"wood dusk", "wood Lend", "wood Haggle", "wood Whisper", "moot dusk"}
    assert {"jury", "headline", "ruling"} <= {question.kind for _, question in asked()}
    assert {question.kind for _, question in asked()} >= {"roam", "meeting", "vote"}


@pytest.mark.parametrize("quirks", QUIRKS)
async def test_each_kind_of_request_is_accepted_and_its_reply_is_read(server, quirks):
    (url, exchanges), (entry, changes) = server, QUIRKS[quirks]
    async with seat(entry, url, **changes) as council:
        for question in one_of_each_kind():
            decision = await council.decide(question)
            exchange = exchanges.pop()
            assert exchange.status == 200, exchange.rendered
            assert not exchanges, "the first request was refused"
            assert not ChatCompletionRequest.model_validate(exchange.request).model_extra

            sampling = exchange.rendered["sampling_params"]
            assert sampling["max_tokens"] == exchange.request["max_tokens"]
            assert sampling["stop"] == list(entry.stop)
            if changes.get("json_schema", True):
                assert sampling["structured_outputs"]["json"] == reply_schema(question)
            assert decision.outcome is Outcome.CLEAN
            assert decision.prompt_tokens == len(exchange.rendered["token_ids"])
            for menu in question.open_menus:
                assert decision.answer.choice[menu.name] == menu.options[-1].key


@pytest.mark.parametrize("change", Change)
def test_no_change_of_dialect_sends_a_field_that_vllm_does_not_know(change):
    question = one_of_each_kind()[-1]
    dialect = Dialect(PRESET.models["qwen"], time.monotonic)
    request = dialect.request(Call(question, question.prompt(), ()), frozenset({change}))
    assert not ChatCompletionRequest.model_validate(request).model_extra


def test_every_schema_passes_xgrammar():
    schemas = {json.dumps(reply_schema(question)) for _, question in asked()}
    assert len(schemas) > len(one_of_each_kind())
    for schema in schemas:
        validate(schema)


def test_the_grammar_allows_a_legal_reply_and_nothing_off_the_menu(tokenizer):
    compiler = xgrammar.GrammarCompiler(xgrammar.TokenizerInfo.from_huggingface(tokenizer))
    for question in one_of_each_kind():
        schema = reply_schema(question)
        grammar = compiler.compile_json_schema(json.dumps(schema), any_whitespace=False)
        spoken = legal_reply({"response_format": {"json_schema": {"schema": schema}}})
        reply = json.dumps({name: json.loads(spoken)[name] for name in schema["properties"]})
        assert xgrammar.GrammarMatcher(grammar).accept_string(reply)
        assert xgrammar.GrammarMatcher(grammar).accept_string(spoken) != question.silent
        for menu in question.open_menus:
            stray = json.dumps(json.loads(reply) | {menu.name: "the moon"})
            assert not xgrammar.GrammarMatcher(grammar).accept_string(stray)


def test_the_checks_can_fail():
    with pytest.raises(VLLMValidationError):
        validate({"type": "array", "uniqueItems": True})
    stray = {"model": "m", "messages": [{"role": "user", "content": "hi"}], "guided_json": {}}
    assert ChatCompletionRequest.model_validate(stray).model_extra


@pytest.mark.parametrize(
    ("changes", "status", "fault"),
    [
        ({"api_key_env": "WRONG_KEY"}, 401, faults.BAD_KEY),
        ({"model": "nobody/nothing"}, 404, faults.NOT_FOUND),
        ({"reasoning_budget": 30_000}, 400, faults.TOO_LONG),
        ({"extras": {"top_p": 7}}, 400, faults.REJECTED),
    ],
)
async def test_a_real_error_falls_to_instinct_and_is_named(server, changes, status, fault):
    (url, exchanges), question = server, one_of_each_kind()[-1]
    async with seat(PRESET.models["qwen"], url, **changes) as council:
        decision, probe = await council.decide(question), await council.probe("m", question)
    assert {exchange.status for exchange in exchanges} == {status}
    assert (decision.outcome, decision.answer) == (Outcome.ERROR, question.instinct())
    assert (probe.cause, probe.cure) == (fault.cause, fault.cure), exchanges[0].rendered


@pytest.mark.parametrize("words", [5_000, 100_000])
async def test_a_prompt_too_long_costs_only_that_one_answer(server, words):
    (url, exchanges), question = server, one_of_each_kind()[-1]
    essay = Menu("work", (Option("rest", "moss " * words), Option("dig")))
    async with seat(PRESET.models["qwen"], url) as council:
        assert (await council.decide(replace(question, menus=(essay,)))).outcome is Outcome.ERROR
        assert council.health()[0].last_fault == faults.TOO_LONG.cause, exchanges[0].rendered
        assert (await council.decide(question)).outcome is Outcome.CLEAN
