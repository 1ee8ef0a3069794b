"""What only Discord has to say: replies to admins, and word of its own mishaps."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from bot.cards.card import Button, Card, Choice, Deadline, File, Section, Select, Tone, Weight
from bot.cards.steps import TODAY
from bot.cards.text import count, plain, span
from engine.council import ModelHealth, ModelState
from engine.runtime import Status
from engine.store import Lobby, Openers, Pause, Settings, Wording

ADVANCED = Card("Dusk is falling", "Watch the channel for what comes of it.")
PAUSED = Card("The clock is stopped", "`/wood resume` goes on with the time that was left.")
RESUMED = Card("The clock runs again", "The day goes on with the time that it had left.")
ENDED = Card("The game is over", "`/wood start` opens the next chapter.")
NOT_ENDED = Card("The game goes on", "Nothing has changed.")
BEGUN = Card("The clock is running", "Latecomers can still join.")
FOREST_CHOSEN = Card("Your commands here now go to that forest", "`/forest` changes it again.")

_mishap = partial(Card, tone=Tone.REFUSAL)
refused = partial(_mishap, "Nothing has changed")

DM_MISSED = _mishap(
    "A letter could not reach you",
    "You miss nothing: in the game's channel, **My day** has your omens and news. "
    "If your DMs are closed, this server's privacy settings can open them.",
)
DM_MISSED_IN_PUBLIC = _mishap(
    "The post cannot find your door",
    "Your DMs are not arriving. Each dawn, your omens and news are here, for your eyes alone.",
    rows=((TODAY,),),
)
_WORDINGS = {Wording.OWN: "own, or ready-made", Wording.READY_MADE: "ready-made only"}

BLOCKED = _mishap(
    "A post was held back",
    "AutoMod or Discord's link filter blocked it. The game goes on: see `/market` and `/ledger`.",
)
FAULT = _mishap(
    "Something snapped in the undergrowth",
    "The fault is the bot's, and is in its log. `/ledger` shows whether your move was made.",
)
OUTDATED = _mishap(
    "That command has changed", "Nothing was done. Reload Discord, and try it again."
)
STOPPING = _mishap("The bot is stopping", "Nothing was done. Try again when it is back.")
CUT_OFF = _mishap(
    "The bot is stopping", "When it is back, `/ledger` shows whether your move was made."
)
PAGES_GONE = _mishap("Those pages have blown away", "Ask again for fresh ones.")

_PAUSES = {
    Pause.ADMIN: "Paused by an admin.",
    Pause.FAULT: "Paused after a fault in the bot. Nothing is lost.",
    Pause.CHANNEL_LOST: "Paused, since the bot could not post in its channel.",
    Pause.REMOVED: "Paused, since the bot was removed from this server.",
}
_MODEL_STATES = {
    ModelState.WAITING: "not up yet, so instinct stands in",
    ModelState.WARMING: "warming up",
    ModelState.READY: "ready",
    ModelState.RESTING: "failing, so instinct stands in",
}
_LOST = (
    "The channel is deleted or shut to the bot. Mend its permissions, or choose another with "
    "`/wood settings channel`."
)


def started(game: str, channel: str, lobby: Lobby | None) -> Card:
    text = f"Its post in <#{channel}> lets everyone in."
    if lobby and lobby.begins_at:
        text += f" It begins <t:{lobby.begins_at:.0f}:F>, or when you press **Begin** there."
    elif lobby:
        text += " Press **Join** there, and **Begin** once your friends have."
    return Card(f"{game} is open", text, tone=Tone.FESTIVE)


def really_end(game: str, untitled: str) -> Card:
    buttons = Button("End it now", "end/now", Weight.GRAVE), Button("Play on", "end/no")
    text = (
        "Everything is settled as it stands, and the secrets come out. It cannot be undone. "
        f"{untitled} gives no titles."
    )
    return Card(f"End {game}?", text, rows=(buttons,))


def kicked(mention: str) -> Card:
    return Card(
        "A seat is empty",
        f"{mention} is out until the next chapter opens. A join role can keep them out for good.",
    )


def which_forest(names: Mapping[str, str]) -> Card:
    choices = [Choice(name or "A server", f"forest/{forest}") for forest, name in names.items()]
    text = "Commands typed here go to the one you choose. `/forest` changes it."
    return Card("Which forest do you mean?", text, rows=(Select("Your forests", tuple(choices)),))


def observatory(link: str, *, local_network: bool) -> Card:
    who = "Anyone on the bot's own network" if local_network else "Anyone"
    text = f"<{link}>\n{who} can watch the forest with this link. It shows no live secret."
    return Card("The observatory", text)


def keepsake(file: File) -> Card:
    text = "Download it, and open it in any browser. It needs no network."
    return Card("The whole story", text, tone=Tone.FESTIVE, file=file)


def observatory_unpublished(link: str | None) -> Card:
    """Only an admin, who may be at the bot's machine, is given the `link`."""
    text = "Only the bot's own machine can open it so far."
    if link is None:
        return Card("The observatory is not published", f"{text} An admin can ask the bot's host.")
    return Card(
        "The observatory is not published",
        f"{text} There, it is at <{link}>\nTo let players in, the host puts it behind an HTTPS "
        "proxy or tunnel, sets `WOOD_OBSERVATORY_URL` to that address, and restarts the bot.",
    )


def settings(status: Status, usual_days: int, *, saved: bool) -> Card:
    chosen = status.settings
    lines = {
        "Channel": f"<#{chosen.channel}>" if chosen.channel else "the first `/wood start` sets it",
        "Pace": _pace(chosen),
        "Time zone": plain(chosen.time_zone or "none"),
        "Days": chosen.days or usual_days,
        "Table": f"up to {count(chosen.table, 'Patron')}",
        "House Patrons": f"fill it to {min(chosen.house, chosen.table)}"
        if chosen.house
        else "none",
        "Words": _WORDINGS[chosen.words],
        "Tables are opened by": "anyone" if chosen.openers is Openers.ANYONE else "admins",
        "Join role": _role(chosen.join_role),
        "Game-master role": _role(chosen.master_role),
        "Observatory": "on; `/observatory` gives its link" if chosen.observatory_key else "off",
    }
    text = "\n".join(f"**{name}:** {value}" for name, value in lines.items())
    if status.channel_lost:
        text += f"\n\n{_LOST}"
    if status.pause:
        text += "\n\nThe game is paused. `/wood resume` goes on."
    footer = "A new pace holds from the next dawn; days, table and house from the next chapter."
    return Card("Settings saved" if saved else "Settings", text, footer=footer)


def _pace(chosen: Settings) -> str:
    if chosen.dusk_at:
        return f"one dusk a day, at {chosen.dusk_at:%H:%M}"
    return f"{span(chosen.seconds)} a day" + f" ({chosen.pace})" * (not chosen.day_length)


def status(now: Status, when: str, models: Sequence[ModelHealth]) -> Card:
    minds = "\n".join(map(_model, models)) or "None is seated: every creature acts on instinct."
    post = f"{now.waiting:,} waiting, {now.set_aside:,} set aside."
    if now.set_aside:
        post += " Closed DMs are the usual cause, and those Patrons still have `/ledger`."
    running = now.deadline is not None and not now.dusk
    return Card(
        when or "No game is on",
        " ".join(_clock(now)),
        sections=(Section("Models", minds), Section("Undelivered messages", post)),
        deadline=Deadline("It ends", now.deadline) if running and now.deadline else None,
    )


def _clock(now: Status) -> list[str]:
    lost = [_LOST] if now.channel_lost else []
    if now.moment is None:
        return [*lost, "`/wood start` opens a chapter."]
    if now.pause:
        left = _span(now.seconds_left)
        return [_PAUSES[now.pause], *lost, f"`/wood resume` goes on, with {left} left."]
    if now.roll and (lobby := now.roll.lobby):
        fate = "It begins" if lobby.begins_at else "If nothing happens, it closes"
        return [f"The lobby is waiting for Begin. {fate} in {_span(now.seconds_left)}."]
    return ["Dusk is falling." if now.dusk else "The clock is running."]


def _model(model: ModelHealth) -> str:
    line = f"**{plain(model.name, 40)}:** {_MODEL_STATES[model.state]}."
    if model.calls:
        line += f" {model.fallback_share:.0%} of {count(model.calls, 'call')} fell to instinct."
    if model.median_ms:
        line += f" A reply takes {model.median_ms / 1000:.1f} s."
    return f"{line} Last fault: {plain(model.last_fault, 200)}" if model.last_fault else line


def _role(role: str | None) -> str:
    return f"<@&{role}>" if role else "none"


def _span(seconds: float) -> str:
    for noun, length in (("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return count(round(seconds / length), noun)
    return count(math.ceil(seconds), "second")
