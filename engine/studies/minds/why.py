"""Plays both worlds, and checks every decision's record against what was seen to happen."""

import asyncio
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial

from engine.core.cast import COUNCIL
from engine.core.chance import stream
from engine.core.crafts import Errand, Report
from engine.core.question import INSTINCT, Question
from engine.core.record import Decision, Outcome, Record, unseal
from engine.core.world import Open
from engine.council import CouncilFile
from engine.moot import Moot
from engine.runtime import Headless, Minds, Tools
from engine.studies.minds.findings import Row, Seen, counted
from engine.studies.minds.lab import Lab, Study, is_own, subjects
from engine.studies.minds.witness import Evening, WatchedBooks, moot_bears_out
from engine.wood import Wood

_ASIDES = ("offer", "hearing", "jury")  # no record of these stands for a creature's day
_HOUSE = 4
_AT_A_MOOT = 8
_MOOT_PHASES = 15  # each round ousts somebody, so five settle any Moot


@dataclass(slots=True)
class _Watcher(Minds):
    """Stands between one game and its minds and tools."""

    minds: Minds
    tools: Tools
    decided: list[Decision] = field(default_factory=list)
    used: dict[str, str] = field(default_factory=dict)

    async def decide(self, question: Question, **_haste: object) -> Decision:
        self.decided.append(decision := await self.minds.decide(question))
        return decision

    async def run(self, errand: Errand) -> Report:
        self.used[errand.creature] = errand.tool
        return await self.tools.run(errand)


@dataclass(slots=True)
class _Audit:
    file: CouncilFile
    untrue: list[Seen] = field(default_factory=list)
    incomplete: list[Seen] = field(default_factory=list)
    missing: list[Seen] = field(default_factory=list)

    def check(
        self,
        watcher: _Watcher,
        records: list[Record],
        acted: Collection[str],
        bears_out: Callable[[Record], bool],
    ) -> None:
        """One step of a game. Whoever `acted` at its dusk must have a record, asked or not."""
        for decision in watcher.decided:
            copies = sum(record.decision == decision for record in records)
            self.missing.append(Seen(decision.asked, 0, copies != watcher.decided.count(decision)))
        asked = {it.creature for it in watcher.decided if it.kind not in _ASIDES}
        self.missing += (Seen(self.file.seat(who), 0, 1) for who in acted if who not in asked)
        for record in records:
            it, whole = record.decision, _is_complete(record)
            self.incomplete.append(Seen(it.answer.mind, 0, not whole))
            if whole:
                true = _offer_agrees(record) if it.kind == "offer" else bears_out(record)
                self.untrue.append(Seen(it.answer.mind, 0, not (true and _as_replied(it))))
        watcher.decided, watcher.used = [], {}


def design(file: CouncilFile, seed: int, *, chapters: int, days: int) -> Study:
    async def run(lab: Lab) -> list[Row]:
        audit = _Audit(file)
        async with lab.minds() as minds:
            for chapter in range(chapters):
                opening = Open(stream(seed, "why", chapter).getrandbits(48), days, house=_HOUSE)
                await asyncio.gather(
                    _in_the_wood(_Watcher(minds, lab.tools), opening, audit),
                    _at_the_moot(_Watcher(minds, lab.tools), opening, audit),
                )
        return [
            *counted("Records that disagree with what happened", audit.untrue),
            *counted("Records with a part missing", audit.incomplete),
            *counted("Actions without exactly one record", audit.missing),
        ]

    watched = len(subjects(file))
    a_day = watched + 2 * _HOUSE + len(COUNCIL)  # whispers, offers and a jury
    most = chapters * (days * a_day + _MOOT_PHASES * min(watched, _AT_A_MOOT))
    return Study("why", "Does every action have a complete record that is true?", most, run)


async def _in_the_wood(watcher: _Watcher, opening: Open, audit: _Audit) -> None:
    game, heard = Headless(Wood(), watcher, watcher), 0
    await game.open(opening)
    game.state.books = books = WatchedBooks(game.state.books.accounts)
    while game.turn:
        acted, told = [it.id for it in game.state.present()], len(game.events)
        books.moves = []
        await game.dusk()
        evening = Evening(books.moves, watcher.used, game.events[told:])
        audit.check(watcher, game.records[heard:], acted, evening.bears_out)
        heard = len(game.records)


async def _at_the_moot(watcher: _Watcher, opening: Open, audit: _Audit) -> None:
    game = Headless(Moot(), watcher, watcher)
    await game.open(opening)
    while sitting := game.state.game:
        acted, heard, told = sitting.board.present, len(game.records), len(game.events)
        await game.dusk()
        bears_out = partial(moot_bears_out, event=game.events[told], deed=sitting.deeds[-1])
        audit.check(watcher, game.records[heard:], acted, bears_out)


def _offer_agrees(record: Record) -> bool:
    """The result is the reply that the rules acted on."""
    return record.results["answer"] == f"chose to {record.decision.answer.choice['answer']}"


def _as_replied(decision: Decision) -> bool:
    """A reply that needed no repair holds the very choices that are recorded."""
    if decision.outcome is not Outcome.CLEAN:
        return True
    said = dict(re.findall(r'"(\w+)"\s*:\s*"([^"]*)"', decision.raw.replace("\\u0027", "'")))
    names = (menu.name for menu in decision.menus if len(menu.options) > 1)
    return all(said.get(name) == decision.answer.choice[name] for name in names)


def _is_complete(record: Record) -> bool:
    """As a player would see it once the game is over."""
    it = record.decision
    if any(it.answer.choice.get(m.name) not in [o.key for o in m.options] for m in it.menus):
        return False
    why = unseal(record, None)
    assert why
    # A hearing's outcome stands with the appeal.
    steps = why.steps[:1] if it.kind in ("hearing", "jury") else why.steps
    explained = all(step.result or step.chosen == "nothing" for step in steps)
    quoted = bool(why.raw) or it.asked == INSTINCT or not is_own(it)
    return bool(why.facts and why.steps and why.messages) and explained and quoted
