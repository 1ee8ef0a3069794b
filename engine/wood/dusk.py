"""The end of a day, in the order of the rules."""

from collections.abc import Sequence

from engine.core.world import Dusk, Event, Result
from engine.wood.chapter import dawn, digest, finale
from engine.wood.court import magistrate
from engine.wood.creatures import feelings, larder, menus, ruin, work
from engine.wood.creatures.menus import Intent
from engine.wood.creatures.outlook import outlooks
from engine.wood.night import Night
from engine.wood.rumours import choosing, judging, spreading
from engine.wood.schemes import ally, bend, bribe, denounce, haggle, lend, tip
from engine.wood.state import Forest
from engine.wood.trade import auction, legends, positions


def fall(forest: Forest, dusk: Dusk) -> Result:
    night, day, last = Night(forest), forest.day, forest.day == forest.days
    # Creatures decide on the day as they were asked about it, before the night changes it.
    believed = choosing.chosen(forest)
    intents = [menus.decide(outlook, dusk.answers) for outlook in outlooks(forest)]

    # 1. Schemes take effect.
    for scheme in (lend, haggle, bribe, bend, ally, denounce):
        scheme.carry_out(night)
    # 2. Those who cash out are paid.
    positions.cash_out(night)
    # 3. Legends land, and crazes burst.
    legends.land(night)
    # 4. Rumours are judged, and yesterday's bets close.
    judging.judge(night)
    positions.close(night)
    tip.come_due(night)
    # 5. The creatures' own day goes on.
    _live(night, intents, dusk)
    # 6. The court sits.
    magistrate.sit(night, dusk.answers, last=last)
    # 7. Today's bets fill.
    positions.fill(night)
    # 8. New rumours spread.
    spreading.spread(night, believed, [it.bet for it in intents if it.bet])

    for stall in forest.stalls.values():
        stall.history.append(stall.price)
    finale.take_note(forest)
    if not last:
        dawn.break_day(forest)
    events: list[Event] = [digest.write(night, day, intents, dusk), *night.posts]
    events += finale.close(forest) if last else dawn.letters(forest)
    return Result(events=events, results=night.results)


def _live(night: Night, intents: Sequence[Intent], dusk: Dusk) -> None:
    work.labour(night, {it.outlook.character.id: it.job for it in intents}, dusk.reports)
    larder.harvest(night)
    auction.clear(night, [lot for it in intents for lot in (it.buy, it.sell) if lot])
    larder.sup(night)
    ruin.present_bills(night)
    haggle.come_due(night)
    lend.come_due(night)
    ruin.wind_up(night)
    larder.buy_keepsakes(night)
    larder.pay_tithes(night)
    feelings.move(night)


def cut_short(forest: Forest) -> Result:
    """An admin has ended the chapter. All that is staked is void, but an open case is tried."""
    for patron in forest.patrons.values():
        scheme = patron.plan and patron.plan.scheme
        if not (isinstance(scheme, bribe.Bribe) and scheme.for_the_trial):
            patron.plan = None
        patron.orders, patron.answers = {}, {}
    night = Night(forest)
    if forest.cases:
        bribe.carry_out(night)
        magistrate.sit(night, {}, last=True)
        finale.take_note(forest)
    return Result(events=[*night.posts, *finale.close(forest, cut_short=True)])
