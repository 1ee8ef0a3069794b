"""Tip: a signed word to one rival about tomorrow. If they bet on it, you share the result."""

from dataclasses import dataclass, replace

from engine.core.words import Words
from engine.core.world import Event, PatronId, Refusal
from engine.wood.chapter import seats
from engine.wood.chapter.pieces import Renown
from engine.wood.night import Night
from engine.wood.phrases import Phrase, phrase
from engine.wood.rulebook import part
from engine.wood.rumours.pieces import Word
from engine.wood.schemes.scheme import Scheme, registered
from engine.wood.state import Forest, Patron
from engine.wood.trade.goods import Direction, Good
from engine.wood.trade.pieces import settles
from engine.wood.views import TipOff


@dataclass(frozen=True, slots=True)
class TipReceived(Event):
    tip: TipOff
    renown: Renown  # the tipster's


@registered
@dataclass(frozen=True, slots=True)
class Tip(Scheme):
    rival: PatronId
    good: Good
    direction: Direction
    words: Words | None = None

    def told(self) -> Phrase:
        return phrase(f"Tip {{0}} that {self.good} will {self.direction}", self.rival)

    def check(self, forest: Forest, patron: Patron) -> int:
        seats.require_tomorrow(forest, "tip anyone about")
        if seats.rival(forest, patron, self.rival, "tip").left:
            raise Refusal("That Patron has left the table, and gets no letters.")
        return 0

    def send(self, forest: Forest, patron: Patron) -> TipReceived:
        """Its reader must have time to act."""
        claim, words = (self.good, self.direction), self.words or ""
        patron.words.append(Word(forest.day, self.rival, True, *claim, pitch=words))
        tip = TipOff(forest.day, patron.id, *claim, words)
        return TipReceived(self.rival, tip, forest.renown.get(patron.id, Renown()))


def come_due(night: Night) -> None:
    forest = night.forest
    for patron in night.patrons:
        for index, it in enumerate(patron.words):
            if it.to_rival and it.day == forest.day - 1:
                patron.words[index] = _reckon(night, patron, it)
                forest.remember(patron, tips=1, true_tips=bool(it.true))


def _reckon(night: Night, patron: Patron, tip: Word) -> Word:
    forest, rival = night.forest, night.forest.patrons[tip.hearer]
    bet, gain = night.closed.get((rival.id, tip.good), (None, 0))
    knew = settles(rival.omen_of(forest.day), tip.good, tip.direction)
    if not bet or bet.direction is not tip.direction or knew or not gain:
        said = f"Your tip to {{0}} was {'true' if tip.true else 'false'}, and earned you nothing."
        night.tell(patron, 0, "tip", said, rival.id)
        return tip
    del night.closed[rival.id, tip.good]  # however many said so, one bet pays one tipster
    if gain > 0:
        made = part(gain, forest.rules.tip_share)
        why = "Your share of what {0} made on your tip.", "{0} took a share, for the tip."
        night.seize(patron, rival, made, "tip", *why)
    else:
        made = -2 * gain  # or a lure would not be worth a blot on the record
        night.pay(patron, made, "tip", "{0} bet on your lure: you win twice their loss.", rival.id)
        night.tell(rival, 0, "tip", "That tip was a lure, and {0} has done well by it.", patron.id)
        patron.took_from(rival.id, -gain)
    return replace(tip, staked=bet.amount, gain=gain, made=made)
