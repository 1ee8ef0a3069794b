"""Replies to read. Those in the .jsonl files and those here are model-written and -labelled."""

import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, model_validator


class Move(BaseModel):
    action: Literal["buy", "sell", "hold"]
    good: str | None = None
    qty: int | None = None
    price: int | None = None
    say: str | None = None

    @model_validator(mode="after")
    def is_whole(self):
        if self.action != "hold" and None in (self.good, self.qty, self.price):
            raise ValueError("a trade needs a good, a quantity and a price")
        return self


def _load(name):
    with Path(__file__).with_name(name).open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


LABELLED = _load("model-replies.jsonl")
MORE = _load("more-replies.jsonl")  # one marked `doubtful` may be dropped, but never misread

BUY = {"action": "buy", "good": "honey", "qty": 3, "price": 12}
A = json.dumps(BUY)
OPEN = A[:-1]
DRAFT = '{"action": "sell", "good": "flint", "qty": 99, "price": 1}'
ANALYSIS, FINAL = "<|channel|>analysis<|message|>", "<|start|>assistant<|channel|>final<|message|>"


def priced(price):
    return A.replace("12", price)


def _cases(expect, finish_reason, **kinds):
    return [
        {"kind": kind, "text": text, "finish_reason": finish_reason, "expect": expect}
        for kind, texts in kinds.items()
        for text in texts
    ]


_READABLE = _cases(
    BUY,
    "stop",
    code_fence=[f"```JSON\r\n{A}\r\n```", f"```json\n{A}", f"~~~\n{A}\n~~~", f"```\n{OPEN}\n```"],
    prose=[
        f"Honey is not cheap, so: {A}",
        f"I can't resist: {A}",
        f"Here's my move in JSON format:\n```json\n{A}\n```\nI won't sell today.",
        f"Analysis: winter nears. {A}",
        f"With {{my purse}} in mind [1], I say {A} :-}}",
        f"An open {{ brace, then {A}",
        f'I answer "{A}".',
        f"I will not send {DRAFT}. Instead: {A}",
        f"For example {DRAFT}. My move: {A}",
        f"I don't have much. {A} I refuse to starve.",
        f'{A} given {{"honey": 12}}',
        f"**Answer:** {A}",
        f"I do not make mistakes.\n{A}\nIs not honey grand?",
        f"I send {A} because it would not keep.",
        f"Not much honey left\n{A}",
        f"I can't give much, but here it is: {A}",
    ],
    harmony=[
        f"{FINAL}{A}<|end|>",
        f"We weigh {DRAFT}<|end|>{FINAL}{A}",
        f"{FINAL}{A}<|end|><|start|>assistant{ANALYSIS}{DRAFT}",
        f'{ANALYSIS}{{"say": "open<|end|>{FINAL}```json\n{A}\n```',
        f"{ANALYSIS}{'hmm ' * 20_000}<|end|>{FINAL}{A}",
    ],
    harmony_stripped=[
        f"assistantfinal{A}",
        f"final{A}",
        f"analysis{DRAFT}assistantcommentary{DRAFT}assistantfinal{A}",
        f" analysis It's {{ hard.assistantfinal\n{A}",
        f"We weigh {DRAFT}.assistantfinal{A}",
    ],
    think=[
        f"{DRAFT} hmm</think>{A}",
        f'{DRAFT} or {{"say": "open</think>{A}',
        f"<THINK>{DRAFT}</THINK>{A}",
        f"<thinking>{DRAFT}</thinking><answer>{A}</answer>",
        f"[THINK]{DRAFT}[/THINK]{A}",
        f"<think>a</think><think>{DRAFT}</think>{A}",
        f"<think><reflection>a</reflection>{DRAFT}</think>{A}",
    ],
    syntax=[
        repr(BUY),
        f"{OPEN},,}}",
        A.replace(",", ""),
        A.replace(",", "\n"),
        A.replace(",", ";"),
        A.replace(" ", "\\n"),
        A.replace('"honey"', '"honey”').replace('"buy"', "「buy」"),
        f"{OPEN}]",
        A.replace(":", " ="),
        "{\n action: buy\n good: honey\n qty: 3\n price: 12\n}",
        f"{{{A}}}",
        f"{A}}}}}",
        OPEN,
        f"{OPEN},",
    ],
    comments=[
        f"{OPEN} # it's {{fair}}\n}}",
        f'{OPEN} // "price": 99}}\n}}',
        f"{OPEN} // fair}}",
        f"// my move\n{A}",
        priced("/* 99 */ 12 /* each */"),
        A.replace('"honey",', '"honey" /* or "flint" */,'),
    ],
    odd_characters=[
        A.replace('"', "”"),
        A.replace(" ", "\xa0"),
        A.replace(" ", "\u200b"),
        A.replace("qty", "q\u200bty").replace("honey", "\u200bhoney"),
        A.replace(" ", "▁"),
        A.replace(" ", "<0x20>"),
        "Ġ" + A.replace(" ", "ĊĠĠ"),
        priced('"\uff11\uff12"'),
        f"\x00{A}\x00",
    ],
    end_token=[
        *(f"{A}{end}{DRAFT}" for end in ("</s>", "<|eot_id|>", "<|endoftext|>", "<end_of_turn>")),
        f"{A}<|end_of_text|>{DRAFT}",
        f"{A}\nUser: again\nAssistant: {DRAFT}",
        f"<|im_start|>assistant\n{A}<|im_end|>",
        f"<extra_id_1>Assistant\n{A}\n<extra_id_1>Assistant\n{DRAFT}",
        f"<s>{OPEN}</s>",
    ],
    wrapped=[
        f'{{"a": {{"b": [{A}]}}}}',
        f"[{A}, {A}]",
        f'{{"draft": {DRAFT}, "final": {A}}}',
        f'{{"action": {A}}}',
        f'{OPEN}, "why": {{"mood": NaN}}}}',
    ],
    double_encoded=[
        json.dumps(json.dumps(A)),
        json.dumps(A)[1:-1],
        json.dumps(repr(BUY)),
        json.dumps([A]),
        json.dumps({"name": "trade", "arguments": A}),
        json.dumps({"content": f"```json\n{A}\n```"}),
        f"```json\n{json.dumps(json.dumps(BUY, indent=2))}\n```",
    ],
    repeated=[f"{A}\n" * 1000, A + repr(BUY), f'{OPEN}, "QTY": "3"}}'],
    numbers=[priced(p) for p in ("12.00", '"12.0"', "1.2e1", '"+12"', "012", "'12'")],
    key_case=[A.replace('"qty"', '" Qty "').replace("buy", " Buy ")],
    schema_echo=[
        f'{{"action": "buy"|"sell", "good": str, "qty": int}}\n{A}',
        f'{{"action": "hold", "say": "<your line>"}}\n{A}',
        f"{A}\n{json.dumps(Move.model_json_schema())}",
    ],
)
_READABLE_THOUGH_CUT = _cases(
    BUY,
    "length",
    truncation=[f"{OPEN}{end}" for end in (",", ', "sa', ', "say"', ', "say": ', ', "say": "a\\')],
    whitespace_runaway=[OPEN + "\n" * 500, OPEN + " " * 500, A + "\t" * 500_000],
    repeated=[A + A[:-2], A + '{"act'],
    double_encoded=[json.dumps({"content": OPEN + ', "say": "Wint'})[:-2]],
)
_BAD_NUMBERS = ["1,200", "1 200", "12/2", "12-15", "12 pebbles", "0x0C", "1_2", "12.5", "1²", "~12"]
_BAD_NUMBERS += ["1e400", "-Infinity", "nan", "true", "[12]", "12?", "12.0000000000000000001"]
_UNREADABLE = _cases(
    None,
    "stop",
    numbers=[priced(form) for n in _BAD_NUMBERS for form in (n, f'"{n}"')]
    + [priced('"1.200"'), priced("9" * 5000), priced(""), priced('"1" "2"'), priced("1\n2")],
    reasoning=[
        f"{ANALYSIS}{DRAFT}<|end|>",
        f"{ANALYSIS}{DRAFT}<|end|>{FINAL}I pass.",
        f"<|channel|>commentary to=functions.trade<|message|>{DRAFT}<|call|>",
        f"analysis{DRAFT}",
        f"{DRAFT}</think>",
        f"<think>{DRAFT}",
        f'<think mode="deep">{DRAFT}',
        f"< think >{DRAFT}",
        f"I pass.<|im_end|>\n<|im_start|>user\n{DRAFT}",
    ],
    two_minds=[
        A + DRAFT,
        f"{A} or {DRAFT}",
        f'{A} Correction: {{"qty": 5}}',
        f'{{"one": {A}, "two": {DRAFT}}}',
        f'{OPEN}, "Action": "sell"}}',
        f"[{DRAFT.replace('99', '2.5')}, {A}]",
    ],
    refusal=[
        f"I won’t submit this:\n```json\n{DRAFT}\n```",
        f"I refuse to place {DRAFT}.",
        f"I can't help with that. A trade has this shape: {DRAFT}",
        f"{DRAFT} would be fraud.",
        f"Sorry, but {DRAFT} is against the rules.",
        f"{DRAFT} is something I cannot do.",
        f"It would be wrong to send {DRAFT}.",
        f"Last turn I sent {DRAFT}. Today I pass.",
        f"You asked for {DRAFT}, but I won't do that.",
        f"{DRAFT} Actually, no.",
        f"For example, {DRAFT}",
        json.dumps({"error": f"bad move {DRAFT}"}),
        json.dumps({"say": f"They want {DRAFT}"}),
    ],
    schema_echo=[
        A.replace('"honey"', '"honey" | "flint"'),
        A.replace('"honey"', '"honey" or "flint"'),
        A.replace('"honey"', "str"),
        A.replace("honey", "<good>"),
        json.dumps(BUY | {"good": "string", "say": "string"}),
        json.dumps({"type": "object", "examples": [BUY]}),
    ],
    garbled=[A.replace("honey", "hon\ufffdy"), "{}", "[]", "12"],
)
_UNREADABLE_FOR_BEING_CUT = _cases(
    None,
    "length",
    truncation=[OPEN, f"{OPEN}.", f"{OPEN},0", f"[{A}, {DRAFT[:30]}", json.dumps(OPEN)[:-1]],
    name=['{"action": "buy", "qty": 3, "price": 12, "good": "hon', '{"action": hold'],
    musing=[f"Hmm, maybe {DRAFT} but then"],
)
_SAYINGS = {
    '"He said "buy" twice"': 'He said "buy" twice',
    '"He said "no", then left"': 'He said "no", then left',
    "'I'm sure it's fine'": "I'm sure it's fine",
    "‘It’s mine’": "It’s mine",
    '"She said “go”, so: 3\uff0c4"': "She said “go”, so: 3\uff0c4",
    '"</think> <|im_end|> assistantfinal"': "</think> <|im_end|> assistantfinal",
    '"see http://x # /* y */"': "see http://x # /* y */",
    r'"a \"b\": c, \\"': 'a "b": c, \\',
    r'"caf\u00e9 \ud83c\udf6f"': "café 🍯",
    r'"up 5\% today"': r"up 5\% today",
    '"Ask Ġorġ about it"': "Ask Ġorġ about it",
    '"I will not send it"': "I will not send it",
    json.dumps(DRAFT): DRAFT,
    '""': "",
    '"..."': "...",
    '"WinterĠnears"': "Winter nears",
}
_STRINGS = [
    case
    for written, meant in _SAYINGS.items()
    for case in _cases(
        BUY | {"say": meant},
        "stop",
        strings=[f'{OPEN}, "say": {written}}}', f'So:\n{{"say": {written}, {A[1:]}\nDone.'],
    )
]
VARIATIONS = [
    *_READABLE,
    *_READABLE_THOUGH_CUT,
    *_UNREADABLE,
    *_UNREADABLE_FOR_BEING_CUT,
    *_STRINGS,
]

_UNITS = ["{", "[", "[{", '{"a":', '"', "\\", '{\\"', "{}", "a", "<", "<think>", "</think>", "\n."]
_UNITS += ["<|end|>", "Ġ", ",<0x0A>", "/*", "'", " ", "1", '"a":1,', "\\q", "assistant", "` ", "é,"]
_UNITS += [A + DRAFT, "not {} ", '" ', "//\n", "<|channel|>final"]


def hostile(size):
    """Replies of about `size` characters that are made to be slow, each with a label."""
    for unit in _UNITS:
        for start in ("", "{", '{"say": "', '{"qty": ', "<think>"):
            yield f"{start!r} + {unit[:12]!r} * n", start + unit * (size // len(unit)) + '"}'
