"""The first phase: everyone picks a clearing, and one duck does mischief."""

from collections import Counter
from collections.abc import Mapping

from engine.core.chance import roll
from engine.core.question import Menu, Option
from engine.core.world import EVERYONE
from engine.moot import wording
from engine.moot.knowledge import Knowledge
from engine.moot.messages import MischiefFound
from engine.moot.rulebook import CLEARINGS
from engine.moot.sitting import Results, Sitting
from engine.moot.state import Account, Deed, Role, Round

_POUNCE, _STALK = "pounce", "stalk"


def menus(mind: Knowledge) -> tuple[Menu, ...]:
    paths = sorted(CLEARINGS, key=lambda place: mind.whim("path", place))[: mind.rules.paths]
    go = Menu("go", tuple(_path(mind, place) for place in paths))
    if mind.plot is None:
        return (go,)
    plans = (
        Option(
            _POUNCE, "waylay a goose where you go, even in company", utility=mind.character.boldness
        ),
        Option(_STALK, "leave your path to follow a lone goose", utility=0.3 + mind.whim("plan")),
    )
    return go, Menu("plan", plans)


def _path(mind: Knowledge, place: str) -> Option:
    chores = CLEARINGS[place]
    daring = (mind.character.boldness - 0.5) * chores
    detail = "near, light work" if chores == 1 else "far, much to do"
    return Option(place, detail, reward=chores, utility=daring + mind.whim("go", place))


def settle(sitting: Sitting) -> tuple[MischiefFound, Results]:
    game, board, rules = sitting.game, sitting.game.board, sitting.rules
    places = {creature: answer.choice["go"] for creature, answer in sitting.answers.items()}
    culprit, victim = _mischief(sitting, places)
    places[culprit] = places[victim or culprit]
    round_ = Round(board.round, places[culprit], victim)
    if victim:
        board.gone[victim] = Role.GOOSE
        del places[victim]
    sights = {creature: _sight(sitting, places, culprit, creature) for creature in places}
    board.rounds.append(round_)
    game.deeds.append(Deed(culprit, sights, _cover(sitting, places, culprit)))

    # Ducks work too, to keep up appearances, so the count gives nobody away.
    done = sum(CLEARINGS[place] for place in places.values() if place != round_.scene)
    spoiled = 0 if victim else rules.spoiled_chores
    board.chores = max(0, min(rules.chores, board.chores + done - spoiled))

    event = MischiefFound(
        audience=EVERYONE,
        round=round_.number,
        scene=round_.scene,
        victim=victim,
        text=wording.news(round_),
        chores=board.chores,
        chores_needed=rules.chores,
        present=board.present,
    )
    results = {who: {"go": f"was {wording.whereabouts(sight)}"} for who, sight in sights.items()}
    if victim:
        results[victim] = {"go": f"was waylaid by {wording.name(culprit)}"}
    for duck in sitting.ducks:
        results[duck]["plan"] = wording.deed(round_) if duck == culprit else "left it to the other"
    return event, results


def _mischief(sitting: Sitting, places: Mapping[str, str]) -> tuple[str, str]:
    """The culprit and its victim. If neither duck finds one, the less watched spoils chores."""
    geese = [who for who in places if who not in sitting.ducks]
    crowds, flocks = Counter(places.values()), Counter(places[goose] for goose in geese)
    ducks = sorted(
        sitting.ducks, key=lambda duck: (flocks[places[duck]], sitting.minds[duck].whim("first"))
    )
    for duck in ducks:
        mind = sitting.minds[duck]
        prey = [goose for goose in geese if places[goose] == places[duck]]
        if sitting.answers[duck].choice["plan"] == _STALK and len(prey) != 1:
            found = mind.whim("trail") < sitting.rules.trail
            prey = [goose for goose in geese if found and crowds[places[goose]] == 1]
        if prey:
            return duck, min(prey, key=lambda who: mind.fondness(who) + mind.whim("prey", who) / 4)
    return ducks[0], ""


def _cover(sitting: Sitting, places: Mapping[str, str], culprit: str) -> str:
    """A clearing for the culprit to claim: with luck, one where nobody can say otherwise."""
    mind = sitting.minds[culprit]
    avoided = {places[duck] for duck in sitting.ducks}
    taken = set(places.values()) if mind.whim("cunning") < sitting.rules.cunning else set()
    return min(
        (place for place in CLEARINGS if place not in avoided),
        key=lambda place: (place in taken, mind.whim("cover", place)),
    )


def _sight(sitting: Sitting, places: Mapping[str, str], culprit: str, creature: str) -> Account:
    game, place = sitting.game, places[creature]
    company = tuple(who for who in places if places[who] == place and who != creature)
    lucky = roll(game.seed, "glimpse", game.board.day, creature) < sitting.rules.glimpse
    witness = lucky and culprit in company and creature not in game.ducks
    return Account(place, company, culprit if witness else "")
