"""What a world asks of a creature's mind, and what it gets back."""

from dataclasses import dataclass, field

import prompts

INSTINCT = "instinct"
NARRATOR = "narrator"


@dataclass(frozen=True, slots=True)
class Option:
    """One legal, concrete choice, with the arithmetic done. A model sees `key` and `detail`."""

    key: str
    detail: str = ""
    reward: int = 0  # expected gain
    risk: int = 0  # its standard deviation
    odds: int | None = None  # per cent, where it can fail
    utility: float = 0.0  # what instinct makes of it


@dataclass(frozen=True, slots=True)
class Menu:
    name: str  # a key of the model's JSON reply; never "say"
    options: tuple[Option, ...]
    # How many more dusks must pass before anyone may read it. This must not depend on
    # whether there is a secret in it, or the seal itself would tell.
    sealed_days: int = 0


@dataclass(frozen=True, slots=True)
class Answer:
    choice: dict[str, str]  # an option's key for each menu's name
    mind: str = INSTINCT  # who chose: a council entry's name, or instinct
    line: str = ""  # the model's own words if fit to show; else the world finds an authored line
    owner: str = ""  # the Patron whose own words it answers, and so may echo


@dataclass(frozen=True, slots=True)
class Question:
    """Built from one creature's view alone. Equal questions may share one answer."""

    creature: str  # or NARRATOR, whose questions have no menus and want only a line
    kind: str
    briefing: prompts.Briefing
    menus: tuple[Menu, ...] = ()
    facts: tuple[tuple[str, str], ...] = ()  # for the record: ("goal", "save 200 for a lantern")
    hush: frozenset[str] = field(default_factory=frozenset)  # lower-case words no line may hold
    private: bool = False  # the whole record is sealed until the game is over
    aside: bool = False  # it is asked at dusk, beside the same creature's main question
    owner: str = ""  # the Patron whose own words are in its briefing and its first fact
    quotes: str = ""  # those words, as the prompt has them
    silent: bool = False  # nobody would read its line, so a schema ends the reply before one

    @property
    def key(self) -> str:
        """What its answer goes under in a Dusk."""
        return f"{self.creature}/{self.kind}" if self.aside else self.creature

    @property
    def open_menus(self) -> tuple[Menu, ...]:
        """The menus that leave a choice, which are all that a model is shown."""
        return tuple(menu for menu in self.menus if len(menu.options) > 1)

    def prompt(self) -> prompts.Prompt:
        menus = [
            prompts.MenuText(menu.name, tuple((o.key, o.detail) for o in menu.options))
            for menu in self.open_menus
        ]
        return prompts.render(self.briefing, menus)

    def instinct(self) -> Answer:
        return Answer({m.name: max(m.options, key=lambda o: o.utility).key for m in self.menus})
