from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.commands import times
from engine.core.world import Refusal

ZONE = "Europe/London"
NOW = datetime(2027, 3, 24, 18, 0, tzinfo=ZoneInfo(ZONE)).timestamp()  # a Wednesday


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        *(
            (it, 90)
            for it in ("90s", "90 seconds", "1.5 min", "1,5m", "1m30s", " 1 Minute 30 sec ")
        ),
        *((it, 5400) for it in ("1h30m", "1 hour and 30 minutes", "１．５ｈ", "1 hr, 30 mins")),  # noqa: RUF001
        ("an hour", 3600),
        ("2 days", 172_800),
    ],
)
def test_a_length_is_read_as_people_type_it(typed, seconds):
    assert times.length(typed) == seconds


@pytest.mark.parametrize("typed", ["", "5", "1:30", "-5m", "2 months", "soon", "1h30", "1,500s"])
def test_a_length_that_is_in_doubt_is_refused(typed):
    with pytest.raises(Refusal, match="unit"):
        times.length(typed)


@pytest.mark.parametrize(
    "typed", ["20:00", "8pm", "8 P.M.", "8:00 pm", "20.00", "20h", "2000", "20"]
)
def test_an_hour_is_read_as_people_type_it(typed):
    assert times.hour(typed) == time(20)


def test_twelve_oclock_is_read_rightly():
    hours = [times.hour(it).hour for it in ("12am", "midnight", "12pm", "noon")]
    assert hours == [0, 0, 12, 12]


@pytest.mark.parametrize("typed", ["8", "25:00", "13pm", "8:75", "8pm EST", "dusk", "8m"])
def test_an_hour_that_is_in_doubt_is_refused(typed):
    with pytest.raises(Refusal):
        times.hour(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((it, "24 18:30") for it in ("in 30 minutes", "30m", "18:30", "today at 6:30pm")),
        *((it, "24 20:00") for it in ("8pm", "tonight 8 pm", "in 2h", f"<t:{NOW + 7200:.0f}:F>")),
        *((it, "25 09:00") for it in ("9am", "Tomorrow 9:00", "thu, 9 am")),
        ("wednesday 9am", "31 09:00"),
        *((it, "28 20:00") for it in ("sunday 20:00", "2027-03-28 8pm")),  # the clocks go forward
    ],
)
def test_a_time_to_come_is_read_in_the_woods_own_zone(typed, meant):
    at = datetime.fromtimestamp(times.moment(typed, ZONE, NOW), ZoneInfo(ZONE))
    assert f"{at:%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("typed", "zone", "cause"),
    [
        ("8pm", None, "time_zone"),
        ("today 9am", ZONE, "to come"),
        ("in 20 days", None, "14 days"),
        ("tonight 8:00", ZONE, "8pm"),
        ("2h", ZONE, "in 2h"),
    ],
)
def test_a_time_that_is_past_or_in_doubt_is_refused_with_the_cause(typed, zone, cause):
    with pytest.raises(Refusal, match=cause):
        times.moment(typed, zone, NOW)


def test_a_zone_goes_by_its_name_or_its_city_but_not_by_an_offset():
    assert {times.zone(it) for it in ("america/new_york", " New York")} == {"America/New_York"}
    for typed in ("EST", "Etc/GMT+2", "../etc/passwd", ""):
        with pytest.raises(Refusal):
            times.zone(typed)
