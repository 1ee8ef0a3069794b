"""The channel's one post a day: who lied and who paid, and then the new rumours."""

from collections.abc import Iterator

from bot.cards.card import Button, Card, Section, Weight
from bot.cards.layout import fullest, section
from bot.cards.names import HOUSE_MARK, Names
from bot.cards.steps import READY, TODAY
from bot.cards.telling import Telling
from bot.cards.text import bare, count, place, speech
from bot.games.wood.posts import rumours
from bot.games.wood.posts.headlines import headline
from bot.games.wood.posts.news import news_lines
from bot.games.wood.posts.room import CROWDED, Room, in_full
from bot.games.wood.words import good_emoji, said, terms
from engine.core.world import HOUSE
from engine.wood.chapter.messages import Digest
from engine.wood.rulebook import Rulebook
from engine.wood.rumours.pieces import Rumour
from engine.wood.views import Market

_USUAL, _BESIDE_THE_COURT, _MOST = 120, 145, 205  # words
_RANKS_SHOWN = 3
_TAUGHT_FOR = 2  # days
_WHISPER = Button("Whisper", "whisper", Weight.MAIN)
_MARKET = Button("Market", "market")


_PLEASANT = (Room(4, 2, 5), Room(2, 1, 3), Room(1, 1, 3))
_CRAMPED = (
    Room(1, 1, 2, brief=True),
    Room(1, 0, 1, brief=True),
    *(Room(0, 0, 0, brief=True, quoted=words) for words in (40, 20, 15, 10, 6)),
)


def digest(event: Digest, telling: Telling[Rulebook]) -> Card:
    """With the court's post and a dawn's letter, it stays within 300 words."""
    most = _BESIDE_THE_COURT if event.court and len(event.market.standings) > CROWDED else _MOST
    rooms = (*((it, _USUAL) for it in _PLEASANT), *((it, most) for it in _CRAMPED))
    return fullest((told(event, telling, room), words) for room, words in rooms)


def told(event: Digest, telling: Telling[Rulebook], room: Room) -> Card:
    market, names = event.market, telling.names
    playing = event.day < market.days
    live = playing and telling.roll is not None  # an old post sheds its buttons
    last = event.day + 1 == market.days
    small = [f"Dusk, day {event.day} of {market.days}"]
    small += [f"called by {names.bare(event.hurried_by)}"] if event.hurried_by else []
    small += [f"headline by {bare(telling.mind, 32)}"] if telling.line else []
    stakes = {_unsworn(it) for it in market.rumours}
    if event.day > _TAUGHT_FOR and room is not _PLEASANT[0]:  # they are told when they change
        stakes -= {_unsworn(it.rumour) for it in event.reckonings}
    cut = room.brief or len(_news(event, names)) > room.talk
    more = [in_full(market.chapter, event.day)] if cut else [_MARKET] * live
    moves = [*[_WHISPER] * (not last), TODAY, READY]
    return Card(
        speaker=" · ".join(small),
        title=bare(telling.line, 200) or headline(event),
        sections=(
            *_reckonings(event, names, room),
            *section("", _talk(event, names, room)),
            *(rumours.running(it, market, names, room, live=live) for it in market.rumours),
            *section("", _ranks(market, names) if playing else ()),
        ),
        deadline=telling.waiting(
            "The last dusk falls" if last else "Dusk falls", max(2, room.named + 1)
        )
        if playing
        else None,
        footer=terms(telling.rules, min(stakes)) if stakes and room.named else "",
        rows=tuple(filter(None, [(*moves * live, *more)])),
    )


def _unsworn(rumour: Rumour) -> int:
    return rumour.stake // (1 + rumour.sworn)


def _reckonings(event: Digest, names: Names, room: Room) -> Iterator[Section]:
    """The truths first, and the dearest lie last, where it lands hardest."""
    ordered = sorted(
        event.reckonings, key=lambda it: (not it.true, abs(it.gains[it.rumour.teller]))
    )
    for left, it in zip(range(len(ordered), 0, -1), ordered, strict=True):
        remark = left <= room.remarks
        yield rumours.reckoned(it, event.legends, names, room, remark=remark)


def _talk(event: Digest, names: Names, room: Room) -> Iterator[str]:
    """Legends and small talk are for nights that have nothing better."""
    house = [it.patron for it in event.market.standings if it.patron.startswith(HOUSE)]
    if event.day == 1 and house:
        yield f"{HOUSE_MARK} marks the house's own players, who fill {count(len(house), 'seat')}."
    if event.legends and not (event.reckonings or room.brief):
        it = max(event.legends, key=lambda legend: legend.size)
        yield f"{good_emoji(it.good)} **{it.title}.** {it.tale} *After {it.after.rstrip('.')}.*"
    lines = _news(event, names)
    yield from lines[: room.talk]
    if not (lines or event.reckonings or room.brief):
        for voice in event.voices:
            yield "> " + speech(voice.creature, voice.line, voice.mind, authored=voice.authored)
    if event.day < event.market.days and not event.market.rumours:
        yield "No rumours today: nobody was believed."


def _news(event: Digest, names: Names) -> list[str]:
    return [*news_lines(event.news, event.day), *(said(it, names) for it in event.scandals)]


def _ranks(market: Market, names: Names) -> Iterator[str]:
    """The podium, and whoever is last."""
    standings = sorted(market.standings, key=lambda standing: standing.rank)
    shown = standings[:_RANKS_SHOWN] + standings[_RANKS_SHOWN:][-1:]
    if any(it.rank > 1 for it in standings):
        yield " · ".join(f"{place(it.rank)}\N{NO-BREAK SPACE}{names[it.patron]}" for it in shown)
