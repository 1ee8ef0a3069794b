"""What really happened, gathered without reading any record, and whether a record agrees."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.core.record import Record
from engine.core.world import Event
from engine.moot import MeetingHeld, MischiefFound, VoteHeld
from engine.moot.state import Deed
from engine.wood.chapter.messages import Digest
from engine.wood.court.messages import Verdict
from engine.wood.creatures.work import JOBS
from engine.wood.rumours.spreading import UNSPREAD
from engine.wood.trade.books import CARAVAN, PEBBLES, TREASURY, Books

_TOOL_FOR = {title: tool for title, tool, *_ in JOBS}


@dataclass(slots=True)
class WatchedBooks(Books):
    moves: list[tuple[str, str, int, str]] = field(default_factory=list)

    def move(self, giver: str, taker: str, amount: int, asset: str = PEBBLES) -> None:
        self.moves.append((giver, taker, amount, asset))
        Books.move(self, giver, taker, amount, asset)


@dataclass(frozen=True, slots=True)
class Evening:
    """One dusk in the wood."""

    moves: list[tuple[str, str, int, str]]
    tools: dict[str, str]  # the one that each creature used
    events: Sequence[Event]

    @property
    def _digest(self) -> Digest:
        return next(it for it in self.events if isinstance(it, Digest))

    def bears_out(self, record: Record) -> bool:
        if record.decision.kind == "hearing":
            return self._heard(record)
        if record.decision.kind == "jury":
            return self._voted(record)
        trades = self._traded(record, "buy", 1) and self._traded(record, "sell", -1)
        return trades and self._worked(record) and self._staked(record)

    def _heard(self, record: Record) -> bool:
        """A whisper that was spread shows the appeal that the mind named."""
        it = record.decision
        return all(
            rumour.appeal == it.answer.choice["appeal"]
            for rumour in self._digest.market.rumours
            if (rumour.creature, str(rumour.pitch)) == (it.creature, dict(it.facts)["pitch"])
        )

    def _voted(self, record: Record) -> bool:
        votes = (vote for it in self.events if isinstance(it, Verdict) for vote in it.votes)
        cast = [it.guilty for it in votes if it.juror == record.decision.creature]
        result = record.results["appeal"]
        return cast == ([result == "voted guilty"] if result.startswith("voted") else [])

    def _worked(self, record: Record) -> bool:
        who, result = record.decision.creature, record.results.get("work", "")
        tool = _TOOL_FOR.get(record.decision.answer.choice["work"])
        if result.startswith("lost the job"):
            if not tool or who in self.tools or tool not in self.tools.values():
                return False
        elif self.tools.get(who) != tool:
            return False
        paid = [n for giver, taker, n, _ in self.moves if (giver, taker) == (TREASURY, who)]
        if owed := re.search(r"paid (\d+)", result):
            return not paid and (who, TREASURY, int(owed[1]), PEBBLES) in self.moves
        return paid == [int(n) for n in re.findall(r"(?:earned|foraged) (\d+)", result)]

    def _traded(self, record: Record, menu: str, sign: int) -> bool:
        who, order = record.decision.creature, record.decision.answer.choice[menu]
        moved = [
            (sign * n, good)
            for giver, taker, n, good in self.moves
            if (giver, taker) == (CARAVAN, who) and good != PEBBLES and sign * n > 0
        ]
        told = re.fullmatch(r"\w+ (\d+|no) (\w+) at (\d+)", record.results.get(menu, ""))
        if told is None:
            return order == "nothing" and not moved
        units, good = 0 if told[1] == "no" else int(told[1]), told[2]
        most, _, ordered = order.partition(" ")
        if good != ordered or units > int(most):
            return False
        paid = (who, CARAVAN, sign * units * int(told[3]), PEBBLES) in self.moves
        return moved == [(units, good)] and paid if units else not moved

    def _staked(self, record: Record) -> bool:
        who = record.decision.creature
        said = record.decision.answer.choice.get("bet", "nothing"), record.results.get("bet", "")
        bets = [
            (f"{it.stake} on a {it.direction}", f"staked {it.stake} on {it.good} to {it.direction}")
            for it in self._digest.bets
            if it.creature == who
        ]
        return [said] == bets if bets else said == ("nothing", "") or said[1] == UNSPREAD


def moot_bears_out(record: Record, event: Event, deed: Deed) -> bool:
    who, choice = record.decision.creature, record.decision.answer.choice
    match event:
        case MischiefFound() if who == event.victim:
            return deed.culprit.capitalize() in record.results.get("go", "")
        case MischiefFound():
            place = deed.sights[who].place
            went = who == deed.culprit or place == choice["go"]  # a culprit may leave its path
            return went and place in record.results.get("go", "")
        case MeetingHeld():
            speech = next(it for it in event.speeches if it.speaker == who)
            stand = f"{'accuse' if speech.accuses else 'vouch'} {speech.target}"
            told = speech.reason in record.results.get("stand", "")
            return told and choice["stand"].lower() == stand
        case VoteHeld():
            ballot = next(it for it in event.ballots if it.voter == who)
            cast = (choice["vote"].lower(), choice["manner"] == "harshly")
            told = record.results.get("vote", "").lower().startswith(event.ousted)
            return told and cast == (ballot.target, ballot.harsh)
    return False
