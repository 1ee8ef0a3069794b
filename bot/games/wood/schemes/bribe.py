"""What is said of `/bribe`, and what it asks."""

from collections.abc import Iterator

from bot.cards.card import Button, Weight
from bot.cards.choosers import Candidate
from bot.cards.steps import step
from bot.cards.text import called
from bot.commands.context import Context
from bot.commands.fields import by_name, creature_names, named, sum_of_pebbles
from bot.commands.forms import Field, Need, Values
from bot.games.wood import fields
from bot.games.wood.schemes.card import Idea, SchemeCard
from engine.core.cast import MAGISTRATE
from engine.wood.court.pieces import THE_MAGISTRATE
from engine.wood.creatures.pieces import Trust
from engine.wood.rulebook import Rulebook
from engine.wood.schemes.bribe import Bribe, Purpose, bounds
from engine.wood.trade.goods import MAKES
from engine.wood.views import Ledger, WoodView


def _takers(ctx: Context[WoodView], values: Values) -> Iterator[Candidate]:
    yield from fields.council(ctx, values)
    yield Candidate(THE_MAGISTRATE, MAGISTRATE, "lowers your fine, if she takes it")


def _purposes(ctx: Context[WoodView], values: Values) -> Iterator[Candidate]:
    if values["creature"] == THE_MAGISTRATE:
        yield Candidate(Purpose.FAVOUR, "Her lenience")
        return
    if ctx.view.ledger.case:
        yield Candidate(Purpose.SILENCE, "Its vote", "at your trial", Weight.MAIN)
    yield Candidate(Purpose.FAVOUR, "Its ear", "for today's whisper, if it listens")
    yield Candidate(Purpose.NAME, "Names", "who whispers to it today, and what")


def _largest_bribe(ctx: Context[WoodView], values: Values) -> int:
    return min(bounds(ctx.view.rules, values["purpose"])[1], ctx.view.ledger.free)


def _bribes(ctx: Context[WoodView], values: Values) -> Iterator[Candidate]:
    least, most = bounds(ctx.view.rules, values["purpose"])
    sizes = {most: "hard to refuse", (least + most) // 2: "handsome", least: "the least it takes"}
    for amount in sorted(sizes):
        yield Candidate(str(amount), f"{amount:,}", sizes[amount])


_HER_NAMES = {THE_MAGISTRATE: (MAGISTRATE, THE_MAGISTRATE, "the magistrate", "sedge")}
_read_taker = by_name(creature_names(MAKES) | _HER_NAMES, "anyone who takes bribes")
_TAKER = Field("creature", "Bribe whom?", _read_taker, _takers, choices=(*MAKES, THE_MAGISTRATE))


_PURPOSES = {
    Purpose.FAVOUR: ("favour", "favor", "ear"),
    Purpose.NAME: ("name", "names"),
    Purpose.SILENCE: ("silence", "vote"),
}
_PURPOSE = named("purpose", "For what?", _PURPOSES, _purposes, Need.SUGGESTED)


def _idea(ledger: Ledger, rules: Rulebook) -> Idea | None:
    wavering = {who: -it for who, it in ledger.leanings.items() if -rules.most_bribe <= it < 0}
    hostile = {it.creature for it in ledger.regards if it.trust is Trust.HOSTILE}
    if not (jurors := wavering.keys() - hostile) or ledger.free < rules.most_bribe:
        return None
    who = max(sorted(jurors), key=wavering.__getitem__)  # a defence may win the others
    button = Button(f"Bribe {called(who)}", step("bribe", who, Purpose.SILENCE, rules.most_bribe))
    return Idea(f"{rules.most_bribe} pebbles might buy a juror.", button, urgency=3)


CARD = SchemeCard(
    lesson=6,
    emoji="💰",
    gist="Buy a creature's ear, its vote, or what it has heard",
    gains=lambda _: "belief in tonight's whisper, a juror's mercy, or the names behind whispers.",
    risks=lambda r: (
        f"a hostile creature tells {r.hostile_talks}% of the time, and the magistrate "
        f"shows the jury {r.magistrate_refuses}% of her gifts."
    ),
    asks=(_TAKER, _PURPOSE, sum_of_pebbles(_largest_bribe, _bribes)),
    move=lambda patron, creature, purpose, amount: Bribe(patron, creature, amount, purpose),
    idea=_idea,
)
