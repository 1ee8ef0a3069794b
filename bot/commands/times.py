"""Lengths of time, hours and time zones, as people type them."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.commands.reading import tidy
from engine.core.world import Refusal

_FURTHEST = timedelta(days=14)
_UNITS = {"seconds": 1, "secs": 1, "minutes": 60, "mins": 60, "hours": 3600, "hrs": 3600}
_UNITS |= {"days": 86_400}
_LENGTH = re.compile(r"(\d{1,7}(?:[.,]\d{1,2})?|an?(?= )) ?([a-z]+)(?:,| and)? ?")
_HOUR = re.compile(
    r"(?P<hour>\d{1,2})(?:[:.h]?(?P<minute>\d\d)|(?P<h>h))? ?(?:(?P<half>[ap])\.?m?\.?)?"
)
_NAMED_HOURS = {"noon": "12:00", "midday": "12:00", "midnight": "0:00"}
_WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def length(typed: str) -> int:
    """In seconds."""
    text, seconds = tidy(typed), 0.0
    unclear = Refusal("Give a length with its unit, such as 90s, 5 minutes or 1h 30m.")
    if not text or _LENGTH.sub("", text):
        raise unclear
    for number, unit in _LENGTH.findall(text):
        if not (each := next((it for name, it in _UNITS.items() if name.startswith(unit)), 0)):
            raise unclear
        seconds += each * (1 if number.isalpha() else float(number.replace(",", ".")))
    return round(seconds)


def hour(typed: str) -> time:
    text = tidy(typed)
    if found := _HOUR.fullmatch(_NAMED_HOURS.get(text, text)):
        number, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
        if half and 1 <= number <= 12 and minute < 60:
            return time(number % 12 + 12 * (half == "p"), minute)
        # A bare 8 could be morning or evening.
        if not half and number < 24 and minute < 60 and (number > 12 or any(found.groups()[1:])):
            return time(number, minute)
    raise Refusal("Give an hour such as 20:00 or 8pm, with its time zone in `time_zone`.")


def moment(typed: str, zone: str | None, now: float) -> float:
    """A time to come, in Unix time: "in 30 minutes", "8pm", "friday 20:00", "2027-01-31 8pm"."""
    text = tidy(typed)
    if stamp := re.fullmatch(r"<t:(\d{1,11})(?::\w)?>", typed.strip()):
        at = float(stamp[1])
    elif text.startswith("in ") or re.search(r"\d ?(min|hour|hr|m$)", text):
        at = now + length(text.removeprefix("in "))
    elif re.fullmatch(r"\d{1,2} ?h", text):
        raise Refusal(f"That could be an hour or a wait. Say “in {text}”, or give it as 20:00.")
    elif zone:
        at = _on_the_clock(text, datetime.fromtimestamp(now, ZoneInfo(zone)))
    else:
        raise Refusal(
            "The wood has no time zone yet. Say how long from now, such as: in 30 minutes. "
            "Or an admin can give `time_zone` too."
        )
    if not now < at <= now + _FURTHEST.total_seconds():
        raise Refusal(f"Choose a time to come, within {_FURTHEST.days} days.")
    return at


def _on_the_clock(text: str, now: datetime) -> float:
    words = [it for it in text.replace(",", " ").split() if it not in ("at", "on", "this")]
    days = [now.date() + timedelta(n) for n in range(_FURTHEST.days + 1)]
    named = {word: [it for it in days if _names(word, it, now.date())] for word in words}
    at = hour(" ".join(word for word in words if not named[word]))
    if "tonight" in words and at.hour < 12:
        raise Refusal("That hour is not tonight. Give it as 8pm or 20:00.")
    meant = next(filter(None, named.values()), days)
    hours = [datetime.combine(it, at, now.tzinfo).timestamp() for it in meant]
    return next((it for it in hours if it > now.timestamp()), hours[0])


def _names(word: str, day: date, today: date) -> bool:
    near = {"today": 0, "tonight": 0, "tomorrow": 1}.get(word)
    weekday = len(word) > 2 and _WEEK[day.weekday()].startswith(word)
    return weekday or word == day.isoformat() or near == (day - today).days


def zone(typed: str) -> str:
    """By its whole name, or its city's. An abbreviation would not know of daylight time."""
    wanted = _plain(typed)
    found = [it for it in _zones() if wanted == _plain(it)]
    found = found or [it for it in _zones() if wanted == _plain(it.rpartition("/")[2])]
    if not found:
        raise Refusal("Name a time zone by its city, such as Europe/London or New York.")
    return min(found, key=len)


def zones_like(typed: str) -> list[str]:
    return [it for it in _zones() if _plain(typed) in _plain(it)]


@cache
def _zones() -> list[str]:
    """Etc/GMT+2 is left out, as it means the opposite of what it seems to."""
    named = (it for it in available_timezones() if "/" in it and not it.startswith("Etc/"))
    return ["UTC", *sorted(named)]


def _plain(name: str) -> str:
    return " ".join(name.replace("_", " ").casefold().split())
