"""Lays examples out as trees of tokens, so that a shared beginning is computed once.

A creature's questions share a system prompt, and a question's replies share all but the spoken
line. Each token sees only its ancestors, so the loss is that of the examples taken one by one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

ROOT = -1
EMPHASIS = 4  # a choice is a token or two, which the many of a spoken line would drown


@dataclass(frozen=True, slots=True)
class Tokenised:
    prompt: Sequence[int]
    replies: Sequence[Sequence[int]]
    choices: int = 0  # how many tokens the replies begin with before any line


@dataclass(slots=True)
class Pack:
    tokens: list[int] = field(default_factory=list)
    parents: list[int] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    taught: Counter[int] = field(default_factory=Counter)  # the weight of each node in the loss
    examples: int = 0
    _nodes: dict[tuple[int, int], int] = field(default_factory=dict)

    def add(self, example: Tokenised) -> None:
        asked = self._grow(ROOT, example.prompt)[-1]
        for reply in example.replies:
            self.taught.update(self._grow(asked, reply))
        self.taught.update(self._grow(asked, example.replies[0][: example.choices]) * EMPHASIS)
        self.examples += 1

    def sight(self) -> NDArray[np.bool_]:
        """For each node, the nodes that it may attend to."""
        seen = np.eye(len(self.tokens), dtype=np.bool_)
        for node, parent in enumerate(self.parents):
            if parent != ROOT:
                seen[node] |= seen[parent]
        return seen

    def _grow(self, parent: int, tokens: Iterable[int]) -> list[int]:
        path = []
        for token in tokens:
            node = self._nodes.setdefault((parent, token), len(self.tokens))
            if node == len(self.tokens):
                self.tokens.append(token)
                self.parents.append(parent)
                self.depths.append(0 if parent == ROOT else self.depths[parent] + 1)
            path.append(parent := node)
        return path


def pack(examples: Iterable[Tokenised], enough: int) -> Iterator[Pack]:
    """In the order given. A pack is closed once it holds `enough` tokens."""
    tree = Pack()
    for example in examples:
        tree.add(example)
        if len(tree.tokens) >= enough:
            yield tree
            tree = Pack()
    if tree.examples:
        yield tree
