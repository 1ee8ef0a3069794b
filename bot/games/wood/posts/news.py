"""The news that Patrons must hear: ruin and pacts. The rest is in the observatory."""

from collections.abc import Sequence

from bot.cards.text import called, in_turn
from engine.wood.news import Happening, News

_NEWS = {
    Happening.BANISHED: ("**{who} cannot pay, and is banished.** The jury is one short.",),
    Happening.DEFAULTED: ("**{who} cannot pay,** and stays only because somebody must.",),
    Happening.CALLED: (
        "{who} lost {figure:,} on {good}, much of it borrowed. Also some dignity.",
        "The caravan called on {who} for {figure:,}, and would not wait.",
    ),
    Happening.COVERED: ("{other} paid {figure:,} to save {who}, and will mention it.",),
    Happening.PACT_MADE: (
        "{who} and {other} make a pact, and now finish each other's rumours.",
        "{who} and {other} make a pact, and call it friendship.",
    ),
    Happening.PACT_BROKEN: ("{who} and {other} end their pact, and divide the spoons.",),
}


def news_lines(news: Sequence[News], day: int) -> list[str]:
    return [
        in_turn(_NEWS[it.happening], day).format(
            who=called(it.creature),
            other=called(it.other) if it.other else "",
            good=it.good,
            figure=it.figure,
        )
        for it in news
        if it.happening in _NEWS
    ]
