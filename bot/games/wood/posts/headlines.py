"""The day's headline, when no narrator has written one."""

from bot.cards.text import called, capital, in_turn
from engine.wood.chapter.messages import Digest
from engine.wood.news import Happening
from engine.wood.trade.goods import Direction

# Some goods are plural and some are not, so none of these makes a good the subject of "is".
_LEGENDS = {
    Direction.RISE: (
        "Everyone always believed in {good}",
        "A fine day to have owned {good}",
        "No {good} to be had, at any sane price",
        "The wood loses its head over {good}",
        "Up with {good}, and no questions asked",
        "Suddenly, everyone needs {good}",
        "Experts explain {good}, afterwards",
    ),
    Direction.FALL: (
        "Nobody recalls recommending {good}",
        "The bottom falls out of {good}",
        "For sale: {good}, any offer",
        "A long way down for {good}",
        "The wood goes off {good}",
        "A minute's silence for {good}",
        "Holders of {good} ask for privacy",
    ),
}
_RUIN = {
    Happening.BANISHED: ("{who} leaves by the back path", "The wood is one {who} short"),
    Happening.DEFAULTED: ("{who} turns out both pockets", "{who} regrets to inform"),
    Happening.CALLED: ("{who} bet the burrow", "{who} was sure, this morning"),
}
_NEWSWORTHY_CALL = 200  # pebbles; a smaller loss yields the headline to a legend
_QUIET = (
    "Nothing happened, suspiciously",
    "A quiet day, by all accounts",
    "The wood holds its breath",
    "Tongues are limbering up",
)


def headline(event: Digest) -> str:
    turn = event.market.chapter * 3 + event.day
    big = [
        n for n in event.news if n.happening is not Happening.CALLED or n.figure >= _NEWSWORTHY_CALL
    ]
    for happening, phrases in _RUIN.items():
        if ruin := next((news for news in big if news.happening is happening), None):
            return in_turn(phrases, turn).format(who=called(ruin.creature))
    if not event.legends:
        return in_turn(_QUIET, turn)
    greatest = max(event.legends, key=lambda legend: legend.size)
    return capital(in_turn(_LEGENDS[greatest.direction], turn).format(good=greatest.good))
