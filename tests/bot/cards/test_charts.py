from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from bot.cards.names import Names
from bot.games.wood.posts.charts import poster, price_chart
from engine.wood.chapter.messages import ChapterOpened, Finale
from tests.bot.games.reading import NAMES, TAME, chapter

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def finale():
    return chapter(1).every(Finale)[0]


def opened(chart):
    return Image.open(BytesIO(chart.draw())).convert("RGBA")


def test_a_chart_brings_its_own_background_and_tells_its_figures(finale):
    chart = price_chart(finale.market)
    assert opened(chart).getchannel("A").getextrema() == (255, 255)
    for good, past in finale.market.history.items():
        assert f"{good} from {past[0]} to {past[-1]}" in chart.alt


def test_legends_are_marked(finale):
    marked, unmarked = price_chart(finale.market), price_chart(replace(finale.market, landed=()))
    below_the_key = (0, 60, 640, 400)
    assert opened(marked).crop(below_the_key) != opened(unmarked).crop(below_the_key)


def test_any_name_is_drawn_inside_the_picture_without_a_warning(finale, caplog):
    picture = opened(poster(finale, NAMES))
    edge = picture.crop((picture.width - 2, 0, picture.width, picture.height))
    assert len(edge.getcolors()) == 1
    assert not caplog.records


def test_a_single_point_or_a_dead_heat_can_be_drawn(finale):
    level = [replace(reveal, fortunes={0: 1000}) for reveal in finale.reveals]
    assert opened(poster(replace(finale, reveals=level), TAME)).width == 640
    assert opened(price_chart(chapter(1).every(ChapterOpened)[0].market)).width == 640


def test_a_chart_that_is_sent_again_is_not_drawn_again(finale):
    assert price_chart(finale.market).draw() is price_chart(finale.market).draw()


@pytest.mark.parametrize(("name", "alike"), [("Ｋｅｎ", "Ken"), ("𝓜𝓲𝓻𝓪", "Mira")])  # noqa: RUF001
def test_a_name_in_fancy_letters_is_drawn_in_plain_ones(finale, name, alike):
    fancy, plain = (poster(finale, Names({finale.reveals[0].patron: it})) for it in (name, alike))
    assert fancy.draw() == plain.draw()


def test_a_name_that_cannot_be_drawn_gives_way_to_the_worth_that_the_post_has_beside_it(finale):
    first = finale.reveals[0]
    names = ("山田花子", f"The one with {first.worth:,}")
    assert len({poster(finale, Names({first.patron: it})).draw() for it in names}) == 1
