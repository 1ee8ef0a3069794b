"""The legends have landed: who lied, and who pays."""

from dataclasses import replace

from engine.wood.court.pieces import Offence
from engine.wood.creatures import ruin, voices
from engine.wood.creatures.voices import Occasion
from engine.wood.news import Happening, News
from engine.wood.night import Night
from engine.wood.phrases import Source
from engine.wood.rulebook import Rulebook, part
from engine.wood.rumours.pieces import Reckoning, Rumour
from engine.wood.state import Patron
from engine.wood.trade.books import CARAVAN

_PEBBLES_FELT = 20  # won or lost, for each further point of feeling
_FOLLOWED = 6  # how a commoner's feeling for the councillor moves, either way
_CHANCE_BACKINGS = 2  # of one teller's lies by one rival, before the magistrate wonders


def judge(night: Night) -> None:
    forest = night.forest
    running, forest.rumours = forest.rumours, []
    for patron in night.patrons:
        for index, it in enumerate(patron.words):
            if it.day == forest.day - 1 and it.true is None:
                patron.words[index] = replace(it, true=night.went(it.good, it.direction))
    night.reckonings = [_judge(night, rumour) for rumour in running]


def _judge(night: Night, rumour: Rumour) -> Reckoning:
    forest, rules, teller = night.forest, night.forest.rules, night.forest.patrons[rumour.teller]
    true = night.went(rumour.good, rumour.direction)
    answers = {it.id: it.answers[rumour.good] for it in night.patrons if rumour.good in it.answers}
    # Everyone settles with the caravan, so winners are always paid, at any size of table.
    rivals = max(rules.rivals_faced, sum(it is not teller for it in forest.seated()), len(answers))
    gains, takings = {}, 0
    for who, backs in answers.items():
        gains[who], theirs = payoffs(rules, rumour.stake, backs=backs, true=true)
        takings += theirs
        rival = forest.patrons[who]
        _answered(night, rival, teller, rumour, gains[who], true=true)
        if not (backs and true):
            payer, payee = (teller, rival) if theirs < 0 else (rival, teller)
            payee.took_from(payer.id, abs(theirs) * rules.rivals_faced // rivals)
    wager, cut = _settle_creature(night, rumour, true=true)
    night.forest.books.move(rumour.creature, CARAVAN, cut)
    gains[teller.id] = made = int(takings * rules.rivals_faced / rivals) + cut
    said = f"Your word on {rumour.good} proved {'true' if true else 'false'}."
    night.pay(teller, made, Source.TELLING, said)
    if true:
        night.suspect(teller, rules.rumour_heat, Offence.RUMOUR, rumour.good, max(0, made))
    _settle_commoners(night, rumour, true=true)
    backers, callers = (
        tuple(it for it in answers if answers[it] is side) for side in (True, False)
    )
    fooled = 0 if true else len(backers)
    index = max(index for index, it in enumerate(teller.words) if it.spread)
    teller.words[index] = replace(teller.words[index], gain=wager, made=made, fooled=fooled)
    forest.remember(teller, rumours=1, lies=not true, fooled=fooled)
    burned = Occasion.BURNED_AGAIN if rumour.burns else Occasion.BURNED
    occasion = Occasion.REPAID if true else burned
    remark = voices.of_teller(rumour.creature, teller.id, occasion, forest.seed, forest.day)
    return Reckoning(rumour, true, backers, callers, gains, remark)


def payoffs(rules: Rulebook, stake: int, *, backs: bool, true: bool) -> tuple[int, int]:
    """What one answer makes for whoever gave it, and for the teller."""
    if backs and true:
        return stake, part(stake, rules.tellers_share)
    won = part(stake, rules.liars_forfeit) if not (backs or true) else -stake
    return won, -won


def _answered(
    night: Night, patron: Patron, teller: Patron, rumour: Rumour, gain: int, *, true: bool
) -> None:
    backed = patron.answers[rumour.good]
    answer, truth = "backed" if backed else "called", "true" if true else "a lie"
    said = f"You {answer} {{0}} on {rumour.good}, and it was {truth}."
    night.pay(patron, gain, Source.ANSWERING, said, teller.id)
    night.forest.remember(patron, answers=1, right_answers=backed == true)
    if backed and not true:
        patron.fooled_by.append(teller.id)
        if patron.fooled_by.count(teller.id) > _CHANCE_BACKINGS:
            night.suspect(teller, night.forest.rules.crony_heat, Offence.CRONY, rumour.good, -gain)


def _settle_creature(night: Night, rumour: Rumour, *, true: bool) -> tuple[int, int]:
    """It wins its stake or loses it. Gives that, and the teller's cut."""
    forest, rules, who = night.forest, night.forest.rules, rumour.creature
    staked = rumour.wagers.get(who, 0)
    if true:
        forest.books.move(CARAVAN, who, staked)
        night.stir(who, rumour.teller, rules.warmed + staked // _PEBBLES_FELT, "your word was good")
        return staked, min(part(staked, rules.creatures_cut), rumour.stake)
    if staked > forest.books.has(who):
        night.news.append(News(Happening.CALLED, who, rumour.good, figure=staked))
    if not ruin.demand(night, who, staked):
        night.ruined_by[who] = rumour.teller
    forest.books.move(who, CARAVAN, min(staked, forest.books.has(who)))
    night.stir(who, rumour.teller, -rules.burned - staked // _PEBBLES_FELT, "you burned me")
    return -staked, 0


def _settle_commoners(night: Night, rumour: Rumour, *, true: bool) -> None:
    books = night.forest.books
    for who, staked in rumour.wagers.items():
        if who != rumour.creature:
            books.move(CARAVAN, who, staked if true else -min(staked, books.has(who)))
            why = "you led me well" if true else "you led me into a ditch"
            night.stir(who, rumour.creature, _FOLLOWED if true else -_FOLLOWED, why)
