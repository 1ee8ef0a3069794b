"""What to call each Patron, so that nobody can pass for anybody else."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from bot.cards.text import bare, listed, plain
from engine.core.cast import CAST, MAGISTRATE
from engine.core.world import HOUSE, PatronId

HOUSE_MARK = "🏠"

_LONGEST = 32
_FORGOTTEN, _NAMELESS = "A forgotten Patron", "A nameless Patron"
# Cyrillic, Greek and digits that read as Latin letters, in either case.
_LOOKALIKES = str.maketrans(
    "авекмнорстухѕіјԁαβεζηικμνορτυχ01i",  # noqa: RUF001
    "abekmhopctyxsljdabezhlkmnoptyxoll",
)
_LIKE_A_LABEL = re.compile(r"#\s*\d+\W*$|\(\s*house\s*\)|[🏠🏡🏘🏚]", re.IGNORECASE)


@lru_cache(maxsize=4096)
def _look(name: str) -> str:
    """The same for names that a reader could take for each other."""
    letters = unicodedata.normalize("NFKD", bare(name, _LONGEST)).casefold()
    return "".join(filter(str.isalnum, letters)).translate(_LOOKALIKES) or letters


_TAKEN = {
    _look(name)
    for it in CAST.values()
    for name in (it.name, f"{it.name} the {it.species}", MAGISTRATE, "The magistrate", _FORGOTTEN)
}


class Names:
    """`names[patron]` is for text, and `names.bare(patron)` for a label.

    A name that could be mistaken gets its Patron's number: "Sam #3".
    """

    def __init__(self, known: Mapping[PatronId, str]) -> None:
        self._known = known

    def __getitem__(self, patron: PatronId) -> str:
        if patron.startswith(HOUSE):
            return f"{HOUSE_MARK}\N{NO-BREAK SPACE}{self.spoken(patron)}"
        return plain(self.bare(patron))

    def spoken(self, patron: PatronId) -> str:
        """As a creature would say it."""
        name = self.bare(patron)
        return plain(name.removesuffix(" (house)") if patron.startswith(HOUSE) else name)

    def bare(self, patron: PatronId) -> str:
        if patron.startswith(HOUSE):
            return f"{patron.removeprefix(HOUSE).replace('-', ' ').title()} (house)"
        if patron not in self._known:
            return _FORGOTTEN
        name, look = bare(self._known[patron], _LONGEST), _look(self._known[patron])
        posing = _LIKE_A_LABEL.search(unicodedata.normalize("NFKC", name))
        if name and self._looks[look] == 1 and look not in _TAKEN and not posing:
            return name
        return f"{name or _NAMELESS} #{patron.removeprefix('p')}"

    def all(self, patrons: Iterable[PatronId], most: int = 100) -> str:
        """Past `most`, as in "Ann, Bob and 4 others"."""
        named = [self[patron] for patron in patrons]
        rest = len(named) - most + 1
        return listed(named if rest <= 1 else [*named[: most - 1], f"{rest} others"])

    @cached_property
    def _looks(self) -> Counter[str]:
        return Counter(map(_look, self._known.values()))
