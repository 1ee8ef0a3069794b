"""Fits parsed values to a model's JSON schema: loose about spelling, strict about numbers."""

import math
import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from engine.council.replies.loose import INVISIBLE, Bare, Budget, Cut, Group, Node

Schema = dict[str, Any]

_NUMBER = re.compile(
    r"[+-]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,3})?"
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")  # one, or a thousand?
_NARROW = str.maketrans({chr(0xFEE0 + ord(mark)): mark for mark in "0123456789+-."})
_CONSTANTS = {"null": None, "None": None, "NULL": None, "nil": None, "undefined": None}
_CONSTANTS_AND_TRUTHS = _CONSTANTS | {"true": True, "True": True, "false": False, "False": False}
_NOT_A_VALUE = re.compile(r"str|string|int|integer|float|number|bool|NaN|-?Infinity|\W.*|.*\|.*")
_LARGEST_EXACT = 2**53


class Misfit(Exception):
    """A value that cannot be trusted in this place."""


class _LostText(Misfit):
    """Text that was cut or garbled. An optional field can do without it."""


def fold(name: str) -> str:
    """A key or an enum's value, without its case, width, padding or invisible characters."""
    plain = unicodedata.normalize("NFKC", name[:200]).casefold()
    return re.sub(r"[\s_-]+", " ", re.sub(f"[{INVISIBLE}]", "", plain)).strip()


def respellings(data: Any) -> Iterator[dict[str, Any]]:
    """The data with one word, or else all, in plain lower case.

    A schema does not show the words that a pattern or a validator will take.
    """
    plain = {
        name: word
        for name, value in (data.items() if isinstance(data, dict) else ())
        if isinstance(value, str) and len(value.split()) == 1
        if (word := unicodedata.normalize("NFKC", value).strip().lower()) != value
    }
    yield from (data | {name: word} for name, word in plain.items())
    if len(plain) > 1:
        yield data | plain


class Fitter:
    def __init__(self, root: Schema, budget: Budget) -> None:
        self._root = root
        self._budget = budget

    def fit(self, node: Node, schema: Schema | None = None) -> Any:
        """Plain data for pydantic to validate. Raises Misfit."""
        self._budget.spend(2)
        shapes = self._shapes(self._root if schema is None else schema)
        if isinstance(node, Group):
            return self._fit_group(node, shapes)
        kinds = {shape.get("type") for shape in shapes}
        if isinstance(node, Cut):
            raise _LostText if kinds <= {"string", "null", None} else Misfit
        return _fit_scalar(node, shapes, kinds)

    def fields_in(self, group: Group) -> list[tuple[str, Node]] | None:
        """The members of a group that name the root's fields, or None if the root has none."""
        properties = self._properties(self._shapes(self._root))
        if not properties:
            return None
        return [member for member in self._members(group, properties) if member[0] in properties]

    def fit_field(self, name: str, node: Node) -> Any:
        return self.fit(node, self._properties(self._shapes(self._root))[name])

    def _shapes(self, schema: Schema) -> list[Schema]:
        """The plain alternatives behind references and unions."""
        if "$ref" in schema:
            self._budget.spend()
            return self._shapes(self._root["$defs"][schema["$ref"].rpartition("/")[2]])
        if choices := schema.get("anyOf") or schema.get("oneOf"):
            return [shape for choice in choices for shape in self._shapes(choice)]
        return [schema]

    @staticmethod
    def _properties(shapes: list[Schema]) -> dict[str, Schema]:
        choices: dict[str, list[Schema]] = {}
        for shape in shapes:
            for name, schema in shape.get("properties", {}).items():
                choices.setdefault(name, []).append(schema)
        return {name: s[0] if len(s) == 1 else {"anyOf": s} for name, s in choices.items()}

    def _members(self, group: Group, properties: dict[str, Schema]) -> list[tuple[str, Node]]:
        self._budget.spend(len(group.values))
        names = {fold(name): name for name in properties}
        return [
            (key if key in properties else names.get(fold(key), key), value)
            for key, value in zip(group.keys or (), group.values, strict=False)
        ]

    def _fit_group(self, group: Group, shapes: list[Schema]) -> Any:
        if group.broken:
            raise Misfit
        if group.keys is not None:
            return self._fit_object(group, shapes)
        if group.cut:  # nobody knows how long it was to be
            raise Misfit
        shape = next((shape for shape in shapes if shape.get("type") == "array"), {})
        places = dict(enumerate(shape.get("prefixItems", ())))
        rest = shape.get("items") or {}
        return [self.fit(item, places.get(i, rest)) for i, item in enumerate(group.values)]

    def _fit_object(self, group: Group, shapes: list[Schema]) -> dict[str, Any]:
        properties = self._properties(shapes)
        shape = next((shape for shape in shapes if shape.get("type") == "object"), {})
        others = shape.get("additionalProperties")
        data: dict[str, Any] = {}
        lost = group.cut
        for name, node in self._members(group, properties):
            if name not in properties and others is False:
                continue
            schema = properties.get(name, others if isinstance(others, dict) else {})
            try:
                value = self.fit(node, schema)
            except _LostText:
                lost = True
                continue
            except Misfit:
                if properties and name not in properties:  # nobody asked for it
                    continue
                raise
            if data.setdefault(name, value) != value:
                raise Misfit
        # A default must not stand in for something that the model was about to say.
        unsaid = (schema for name, schema in properties.items() if name not in data)
        if lost and (not properties or any(schema.get("default") for schema in unsaid)):
            raise Misfit
        return {
            name: value
            for name, value in data.items()
            if value is not None or not _blank_for_null(properties.get(name, {}))
        }


def _blank_for_null(schema: Schema) -> bool:
    """Whether a field takes no null, and says "nothing" with a default of "" or 0."""
    return "type" in schema and schema.get("default") in ("", 0)


def _fit_scalar(node: str | Bare, shapes: list[Schema], kinds: set[str | None]) -> Any:
    text = node.text if isinstance(node, Bare) else node
    allowed = [v for s in shapes for v in s.get("enum", [s["const"]] if "const" in s else [])]
    numeric = bool(kinds & {"integer", "number"})
    if text in allowed and not (isinstance(node, Bare) and text == "null"):
        return text
    if isinstance(node, Bare) and text in _CONSTANTS_AND_TRUTHS:
        constant = _CONSTANTS_AND_TRUTHS[text]
        if constant is not None and numeric and "boolean" not in kinds:
            raise Misfit  # pydantic would take True for 1
        return constant
    spelt = [value for value in allowed if isinstance(value, str) and fold(value) == fold(text)]
    if len(spelt) == 1:
        return spelt[0]
    if numeric and not kinds & {"string", None}:
        return _fit_number(node, kinds)
    return _fit_bare(text) if isinstance(node, Bare) else _fit_text(text)


def _fit_number(node: str | Bare, kinds: set[str | None]) -> int | float | None:
    text = node.text if isinstance(node, Bare) else node.strip().strip(INVISIBLE)
    if "null" in kinds and (not text or text in _CONSTANTS):
        return None
    if isinstance(node, str) and "number" not in kinds and _THOUSANDS.fullmatch(text):
        raise Misfit
    number = _number(text)
    if number is None or (isinstance(number, float) and "number" not in kinds):
        raise Misfit
    return number


def _number(text: str) -> int | float | None:
    digits = text[:100].translate(_NARROW)
    if not _NUMBER.fullmatch(digits):
        return None
    exact = Decimal(digits)
    if exact == exact.to_integral_value() and (abs(exact) < _LARGEST_EXACT or digits.isdigit()):
        return int(exact)
    if not math.isfinite(float(exact)):
        raise Misfit
    return float(exact)


def _fit_bare(text: str) -> int | float | str:
    if (number := _number(text)) is not None:
        return number
    if _NOT_A_VALUE.fullmatch(text):
        raise Misfit
    return _fit_text(text)


def _fit_text(text: str) -> str:
    """A sentence stays as it is. A single word is likely a name, which a stray byte spoils."""
    if " " in text:
        return text.encode(errors="replace").decode()  # half of a surrogate pair
    if "\ufffd" in text:
        raise _LostText
    return re.sub("[\u200b\u2060\ufeff]", "", text).encode(errors="replace").decode()
