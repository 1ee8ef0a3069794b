"""Undoes what a server's tokenizer left undecoded."""

import re

_MAX_BYTE_RUNS = 500

# Byte-level vocabularies spell each unprintable byte as a letter from U+0100 upwards.
_UNPRINTABLE = (*range(33), *range(127, 161), 173)
_BYTES = {256 + place: byte for place, byte in enumerate(_UNPRINTABLE)}
_SPACES = dict(zip(map(ord, "ĠĊĉč▁"), b" \n\t\r ", strict=True))
_BESIDE_JSON = re.compile(r'[ĠĊ▁](?:(?<=[{:,].)|(?<=^.)|["{}])')
_WITHIN_WORDS = re.compile(r"[Ġ▁](?<=[A-Za-z].)[a-z]")
_BYTE_RUN = re.compile(r"<0x[0-9A-Fa-f]{2}>(?:<0x[89ABab][0-9A-Fa-f]>){0,3}")
_BYTE_BESIDE_JSON = re.compile(r'<0x(?:(?<=[{:,]...)|(?<=^...)|..>\s?["{}])')


def decode_artefacts(text: str, *, is_json: bool) -> str:
    """In sound JSON, or away from its punctuation, such characters are taken as meant."""
    if not is_json and _BYTE_BESIDE_JSON.search(text):
        text = _BYTE_RUN.sub(_spelt_bytes, text, count=_MAX_BYTE_RUNS)
    stands_for_spaces = _WITHIN_WORDS.search(text) or (" " not in text and "Ġ" in text)
    if not (stands_for_spaces or (not is_json and _BESIDE_JSON.search(text))):
        return text
    try:
        return _replace(text, _BYTES).encode("latin-1").decode()
    except UnicodeError:
        return _replace(text, _SPACES)


def _replace(text: str, table: dict[int, int]) -> str:
    for old, new in table.items():  # on long text, far quicker than str.translate
        text = text.replace(chr(old), chr(new))
    return text


def _spelt_bytes(run: re.Match[str]) -> str:
    return bytes.fromhex(run[0].replace("<0x", "").replace(">", "")).decode(errors="replace")
