"""The wood, as the fronts get it."""

from bot.game import Game
from bot.games.wood.cards import CARDS
from bot.games.wood.help import TOPICS
from bot.games.wood.pages import PAGES
from bot.games.wood.schemes import SCHEMES
from bot.games.wood.verbs import countering, court, looking, seating, trading, whispering
from engine.wood import Wood

WOOD = Wood()
GAME = Game(
    world=WOOD,
    verbs=(
        *seating.VERBS,
        *looking.VERBS,
        *whispering.VERBS,
        *trading.VERBS,
        *(card.verb(kind) for kind, card in SCHEMES.items()),
        *countering.VERBS,
        *court.VERBS,
    ),
    cards=CARDS,
    pages=PAGES,
    topics=TOPICS,
    about="Open a chapter's lobby. The first one makes this the game's channel",
    title="Chapter",
    days=range(WOOD.rules.fewest_days, WOOD.rules.most_days + 1),
    usual_days=WOOD.rules.days,
    example="whisper oona honey rise",
    untitled="A chapter ended in its first half",
    names_who_hurried=True,
)
