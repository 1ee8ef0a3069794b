from dataclasses import replace

from bot.cards.paging import pages
from bot.cards.telling import Telling
from bot.games import GAMES
from bot.games.wood.letters.ledger import ledger_card
from bot.games.wood.letters.lines import news
from bot.games.wood.schemes import SCHEMES
from engine.wood.chapter.messages import Dawn
from engine.wood.phrases import Notice, Source, phrase
from engine.wood.rulebook import Rulebook
from engine.wood.schemes import scheme
from engine.wood.trade.goods import GOODS
from engine.wood.trade.pieces import Calm, Omen
from tests.bot.games.reading import (
    NAMES,
    assert_fits,
    chapter,
    markdown,
    seen,
    steps,
    tags,
    told,
    words,
)
from tests.bot.rules import RULES


def dawns():
    return [it for it in chapter(1).letters if isinstance(it, Dawn)]


def test_the_news_leads_with_the_largest_sum_and_a_name_in_it_stays_text():
    notices = [
        Notice(Source.BET, 5, phrase("A crumb.")),
        Notice(Source.ANSWERING, -12, phrase("You backed {0}.", "p1")),
    ]
    assert list(map(seen, news(notices, NAMES))) == [f"−12 You backed {'*' * 32}.", "+5 A crumb."]


def test_every_letter_and_ledger_fits_and_takes_no_markup_from_a_name():
    def cards(event, names):
        book = [ledger_card(event.ledger, Telling(names, RULES))] if isinstance(event, Dawn) else []
        return [*told(event, names), *book]

    assert any(len(it.ledger.unanswered) == 4 and it.ledger.cases for it in dawns())
    for event in chapter(1).letters:
        for card in cards(event, NAMES):
            assert_fits(card)
            found = {tag for text in markdown(card) for tag in tags(text)}
            assert found <= {"p", "strong", "em", "ul", "li", "code"}


def test_a_dawn_gives_a_button_for_each_answer_to_each_rivals_rumour_and_none_for_ones_own():
    for dawn in dawns():
        theirs = [it.good for it in dawn.ledger.rumours if it.teller != dawn.audience]
        answers = {it for it in steps(*told(dawn)) if it.startswith(("back/", "call/"))}
        assert answers == {f"{verb}/{good}" for good in theirs for verb in ("back", "call")}


def test_a_dawn_points_out_a_rumour_only_if_ones_own_omen_settles_it():
    dawn = next(it for it in dawns() if it.ledger.unanswered)
    rumour = dawn.ledger.unanswered[0]
    other = next(it for it in GOODS if it is not rumour.good)

    def verdicts(omen):
        ledger = replace(dawn.ledger, rumours=(rumour,), tonight=omen, notices=())
        text = told(replace(dawn, ledger=ledger))[0].sections
        return [it for it in ("true", "false") if f"**{it}**" in str(text)]

    assert verdicts(Omen(1, 2, rumour.good, rumour.direction)) == ["true"]
    assert verdicts(Omen(1, 2, rumour.good, rumour.direction.opposite)) == ["false"]
    assert verdicts(Calm(1, 2, (rumour.good, other))) == ["false"]
    assert verdicts(Omen(1, 2, other, rumour.direction)) == verdicts(Calm(1, 2, (other,))) == []


def test_a_dawn_on_a_crowded_day_still_shows_every_rumour_that_it_has_buttons_for():
    for dawn in dawns():
        text = words(*told(dawn, NAMES))
        assert all(f"{it.good} will {it.direction}" in text for it in dawn.ledger.unanswered)


def test_every_scheme_has_a_card_and_a_command():
    assert set(scheme.SCHEMES) == set(SCHEMES) <= {verb.name for verb in GAMES.main.verbs}


def test_a_schemes_numbers_come_from_the_rulebook():
    pitch = SCHEMES["denounce"].pitch(Rulebook(prize=37, bond=777))
    assert "37%" in pitch and "777" in pitch


def test_a_long_ledger_is_paged_and_loses_no_line():
    lines = [f"Line {number} " + "x" * 80 for number in range(100)]
    book = pages([("Empty", []), ("Long", lines)])
    assert [line for page in book for it in page for line in it.text.splitlines()] == lines
    assert all(0 < sum(len(it.text) for it in page) <= 1600 for page in book)


def test_a_dawn_puts_first_what_the_channel_does_not_tell_and_says_how_much_it_left_out():
    public = [Notice(Source.ANSWERING, 900, phrase("You called it."))] * 4
    sold = Notice("bribe", 0, phrase("Oona has sold your whisper."))
    dawn = dawns()[-1]
    (card,) = told(replace(dawn, ledger=replace(dawn.ledger, notices=(*public, sold))))
    assert "sold your whisper" in card.text and "+2,700" in card.text
