"""Cards of any size, held to the loopback's own reading of Discord's limits."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.card import Button, Card, Chart, Choice, Deadline, Section, Select
from bot.cards.layout import size
from bot.discord.controls import Origin
from bot.discord.fitting import split
from bot.discord.pages import Text, lay_out, unquoted
from bot.discord.rendering import ChartRenderer
from bot.games.wood.posts.room import Room
from engine.store import Moment
from tests.loopback.limits import check_message
from tests.loopback.messages import LAYOUT, Attachment, walk

FAR_OFF = Origin("9" * 20, Moment("wood", 99_999, 60))


def repeated(most):
    piece = st.sampled_from(["x", "🍯", "word ", "a line\n", " "])
    return st.builds(lambda text, length: (text * length)[:length], piece, st.integers(0, most))


def some(things, most):
    return st.integers(0, most).flatmap(lambda n: things.map(lambda thing: (thing,) * n))


def select(count):
    return Select("p" * 200, tuple(Choice("c" * 120, f"s/{n}", "d" * 120) for n in range(count)))


FACES = st.sampled_from(["", "oona", "alder"])
BUTTONS = some(st.just(Button("b" * 90, "s" * 60)), 12)
ROWS = BUTTONS | st.builds(select, st.integers(0, 60))
CARDS = st.builds(
    Card,
    title=repeated(300),
    text=repeated(9000),
    sections=some(st.builds(Section, repeated(300), repeated(2500), FACES, BUTTONS), 30),
    speaker=repeated(300),
    footer=repeated(3000),
    deadline=st.none() | st.just(Deadline("Dusk falls", 1e9)),
    rows=st.lists(ROWS, max_size=7).map(tuple),
)


def words_of(pages):
    return [it.text for page in pages for it in page.blocks if isinstance(it, Text)]


@settings(max_examples=40)
@given(st.lists(CARDS, min_size=1, max_size=2))
async def test_no_card_is_too_big_for_discord(cards):
    for page in lay_out(cards, turnable=True):
        turning = page.with_row((Button("Back", "back"), Button("More", "more")))
        view, files = await ChartRenderer().finish(turning, FAR_OFF)
        attached = [Attachment(0, it.filename, b"", "") for it in files]
        sent = {"content": "", "embeds": [], "attachments": attached, "flags": LAYOUT}
        check_message(SimpleNamespace(**sent, components=view.to_components()))
        assert sum(map(size, words_of([page]))) <= 4000 and view.is_finished()


@given(repeated(3000), st.integers(2, 1024))
def test_splitting_loses_nothing_but_space(text, most):
    pieces = list(split(text, most))
    assert all(0 < size(piece) <= most for piece in pieces)
    assert "".join("".join(pieces).split()) == "".join(text.split())


def test_long_rows_are_cut_between_lines_and_the_buttons_come_last():
    rows = [f"**{number}** {'long ' * 60}row" for number in range(30)]
    button = Button("Ready", "ready")
    pages = lay_out([Card("", sections=(Section("Rows", "\n".join(rows)),), rows=((button,),))])
    assert [line for text in words_of(pages) for line in text.split("\n") if "row" in line] == rows
    assert [page.rows for page in pages] == [(), (), ((button,),)]


def test_small_cards_share_a_message_and_a_deadline_is_relative():
    pages = lay_out([Card("One"), Card("Two", "Text", deadline=Deadline("Dusk falls", 1234.4))])
    assert len(pages) == 1
    assert words_of(pages) == ["### One", "### Two\nText\n\nDusk falls <t:1234:R>."]


def test_every_choice_of_a_long_select_is_offered():
    [page] = lay_out([Card("Pick", rows=(select(60),))])
    assert [len(row.choices) for row in page.rows] == [25, 25, 10]


async def finished_with(draw, patience=30):
    renderer = ChartRenderer(patience)
    [page] = lay_out([Card("Prices", chart=Chart("Honey rose", draw))])
    try:
        return await renderer.finish(page, Origin())
    finally:
        renderer.close()


async def test_a_chart_is_drawn_off_the_loop_and_has_alt_text():
    def draw():
        with pytest.raises(RuntimeError):
            asyncio.get_running_loop()
        return b"PNG"

    view, [file] = await finished_with(draw)
    [shown] = (item for it in walk(view.to_components()) for item in it.get("items", ()))
    assert (file.fp.read(), shown["description"]) == (b"PNG", "Honey rose")
    assert shown["media"]["url"] == f"attachment://{file.filename}"


async def test_a_chart_that_fails_or_lags_is_left_out():
    release = threading.Event()
    for message in (await finished_with(lambda: 1 / 0), await finished_with(release.wait, 0.01)):
        assert message.files == []
        assert "Prices" in str(message.view.to_components())
    release.set()


async def test_behind_a_long_queue_charts_are_left_out_at_once_with_one_warning(caplog):
    renderer, release = ChartRenderer(patience=30, longest_queue=2), threading.Event()
    [page] = lay_out([Card("Prices", chart=Chart("Honey", lambda: release.wait(5) and b"PNG"))])
    queued = [asyncio.create_task(renderer.finish(page, Origin())) for _ in range(2)]
    await asyncio.sleep(0)
    turned_away = [await renderer.finish(page, Origin()) for _ in range(3)]
    assert not any(task.done() for task in queued)
    release.set()
    drawn = [*await asyncio.gather(*queued), await renderer.finish(page, Origin())]
    renderer.close()
    assert [len(message.files) for message in turned_away + drawn] == [0, 0, 0, 1, 1, 1]
    assert (renderer.left_out, len(caplog.records)) == (3, 1)


@pytest.mark.parametrize("words", [2, 3, 99])
def test_a_quotation_is_held_back_however_short_it_was_cut(words):
    line = "So *rude*  a word as this"
    [page] = lay_out([Card("Dusk", f"Ada said {Room(quoted=words).quote(line)}.")])
    assert "rude" in str(page) and "rude" not in str(unquoted(page, [line]))
