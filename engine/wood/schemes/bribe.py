"""Bribe: buy a creature's favour, a whisperer's name or silence; or try the magistrate."""

from engine.core.world import Refusal
from engine.wood import seats
from engine.wood.books import COURT
from engine.wood.commands import THE_MAGISTRATE, Bribe, Purpose, Whisper
from engine.wood.feelings import trust_in
from engine.wood.night import Night
from engine.wood.pieces import Notice, Offence, Phase, Trust, What
from engine.wood.rulebook import Rulebook
from engine.wood.state import Forest, Patron


def check(forest: Forest, patron: Patron, bribe: Bribe) -> int:
    rules = forest.rules
    accused = forest.case_against(patron.id) is not None
    if not (accused and forest.phase is Phase.COURT):
        seats.require_liberty(forest, patron, spending=True)
    if bribe.creature != THE_MAGISTRATE:
        seats.councillor(forest, bribe.creature)
    elif not accused:
        raise Refusal("The magistrate has no case against you. Do not give her one.")
    least, most = bounds(rules, bribe.creature, bribe.purpose)
    if not least <= bribe.amount <= most:
        price = least if least == most else f"{least} to {most}"
        raise Refusal(f"That bribe is {price} pebbles. Less buys nothing, and more no more.")
    return bribe.amount


def bounds(rules: Rulebook, taker: str, purpose: Purpose) -> tuple[int, int]:
    if taker == THE_MAGISTRATE:
        return rules.least_bribe, rules.most_bribe
    if purpose is Purpose.FAVOUR:
        return rules.least_bribe, rules.most_favour * rules.pebbles_a_feeling
    return rules.secret_price, rules.secret_price


def carry_out(night: Night) -> None:
    forest, rules = night.forest, night.forest.rules
    for patron, bribe in night.planned(Bribe):
        who = bribe.creature
        forest.books.move(patron.id, COURT if who == THE_MAGISTRATE else who, bribe.amount)
        if who == THE_MAGISTRATE:
            _try_the_magistrate(night, patron, bribe.amount)
        elif trust_in(forest, who, patron.id) is Trust.HOSTILE and night.chance(
            rules.hostile_talks, "talks", who, patron.id
        ):
            night.suspect(patron, rules.tattled_heat, Offence.BRIBE)
            night.tell(
                patron, Notice(What.BRIBE_BETRAYED, -bribe.amount, who, figure=rules.tattled_heat)
            )
        else:
            night.tell(patron, _bought(night, patron, bribe))


def _try_the_magistrate(night: Night, patron: Patron, amount: int) -> None:
    rules = night.forest.rules
    if night.chance(rules.magistrate_refuses, "honour", patron.id):
        night.spurned[patron.id] += amount
        night.tell(patron, Notice(What.BRIBE_BETRAYED, -amount, THE_MAGISTRATE))
    else:
        night.doubts[patron.id] += amount // rules.pebbles_a_doubt
        night.tell(patron, Notice(What.MAGISTRATE_BRIBED, -amount))


def _bought(night: Night, patron: Patron, bribe: Bribe) -> Notice:
    who, cost = bribe.creature, -bribe.amount
    if bribe.purpose is Purpose.FAVOUR:
        warmth = bribe.amount // night.forest.rules.pebbles_a_feeling
        night.stir(who, patron.id, warmth, "you were generous")
        return Notice(What.FAVOUR_BOUGHT, cost, who)
    if bribe.purpose is Purpose.SILENCE:
        if who not in patron.silenced:
            patron.silenced.append(who)
        return Notice(What.SILENCE_BOUGHT, cost, who)
    said = _last_whisper(night, patron, who)
    if said is None:
        return Notice(What.NAME_BOUGHT, cost, who)
    return Notice(What.NAME_BOUGHT, cost, who, said.good, said.direction, rival=said.patron)


def _last_whisper(night: Night, asker: Patron, creature: str) -> Whisper | None:
    heard = [
        (it.day, Whisper(patron.id, creature, it.good, it.direction))
        for patron in night.patrons
        for it in patron.rumours
        if it.hearer == creature and patron is not asker
    ]
    return max(heard, key=lambda it: it[0])[1] if heard else None
