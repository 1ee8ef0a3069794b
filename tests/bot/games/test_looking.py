from dataclasses import replace

import pytest

from bot.cards.help import help_card
from bot.cards.why import why_cards
from bot.games.wood.help import TOPICS
from bot.games.wood.posts.looking import market_card, standings_card
from engine.core.question import Answer, Menu, Option
from engine.core.record import Decision, Outcome, Record, unseal
from engine.wood.chapter.messages import Digest, Finale
from engine.wood.chapter.pieces import Renown
from engine.wood.creatures.pieces import Job
from engine.wood.rulebook import Rulebook
from engine.wood.trade.goods import Good
from tests.bot.games.reading import (
    NAMES,
    PATRONS,
    TAME,
    assert_fits,
    chapter,
    moot,
    steps,
    words,
)


def markets():
    return [event.market for event in chapter(1).events if hasattr(event, "market")]


def test_the_market_and_standings_fit_on_every_day():
    all_time = {f"p{seat}": Renown(chapters=seat, wins=1, best=1234) for seat in range(100)}
    for market in markets():
        assert_fits(market_card(market, NAMES))
        assert_fits(standings_card(market, all_time, NAMES))


def test_the_market_shows_pacts_and_the_jobs_that_move_a_harvest():
    market = chapter(1).every(Digest)[0].market
    allies = {"oona": "murk", "murk": "oona"}
    residents = tuple(replace(it, ally=allies.get(it.id)) for it in market.residents)
    board = (*[Job("dig", "pickaxe", 90, 1)] * 11, Job("mend", "wrench", 9, 3, Good.HONEY, True))
    text = words(market_card(replace(market, residents=residents, board=board), TAME))
    assert text.count("Murk and Oona") == 1 and "halves the honey" in text


def test_the_standings_show_ranks_and_records():
    market = chapter(1).every(Finale)[0].market
    first = replace(market.standings[0], patron="p1", rank=1, renown=Renown(tips=3, true_tips=1))
    first = replace(first, record=(True, False), frozen=False, exiled=False)
    all_time = dict(zip(PATRONS, [Renown(4, 0, 990), Renown(4, 3, 1800)], strict=False))
    text = words(standings_card(replace(market, standings=(first,)), all_time, TAME))
    assert "🥇 Patron1x · ✅❌ · 1 of 3 tips true" in text
    assert "All time\nPatron2x won 3 of 4 · best 1,800\nPatron1x won 0 of 4" in text


@pytest.mark.parametrize("topic", TOPICS)
def test_each_topic_is_short_and_leads_to_all_the_others(topic):
    card = help_card(TOPICS[topic], Rulebook(), TOPICS)
    assert_fits(card)
    assert len(card.text) < 1000
    assert set(steps(card)) == {f"help/{other}" for other in TOPICS if other != topic}


@pytest.mark.parametrize(
    ("topic", "change", "shown"),
    [
        ("basics", {"purse": 2345}, "2,345 pebbles"),
        ("omens", {"legend_sizes": (110, 150)}, "1.1 or 1.5"),
        ("trading", {"bet_limit": 2345}, "2,345"),
        ("trading", {"wildest_craze": 37}, "37%"),
        ("rumours", {"stakes": (11, 22, 333)}, "333"),
        ("rumours", {"liars_forfeit": 275}, "2.75 stakes"),
        ("schemes", {"days_a_scheme": 9}, "9 days"),
        ("court", {"most_fine": 41}, "41%"),
        ("court", {"heat_line": 777}, "777"),
        ("days", {"days": 9}, "9 days"),
    ],
)
def test_help_follows_a_changed_rulebook(topic, change, shown):
    assert shown in words(help_card(TOPICS[topic], Rulebook(**change), TOPICS))
    assert shown not in words(help_card(TOPICS[topic], Rulebook(), TOPICS))


WORK = Menu(
    "work",
    (Option("mend", "pays 60", 34, 35, 70, utility=20.0), Option("forage", "", 15, utility=15.0)),
)
WAGER = Menu("wager", (Option("plunge", "on honey"), Option("nibble")), sealed_days=3)


def why(answer, outcome=Outcome.CLEAN, today=5):
    facts = (("goal", "save 200 for an axe"),)
    decision = Decision("oona", "day", facts, (WORK, WAGER), False, answer, outcome, "qwen")
    record = Record("wood", 1, 4, decision, {"work": "earned 60", "wager": "staked 300"})
    (card,) = why_cards("oona", [unseal(record, today)], "Chapter 1, day 2")
    return card


def test_why_follows_instincts_chain_from_goal_to_outcome():
    text = words(why(Answer({"work": "mend", "wager": "plunge"}), Outcome.TIMEOUT))
    chain = [
        "Goal: save 200 for an axe",
        "instinct, a rule, as qwen did not answer in time",
        "mend: pays 60 (works 70% of the time, makes 34 on average, could go 35 either way)",
        "Therefore: mend, the best for its goal and its nerve",
        "Outcome: earned 60",
    ]
    assert [text.index(link) for link in chain] == sorted(text.index(link) for link in chain)
    assert "own words" not in text


def test_why_keeps_a_models_words_apart_and_invents_no_reason():
    card = why(Answer({"work": "forage", "wager": "plunge"}, "qwen", "My **wing** hurts."))
    (own,) = (section for section in card.sections if "wing" in section.text)
    assert own.heading == "The model's own words" and "“My **wing** hurts.”" in words(card)
    assert "Instinct would have taken mend" in words(card) and "score" not in words(card)


def test_why_says_what_is_sealed_and_until_when():
    answer = Answer({"work": "mend", "wager": "plunge"})
    assert "Wager: until dusk on day 7" in words(why(answer))
    assert "plunge" not in words(why(answer))
    assert "staked 300" in words(why(answer, today=8))


def test_why_with_no_record_says_when_there_will_be_one():
    assert "open at its dusk" in words(*why_cards("oona", [], "Chapter 1, day 2"))


@pytest.mark.parametrize("game", [chapter, moot])
def test_every_record_of_both_worlds_can_be_read(game):
    for record in game(1).records:
        (card,) = why_cards(record.decision.creature, [unseal(record, None)], "Chapter 1, day 2")
        assert_fits(card)
        assert str(card).count("Therefore") >= sum(
            len(it.options) > 1 for it in record.decision.menus
        )
