"""Parses JSON as models write it, and keeps what a repair would paper over.

json-repair completes cut numbers, takes the last of two keys and reads `3 * 4` as 3. So this
finds the structure, and json-repair mends only the inside of a string whose ends are known.
"""

import json
import re
from dataclasses import dataclass, field

import json_repair

_MAX_DEPTH = 24
_MAX_INNER_QUOTES = 8
_STEPS = 3000
_CHARACTERS_A_STEP = 24

_CLOSERS = {'"': '"', "'": "'", "“": '”“"', "”": "”", "„": "“”", "‘": "’‘", "’": "’"}
_CLOSERS |= {"\uff02": "\uff02", "\uff07": "\uff07", "`": "`", "«": "»", "「": "」", "『": "』"}
_QUOTES = "".join(sorted({*_CLOSERS, *"".join(_CLOSERS.values())}))
_BODIES = {q: re.compile(rf"(?:[^\\{ends}]++|\\.)*+", re.DOTALL) for q, ends in _CLOSERS.items()}

# Each mark comes with its full-width twin.
_OPEN_OBJECT, _CLOSE_OBJECT = "{\uff5b", "}\uff5d"
_OPEN_LIST, _CLOSE_LIST = "[\uff3b", "]\uff3d"
_COMMAS, _COLONS = ",;\uff0c\uff1b\u3001", ":\uff1a"
_ENDS = re.escape(_CLOSE_OBJECT + _CLOSE_LIST)
INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\ufeff\u00ad\x00"

_SPACE = rf"(?:[\s{INVISIBLE}]++|\\[nrt])*+"
_GAP = re.compile(rf"{_SPACE}(?:(?://|\#)[^\n}}]*+(?:[^\n]*+(?=\n))?|/\*.*?(?:\*/|\Z))?", re.S)
_TRAILER = r"```|<[|/]|<extra_id|<end_of|\Z"  # what may stand where the last brace is missing
_OVER = re.compile(_TRAILER)
_BARE_KEY = re.compile(rf"[^\W\d][\w {INVISIBLE}-]{{0,60}}+")
_TUPLE = r"\([^()\n]{0,400}+\)"  # nobody asks for one, so it need only be stepped over
_BARE = re.compile(
    rf"{_TUPLE}|"
    rf"(?:(?!//|/\*|\s[#'‘]|{_TRAILER})[^\n\\{_COMMAS}{_COLONS}{_ENDS}{{\"“\uff02]){{1,400}}+"
)
_KEY = rf"(?:[{_QUOTES}][^\n{_QUOTES}]{{0,80}}+[{_QUOTES}]?|{_BARE_KEY.pattern})"
_NEXT = rf"[{_ENDS}]|//|/\*|\#|{_TRAILER}|{_KEY}{_SPACE}(?:[{_COLONS}=]|\Z)"
_HALF_QUOTED_KEY = r',\s{0,40}+\w{1,60}+":'
_AFTER_MEMBER = re.compile(
    rf"[\s{INVISIBLE}{_COMMAS}]{{0,400}}+{_SPACE}(?:{_NEXT})|{_HALF_QUOTED_KEY}"
)
_AFTER_ITEM = re.compile(rf"{_SPACE}(?:[{_COMMAS}{_ENDS}]|\Z)")
_LAST_QUOTE = re.compile(r'"\s{0,9}\}[\s`]{0,9}\Z')
_NOT_ONE_STRING = re.compile(rf"[{_QUOTES}] *+(?:[{_COLONS}]|(?:[|/+,]|or)? *+[{_QUOTES}])")


class TooCostly(Exception):
    """No honest reply is this long or this tangled."""


class Budget:
    """The work that one reply may cost, counted in steps so that every machine agrees."""

    def __init__(self) -> None:
        self._left = _STEPS * _CHARACTERS_A_STEP

    def spend(self, steps: int = 1, characters: int = 0) -> None:
        self._left -= steps * _CHARACTERS_A_STEP + characters
        if self._left < 0:
            raise TooCostly


@dataclass(frozen=True, slots=True)
class Bare:
    """An unquoted value, as it was written."""

    text: str


@dataclass(frozen=True, slots=True)
class Cut:
    """A value that the reply ended in the middle of."""

    text: str = ""


@dataclass(slots=True)
class Group:
    """An object, or a list if it has no keys. Repeated keys are all kept."""

    keys: list[str] | None
    values: list["Node"] = field(default_factory=list)
    cut: bool = False  # more might have followed
    broken: bool = False  # it stopped making sense


Node = str | Bare | Cut | Group


class _Nonsense(Exception):
    pass


def unescape(body: str, budget: Budget) -> str:
    """The text of a string, given what stood between its quotes."""
    if "\\" not in body:
        return body
    budget.spend(0, 4 * len(body))
    requoted = re.sub(r'\\.|"', lambda m: {'"': '\\"', "\\'": "'"}.get(m[0], m[0]), body)
    try:
        return str(json.loads(f'"{requoted}"', strict=False))
    except ValueError:
        budget.spend(len(body) ** 2 // 400 + len(body))  # json-repair is quadratic at worst
    match json_repair.loads(f'["{requoted}"]'):
        case [str(mended)]:
            return mended
        case _:
            return body


class Parser:
    """Reads one object or list from `at` onwards, and leaves `at` just past it."""

    def __init__(
        self, text: str, at: int, budget: Budget, *, cut: bool, mixed_quotes: bool = False
    ) -> None:
        self.at = at
        self._bodies = _BODIES | {'"': _BODIES["“"]} if mixed_quotes else _BODIES
        self._text = text
        self._budget = budget
        self._cut = cut

    def group(self, depth: int = 0) -> Group:
        if depth > _MAX_DEPTH:
            raise TooCostly
        group = Group([] if self._text[self.at] in _OPEN_OBJECT else None)
        self.at += 1
        try:
            self._fill(group, depth)
        except _Nonsense:
            group.broken = True
        return group

    def _fill(self, group: Group, depth: int) -> None:
        while not self._take(_CLOSE_LIST if group.keys is None else _CLOSE_OBJECT + "]"):
            if _OVER.match(self._text, self.at):
                group.cut = group.cut or (self._cut and self._ended)
                return
            if self._take(_COMMAS):
                continue
            key = "" if group.keys is None else self._key()
            value = self._value(depth, _AFTER_ITEM if group.keys is None else _AFTER_MEMBER)
            if group.keys is not None:
                group.keys.append(key)
            group.values.append(value)
            group.cut = isinstance(value, Cut) or (isinstance(value, Group) and value.cut)
            if isinstance(value, Group) and value.broken:
                raise _Nonsense

    def _key(self) -> str:
        if self._text[self.at] in _CLOSERS:
            body = self._match(self._bodies[self._text[self.at]], skip=1)
            self.at = min(self.at + 1, len(self._text))
            key = unescape(body, self._budget)
        elif key := self._match(_BARE_KEY):
            self._take('"')  # it may have lost only its opening quote
        else:
            raise _Nonsense
        if not self._take(_COLONS + "=") and not self._ended:
            raise _Nonsense
        return key

    def _value(self, depth: int, after: re.Pattern[str]) -> Node:
        self._skip()
        if self._ended:
            return Cut()
        first = self._text[self.at]
        if first in _OPEN_OBJECT + _OPEN_LIST:
            return self.group(depth + 1)
        if first in _CLOSERS:
            return self._string(first, after)
        if not (written := self._match(_BARE)):
            raise _Nonsense
        if self._cut and self._ended and not written.endswith(("  ", "\t")):
            return Cut()
        return Bare(written.strip().strip(INVISIBLE).strip())

    def _string(self, quote: str, after: re.Pattern[str]) -> str | Cut:
        """A quote ends a string only if what follows makes sense: `'I'm sure'` is one string."""
        start = self.at + 1
        for inner_quotes in range(_MAX_INNER_QUOTES + 1):
            self._match(self._bodies[quote], skip=1)
            body = self._text[start : self.at]
            if inner_quotes and _NOT_ONE_STRING.search(body):
                break
            if self._ended or self._text[self.at] == "\\":
                self.at = len(self._text)
                return Cut(body)
            if quote == '"' and inner_quotes % 2 and not _LAST_QUOTE.match(self._text, self.at):
                continue  # these come in pairs
            if after.match(self._text, self.at + 1):
                self.at += 1
                return unescape(body, self._budget)
        raise _Nonsense

    @property
    def _ended(self) -> bool:
        return self.at >= len(self._text)

    def _match(self, pattern: re.Pattern[str], skip: int = 0) -> str:
        match = pattern.match(self._text, self.at + skip)
        found = match[0] if match else ""
        self._budget.spend(1, len(found))
        self.at += skip + len(found)
        return found

    def _skip(self) -> None:
        while self._match(_GAP):
            pass

    def _take(self, marks: str) -> bool:
        self._skip()
        taken = not self._ended and self._text[self.at] in marks
        self.at += taken
        return taken
