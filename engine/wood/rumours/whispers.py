"""The day's whisper, an oath on it, and answers to tonight's rumours."""

from dataclasses import replace

from engine.core.question import Answer, Question
from engine.core.words import Line, Words
from engine.core.world import Refusal, Result
from engine.wood.chapter import seats
from engine.wood.creatures import voices
from engine.wood.rulebook import third
from engine.wood.rumours import hearing, pitches
from engine.wood.rumours.choosing import bought, is_believed
from engine.wood.rumours.messages import (
    Stake,
    Staked,
    Swear,
    Whisper,
    WhisperChanged,
    WhisperHeard,
    WithdrawWhisper,
)
from engine.wood.rumours.pieces import Belief, Pitched
from engine.wood.schemes.planning import schemes_left
from engine.wood.state import Forest, Patron
from engine.wood.trade import orders
from engine.wood.trade.pieces import settles


def consult(forest: Forest, patron: Patron, move: Whisper) -> Question:
    pitch = _check(forest, patron, move)
    asked = hearing.question(move.creature, pitch, hearing.label(forest, patron.id, pitch, "pitch"))
    facts = (*asked.facts, ("teller", f"the {patron.mask} Patron"))  # which no prompt shows
    asked = replace(asked, facts=facts, silent=patron.house)
    return hearing.with_novelty(asked, forest, patron, pitch)


def _check(forest: Forest, patron: Patron, move: Whisper) -> Line:
    """Gives the pitch."""
    seats.require_tomorrow(forest, "whisper of")
    seats.councillor(forest, move.creature)
    if patron.whisper:
        name = patron.whisper.creature.capitalize()
        raise Refusal(f"{name} has heard today's whisper, and there is only one. More at dawn.")
    hand = pitches.hand(forest.seed, patron.id, forest.day)
    if not isinstance(move.pitch, Words) and move.pitch not in ("", *hand):
        raise Refusal("That is not one of today's three pitches. Choose afresh.")
    if move.aside and not patron.house:
        raise Refusal("A pitch is all that a Patron may add.")
    if move.bet:
        orders.lawful(forest, patron, move.bet)
    return move.pitch or max(
        hand, key=lambda it: pitches.APPEALS[it] is hearing.SOFT_SPOTS[move.creature]
    )


def whisper(forest: Forest, patron: Patron, move: Whisper, answer: Answer | None) -> Result:
    pitch, who = _check(forest, patron, move), move.creature
    heard = hearing.impression(hearing.label(forest, patron.id, pitch, "pitch"), answer)
    old = hearing.heard_before(forest, patron, pitch, answer)
    points, reasons = hearing.weigh(forest, patron, who, heard, old=old)
    belief = hearing.belief(forest.rules, points)
    # Where a model listens, only fresh words of a Patron's own sweep it away.
    if not heard.by_instinct and (old or not isinstance(pitch, Words)):
        belief = min(belief, Belief.BELIEVES)
    said = (move.good, move.direction, pitch, move.aside)
    patron.whisper = Pitched(who, *said, heard.appeal, points, belief)
    # A mind speaks before rule has its say, so its line stands only where rule changed nothing.
    charmed = heard.appeal is hearing.SOFT_SPOTS[who] and heard.force > 0
    if answer and charmed != (belief >= Belief.BELIEVES):
        answer = replace(answer, line="")
    remark = voices.speak(who, answer, voices.ON_HEARING[belief], forest.seed, forest.day)
    believed, bet, grudge = is_believed(forest, patron), None, None
    if move.bet and (believed or not move.bet.cash_out):
        bet = patron.orders[move.bet.good] = orders.lawful(forest, patron, move.bet)
    if not believed and patron.burns(who) and forest.creatures[who].feelings.get(patron.id, 0) < 0:
        grudge = voices.of_teller(who, patron.id, voices.Occasion.GRUDGE, forest.seed, forest.day)
    free = seats.at_liberty(forest, patron)
    receipt = WhisperHeard(
        audience=patron.id,
        whisper=patron.whisper,
        remark=remark,
        reasons=tuple(it.format("you") for it in reasons),
        foretold=settles(patron.omen_of(forest.day + 1), move.good, move.direction),
        may_swear=may_swear(forest, patron),
        may_bet=free and not patron.orders,
        may_scheme=free and not patron.plan and schemes_left(forest, patron) > 0,
        bought=bought(patron),
        bet=bet,
        bet_dropped=bool(move.bet and not bet),
        grudge=grudge,
    )
    results = {"appeal": f"it {belief!s}", "force": hearing.account(forest.rules, points, reasons)}
    return Result(receipt, results={who: results})


def may_swear(forest: Forest, patron: Patron) -> bool:
    """An oath counts in the third in which its rumour is judged."""
    return third(forest.day + 1, forest.days) not in patron.oaths


def swear(forest: Forest, patron: Patron, move: Swear) -> Result:
    standing = _standing(patron, "swear to")
    if move.sworn and not may_swear(forest, patron):
        raise Refusal("You have sworn once in this third of the chapter, and that is the limit.")
    return _change(forest, patron, replace(standing, sworn=move.sworn))


def withdraw(forest: Forest, patron: Patron, _: WithdrawWhisper) -> Result:
    return _change(forest, patron, replace(_standing(patron, "withdraw"), withdrawn=True))


def _standing(patron: Patron, verb: str) -> Pitched:
    if not patron.whisper or patron.whisper.withdrawn:
        raise Refusal(f"You have no whisper to {verb} today.")
    return patron.whisper


def _change(forest: Forest, patron: Patron, whisper: Pitched) -> Result:
    patron.whisper = whisper
    return Result(WhisperChanged(patron.id, whisper, forest.stake(forest.day + 1)))


def stake(forest: Forest, patron: Patron, move: Stake) -> Result:
    if not (rumour := forest.rumour_on(move.good)):
        raise Refusal(f"No rumour is running on {move.good} today.")
    if rumour.teller == patron.id:
        raise Refusal("That rumour is your own. Its stakes are yours already.")
    if move.backs is None:
        patron.answers.pop(move.good, None)
    else:
        patron.answers[move.good] = move.backs
    foretold = settles(patron.omen_of(forest.day), rumour.good, rumour.direction)
    others = (it for it in forest.rumours if it.teller != patron.id)
    unanswered = tuple(it for it in others if it.good not in (move.good, *patron.answers))
    return Result(Staked(patron.id, rumour, move.backs, foretold, unanswered))
