"""The day's public account, built from what anyone in the wood could have seen."""

from collections.abc import Mapping, Sequence

from engine.core.question import Answer
from engine.core.world import EVERYONE, Dusk
from engine.wood import looking
from engine.wood.chapter.messages import Digest
from engine.wood.creatures import voices
from engine.wood.creatures.menus import Intent
from engine.wood.creatures.pieces import Remark
from engine.wood.creatures.voices import Occasion
from engine.wood.news import Happening
from engine.wood.night import Night
from engine.wood.trade.goods import GOODS
from engine.wood.trade.pieces import Clearing

_WEIGHT = {happening: place for place, happening in enumerate(Happening)}


def write(night: Night, day: int, intents: Sequence[Intent], dusk: Dusk) -> Digest:
    return Digest(
        audience=EVERYONE,
        day=day,
        clearings=tuple(Clearing(good, *night.forest.stalls[good].history[-2:]) for good in GOODS),
        legends=tuple(night.legends.values()),
        sales=tuple(night.sales),
        bets=tuple(night.bets),
        news=tuple(sorted(night.news, key=lambda news: _WEIGHT[news.happening])),
        voices=_voices(night, day, intents, dusk.answers),
        market=looking.market(night.forest),
        reckonings=tuple(night.reckonings),
        scandals=tuple(night.scandals),
        hurried_by=dusk.hurried_by,
        court=bool(night.posts),
    )


def _voices(
    night: Night, day: int, intents: Sequence[Intent], answers: Mapping[str, Answer]
) -> tuple[Remark, ...]:
    council = {it.outlook.character.id: it for it in intents if it.outlook.makes}
    seed = night.forest.seed
    who = voices.speaker(seed, day, council)
    return (voices.speak(who, answers.get(who), _occasion(council[who]), seed, day),)


def _occasion(intent: Intent) -> Occasion:
    if intent.bet:
        return Occasion.BET
    if intent.outlook.mood < 40:
        return Occasion.HUNGRY
    return Occasion.MARKET
