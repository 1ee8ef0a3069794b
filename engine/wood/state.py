"""A forest's whole state, secrets included. Only views and events leave the rules."""

from dataclasses import dataclass, field

from engine.core.crafts import Skill
from engine.core.words import Words
from engine.core.world import HOUSE, PatronId
from engine.wood.chapter.pieces import Renown
from engine.wood.court.pieces import Case, Evidence, Plea
from engine.wood.creatures.pieces import Goal, Job, Note
from engine.wood.phrases import Notice, Phrase
from engine.wood.rulebook import Rulebook, third
from engine.wood.rumours.pieces import Pitched, Rumour, Word
from engine.wood.schemes.pieces import Deal, Loan, Pact
from engine.wood.schemes.scheme import Plan
from engine.wood.trade.books import Books
from engine.wood.trade.goods import GOODS, MAKES, Good
from engine.wood.trade.pieces import Calm, Legend, Omen, Order

GRAINS = 100  # the caravan values a good in hundredths of a pebble


@dataclass(slots=True)
class Stall:
    base: int  # in grains: what the value drifts back to
    value: int  # in grains
    harvest: int  # units a day
    history: list[int]  # the opening price, then each dusk's

    @property
    def price(self) -> int:
        return max(1, round(self.value / GRAINS))


@dataclass(slots=True)
class Creature:
    id: str
    experience: dict[Skill, int]
    goal: Goal
    mood: int = 70
    banished: bool = False
    feelings: dict[str, int] = field(default_factory=dict)  # toward Patrons and creatures
    notes: dict[str, list[Note]] = field(default_factory=dict)
    keepsakes: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Patron:
    """All that a move can change is here, so the order of a day's moves cannot matter."""

    id: PatronId
    mask: str  # the only name by which a creature knows them
    fortunes: dict[int, int]  # worth by day, from the eve of joining
    omens: list[Omen] = field(default_factory=list)
    calms: list[Calm] = field(default_factory=list)
    positions: dict[Good, Order] = field(default_factory=dict)  # the bets that are running
    words: list[Word] = field(default_factory=list)
    oaths: list[int] = field(default_factory=list)  # the thirds in which one was sworn
    fooled_by: list[PatronId] = field(default_factory=list)  # the teller of each lie they backed
    schemes: dict[int, Phrase] = field(default_factory=dict)  # those carried out, by day
    loans: list[Loan] = field(default_factory=list)
    deals: list[Deal] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    doings: dict[int, tuple[Phrase, ...]] = field(default_factory=dict)  # their bets, by day
    earned: dict[str, int] = field(default_factory=dict)  # pebbles by their source
    takings: dict[PatronId, int] = field(default_factory=dict)  # pebbles had from each rival

    # Today
    orders: dict[Good, Order] = field(default_factory=dict)
    whisper: Pitched | None = None
    answers: dict[Good, bool] = field(default_factory=dict)  # True backs the rumour, False calls it
    plan: Plan | None = None
    plea: Plea | None = None
    testimony: dict[PatronId, bool] = field(default_factory=dict)  # True is against
    statements: dict[PatronId, Words | None] = field(default_factory=dict)  # that go with it
    ready: bool = False
    moved: bool = False

    # The law
    heat: int = 0
    evidence: list[Evidence] = field(default_factory=list)
    investigations: int = 0
    convictions: int = 0
    frozen_until: int = 0  # the last day of it
    exiled_until: int = 0

    # The seat
    missed: int = 0
    left: bool = False
    returned_on: int = 0  # the last day on which they came back
    kicked: bool = False
    forgotten: bool = False

    @property
    def house(self) -> bool:
        return self.id.startswith(HOUSE)

    @property
    def gone(self) -> bool:
        """They have left, and cannot come back."""
        return self.kicked or self.forgotten

    @property
    def record(self) -> tuple[bool, ...]:
        """Whether each of their rumours came true, as everyone saw."""
        return tuple(it.true for it in self.words if it.spread and it.true is not None)

    def omen_of(self, day: int) -> Omen | Calm | None:
        """What they were told of this day's dusk."""
        told: list[Omen | Calm] = [*self.omens, *self.calms]
        return next((it for it in told if it.day == day), None)

    def burns(self, creature: str) -> int:
        """The lies of theirs that it has spread in this chapter."""
        return sum(it.spread and it.true is False for it in self.words if it.hearer == creature)

    def has_lent_to(self, creature: str) -> bool:
        return any(loan.creature == creature for loan in self.loans)

    def took_from(self, rival: PatronId, pebbles: int) -> None:
        self.takings[rival] = self.takings.get(rival, 0) + pebbles


@dataclass(slots=True)
class Forest:
    rules: Rulebook  # a chapter is played out under the rules that it began with
    on: bool = False
    chapter: int = 0
    day: int = 0
    days: int = 0
    seed: int = 0
    table: int = 0
    house: int = 0
    books: Books = field(default_factory=Books)
    stalls: dict[Good, Stall] = field(default_factory=dict)
    deck: list[Legend] = field(default_factory=list)  # still to come
    landed: list[Legend] = field(default_factory=list)
    creatures: dict[str, Creature] = field(default_factory=dict)
    patrons: dict[PatronId, Patron] = field(default_factory=dict)
    rumours: list[Rumour] = field(default_factory=list)  # about tonight
    board: list[Job] = field(default_factory=list)
    pacts: list[Pact] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    renown: dict[PatronId, Renown] = field(default_factory=dict)

    def price(self, good: Good) -> int:
        return self.stalls[good].price

    def prices(self) -> dict[Good, int]:
        return {good: self.stalls[good].price for good in GOODS}

    def stake(self, day: int) -> int:
        """On a rumour that is judged on this day."""
        return self.rules.stakes[third(min(day, self.days), self.days)]

    def rumour_on(self, good: Good) -> Rumour | None:
        return next((rumour for rumour in self.rumours if rumour.good is good), None)

    def present(self) -> list[Creature]:
        return [creature for creature in self.creatures.values() if not creature.banished]

    def council(self) -> list[Creature]:
        return [creature for creature in self.present() if creature.id in MAKES]

    def seated(self) -> list[Patron]:
        return [patron for patron in self.patrons.values() if not patron.left]

    def remember(self, patron: Patron, **more: int) -> None:
        """Add to their lifetime record."""
        if not patron.forgotten:
            self.renown[patron.id] = self.renown.get(patron.id, Renown()).plus(**more)

    def pact_of(self, creature: str) -> Pact | None:
        return next((pact for pact in self.pacts if creature in pact.allies), None)

    def case_against(self, patron: PatronId) -> Case | None:
        return next((case for case in self.cases if case.suspect == patron), None)
