"""House Patrons: strategies that see only what a human Patron would."""

from engine.core.world import PatronId
from engine.wood.house.blind import at_random, follow_trend, idle
from engine.wood.house.insider import Insider
from engine.wood.house.table import Strategy, Table
from engine.wood.state import HOUSE

STRATEGIES: dict[str, Strategy] = {
    "schemer": Insider(whispers=3, baits=True, denounces=True, tips=True, testifies=True),
    "reckless": Insider(nerve=None, patient=False, whispers=2, haggles=True, testifies=True),
    "lender": Insider(whispers=2, lends=400, testifies=True),
    "careful": Insider(whispers=2, allies=True),
    "trend": follow_trend,
    "random": at_random,
    "idle": idle,
}

# Seats are filled in this order, so a small table meets the liveliest rivals.
_SEATING = (
    "schemer", "reckless", "lender", "careful", "trend", "random", "idle",
    "schemer-2", "reckless-2", "lender-2", "careful-2", "trend-2",
)  # fmt: skip
ROSTER: dict[PatronId, Strategy] = {
    HOUSE + name: STRATEGIES[name.partition("-")[0]] for name in _SEATING
}

__all__ = ["ROSTER", "STRATEGIES", "Insider", "Strategy", "Table"]
