"""New rumours: the creature stakes on each, and the commoners pile in."""

from collections.abc import Sequence

from engine.wood.night import Night
from engine.wood.phrases import Source
from engine.wood.rulebook import third
from engine.wood.rumours.choosing import is_believed
from engine.wood.rumours.pieces import Belief, Bet, Pitched, Rumour, Word
from engine.wood.schemes import ally
from engine.wood.state import Forest, Patron

UNSPREAD = "staked nothing, as the rumour was never spread"


def spread(night: Night, chosen: Sequence[tuple[Patron, Pitched]], bets: Sequence[Bet]) -> None:
    forest, rumours = night.forest, {}
    for patron, whisper in chosen:
        followed = [bet for bet in bets if bet.good is whisper.good]
        if not forest.creatures[whisper.creature].banished:
            rumours[patron.id] = _rumour(night, patron, whisper, followed)
            continue
        for bet in followed:
            night.results[bet.creature]["bet"] = UNSPREAD
    forest.rumours = list(rumours.values())
    for patron in night.patrons:
        if it := patron.whisper:
            rumour = rumours.get(patron.id)
            believed = is_believed(forest, patron)  # which a bribe can bring about
            said = Word(
                forest.day,
                it.creature,
                False,
                it.good,
                it.direction,
                staked=rumour.wagers.get(it.creature, 0) if rumour else 0,
                withdrawn=it.withdrawn,
                pitch=it.pitch,
                spread=bool(rumour),
                points=it.points,
                believed=believed or it.belief >= Belief.BELIEVES,
            )
            patron.words.append(said)
            if believed and not rumour:
                why, *rival = _why_not(forest, it)
                lost = f"{it.creature.capitalize()} believed you, but {why}."
                night.tell(patron, 0, Source.TELLING, lost, *rival)


def _why_not(forest: Forest, whisper: Pitched) -> tuple[str, ...]:
    """And any rival that it names. It tells only what the day's rumours show to all."""
    if forest.creatures[whisper.creature].banished:
        return ("was ruined before it could tell",)
    for it in forest.rumours:
        if it.creature == whisper.creature:
            return "chose {0}'s story instead", it.teller
    if rumour := forest.rumour_on(whisper.good):
        return f"{whisper.good} can have one rumour, and {{0}}'s prevailed", rumour.teller
    return ("other whispers won the day",)


def _rumour(night: Night, patron: Patron, it: Pitched, bets: Sequence[Bet]) -> Rumour:
    forest, rules = night.forest, night.forest.rules
    for bet in bets:
        night.results[bet.creature]["bet"] = f"staked {bet.stake} on {bet.good} to {bet.direction}"
    night.bets += bets
    if it.sworn:
        patron.oaths.append(third(forest.day + 1, forest.days))
    echo = ally.echo(night, it.creature)
    piled = sum(bet.stake for bet in bets if bet.creature != it.creature)
    craze = min(rules.wildest_craze, piled // rules.pebbles_a_craze + rules.echo * bool(echo))
    return Rumour(
        teller=patron.id,
        creature=it.creature,
        good=it.good,
        direction=it.direction,
        pitch=it.pitch,
        aside=it.aside,
        appeal=it.appeal,
        sworn=it.sworn,
        stake=forest.stake(forest.day + 1) * (1 + it.sworn),
        wagers={bet.creature: bet.stake for bet in bets},
        on_margin=any(bet.on_margin for bet in bets),
        echo=echo,
        craze=it.direction.sign * craze,
        burns=patron.burns(it.creature),
    )
