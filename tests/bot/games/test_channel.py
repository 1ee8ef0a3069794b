"""What holds for every post."""

import re
from dataclasses import fields

import pytest

from bot.discord.pages import Text, lay_out
from bot.games import GAMES
from engine.core.world import EVERYONE, Event
from engine.store import Announcement, AnnouncementKind, Pause, Roll, Settings
from engine.wood.chapter.messages import Digest, Seated
from engine.wood.phrases import Proclamation, phrase
from tests.bot.games.reading import (
    HOSTILE,
    NAMES,
    PATRONS,
    assert_fits,
    chapter,
    moot,
    tags,
    told,
    words,
)

# These go to one Patron. Any other event, one added tomorrow included, must have a post.
PRIVATE = {
    *("Dawn", "TipReceived", "LastWord", "Joined", "Left", "Readied", "OrderSealed"),
    *("OrderWithdrawn", "Schemed", "OfferAnswered", "Pleaded", "Testified"),
    *("WhisperHeard", "WhisperChanged", "Staked"),
    *("DucksGuessed", "SuspicionWhispered", "MootLeft", "MootReadied"),
}
SETTINGS = {field.name: "7" for field in fields(Settings)} | {"pace": "casual"}
NOTICES = [
    *(Announcement(EVERYONE, kind, "p2") for kind in AnnouncementKind),
    *(Announcement(EVERYONE, AnnouncementKind.PAUSED, pause=pause) for pause in Pause),
    Announcement(EVERYONE, AnnouncementKind.SETTINGS, "p3", changes=tuple(SETTINGS.items())),
    Announcement(
        EVERYONE, AnnouncementKind.SETTINGS, changes=(("days", None), ("join_role", None))
    ),
]


def posts():
    proclaimed = Proclamation(EVERYONE, "Hear ye", (phrase("{0} is heard.", "p2"),))
    return [*chapter(1).events, Seated(EVERYONE, ("p2",), 3), proclaimed, *moot(1).events, *NOTICES]


def test_every_public_event_has_a_card():
    messages = (kind for world in GAMES.worlds for kind in world.messages)
    kinds = {it for it in messages if issubclass(it, Event) and it.__name__ not in PRIVATE}
    assert {type(event) for event in posts() if told(event)} == kinds | {Announcement}


def assert_all_fit(events):
    for event in events:
        roll = Roll(tuple(PATRONS), tuple(PATRONS))
        for card in told(event, NAMES, deadline=1e9, line="*" * 500, mind="_" * 99, roll=roll):
            assert_fits(card)


def test_twelve_hostile_names_and_four_rumours_break_no_limit():
    digests = chapter(1).every(Digest)
    assert any(len(it.reckonings) == len(it.market.rumours) == 4 for it in digests)
    assert_all_fit(posts())


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "days"), [(2, 3), (3, 12), (5, 30)])
def test_nor_do_they_in_chapters_of_any_length(seed, days):
    assert_all_fit([*chapter(seed, days).events, *chapter(seed, days).letters])


def test_names_and_narrators_add_no_markup_to_any_message():
    hostile = "".join(HOSTILE[:4])
    for event in posts():
        pages = lay_out(told(event, NAMES, line=hostile, mind=hostile))
        sent = "\n\n".join(it.text for page in pages for it in page.blocks if isinstance(it, Text))
        assert set(tags(sent)) <= {"p", "h3", "strong", "em", "blockquote", "ul", "li", "code"}
        assert sent.count("### ") <= 1 and not re.search(r"@everyone|(?<!\\)<[@#]|\|\|", sent)


def test_a_notice_names_the_admin_and_what_changed():
    changes = (("pace", "casual"), ("table", "6"), ("join_role", None))
    text = words(*told(Announcement(EVERYONE, AnnouncementKind.SETTINGS, "p2", changes=changes)))
    for fact in (
        "Patron2x",
        "casual from the next dawn: 15 minutes",
        "table: 6",
        "Anyone may join",
    ):
        assert fact in text


@pytest.mark.parametrize("pause", Pause)
def test_every_pause_says_how_to_go_on(pause):
    assert "/wood resume" in words(
        *told(Announcement(EVERYONE, AnnouncementKind.PAUSED, pause=pause))
    )
