"""Rumours in the channel: as they are spread, and as they end."""

from collections.abc import Iterator, Sequence

from bot.cards.card import Button, Section
from bot.cards.names import Names
from bot.cards.steps import step
from bot.cards.text import called, creature_name, plain, signed
from bot.games.wood.posts.room import Room
from bot.games.wood.words import craze, good_emoji, record
from engine.wood.rumours.pieces import Reckoning, Rumour
from engine.wood.trade.pieces import Legend
from engine.wood.views import Market


def buttons(rumour: Rumour) -> tuple[Button, Button]:
    good = rumour.good
    return Button(f"Back {good}", step("back", good)), Button(f"Call {good}", step("call", good))


def running(rumour: Rumour, market: Market, names: Names, room: Room, *, live: bool) -> Section:
    past = next((it.record for it in market.standings if it.patron == rumour.teller), ())
    teller = f"**{names[rumour.teller]}** {record(past)}".strip()
    who = called(rumour.creature)
    how = f"swept {who} away" if rumour.on_margin else f"told {who}"
    if rumour.burns:
        how = f"won back {who}, once burned" if rumour.burns == 1 else f"won back {who}, yet again"
    lines = [
        f"{teller} {how}{', and **swore: double stakes**' * rumour.sworn}:",
        f"> {room.quote(rumour.pitch)}",
        f"> PS: *{plain(rumour.aside)}*" if rumour.aside else "",
        f"Price already {craze(rumour)}" if rumour.craze and not room.brief else "",
    ]
    heading = f"{good_emoji(rumour.good)} {rumour.good.capitalize()} will {rumour.direction}"
    text = "\n".join(filter(None, lines))
    return Section(heading, text, rumour.creature, buttons(rumour) if live else ())


def reckoned(
    it: Reckoning, legends: Sequence[Legend], names: Names, room: Room, *, remark: bool
) -> Section:
    """The claim, a beat, the truth, and then the bill. A long side is only counted."""
    rumour, teller = it.rumour, names[it.rumour.teller]
    if not room.named:
        verdict = "✅ **{}** was right on" if it.true else "❌ **{}** lied on"
        return Section(
            "", f"{verdict.format(teller)} {rumour.good}: **{signed(it.gains[rumour.teller])}**"
        )
    claimed = f"{'swore' if rumour.sworn else 'said'} {rumour.good} would {rumour.direction}"
    if it.true:
        punch = "✅ **True.**"
    else:
        struck = any(legend.good is rumour.good for legend in legends)
        went = ("fell" if rumour.direction.sign > 0 else "rose") if struck else "never moved"
        punch = f"❌ **{'Perjury' if rumour.sworn else 'A lie'}!** It {went}."
    lines = [
        f"**{teller}** {claimed}…",
        f"{punch} {names.spoken(rumour.teller)} nets **{signed(it.gains[rumour.teller])}**",
        *_sides(it, names, room.named),
    ]
    if remark:
        said = it.remark.text.format(names.spoken(rumour.teller))
        lines.append(f"> {creature_name(rumour.creature)}: “{said}”")
    return Section("", "\n".join(lines))


def _sides(it: Reckoning, names: Names, named: int) -> Iterator[str]:
    for verb, who in (("Backed", it.backers), ("Called", it.callers)):
        if who:
            side = ", ".join(names[it] for it in who) if len(who) <= named else f"by {len(who)}"
            yield f"{verb}{':' * (len(who) <= named)} {side} (**{signed(it.gains[who[0]])}**)"
