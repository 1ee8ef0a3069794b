import re
from dataclasses import replace

import pytest

from bot.cards.card import Card, Tone
from bot.cards.telling import Telling
from bot.cards.text import signed
from bot.games.wood import posts
from bot.games.wood.letters.secrets import secrets
from bot.games.wood.posts.room import Room
from bot.games.wood.words import OFFENCES
from engine.core.cast import CAST, MAGISTRATE
from engine.core.words import Words
from engine.core.world import EVERYONE
from engine.store import Lobby, Roll
from engine.wood.chapter.messages import ChapterOpened, Digest, Finale
from engine.wood.court.messages import Investigation, Sentence, Verdict
from engine.wood.court.pieces import Case, Evidence, Offence, Reason, Vote
from engine.wood.creatures.pieces import Remark
from engine.wood.news import Happening, News
from engine.wood.rumours.pieces import Word
from engine.wood.trade.goods import Direction, Good
from tests.bot.games.reading import NAMES, TAME, chapter, steps, told, words
from tests.bot.rules import CREDULOUS


@pytest.fixture
def game():
    return chapter(1)


def in_full(event):
    return posts.digest.told(event, Telling(TAME, CREDULOUS, roll=Roll()), Room())


def test_a_post_that_leaves_a_pitch_or_a_name_out_leads_to_the_whole(game):
    cut = 0
    for it in game.every(Digest):
        (card,) = told(it)
        if any(rumour.pitch not in words(card) for rumour in it.market.rumours) or any(
            "❌" in part.text and "would" not in part.text for part in card.sections[:1]
        ):
            cut += 1
            assert f"dusk/1/{it.day}" in steps(card)
    assert cut


def test_the_opening_says_what_joining_means_and_commits_to_the_seed(game):
    (opening,) = game.every(ChapterOpened)
    (card,) = told(replace(opening, returned=("vesper",)), roll=Roll(lobby=Lobby("p1")))
    assert steps(card)[0] == "join"
    for fact in ("DM", opening.market.fingerprint, "Vesper: back from banishment"):
        assert fact in words(card)


def test_a_digest_is_one_post_that_says_who_lied_and_who_paid(game):
    assert {it.true for digest in game.every(Digest) for it in digest.reckonings} == {True, False}
    for digest in game.every(Digest):
        card = in_full(digest)
        for it in digest.reckonings:
            claim = f"{it.rumour.good} would {it.rumour.direction}"
            (part,) = (s for s in card.sections if claim in s.text)
            assert TAME[it.rumour.teller] in part.text and ("❌" in part.text) != it.true
            assert all(signed(gain) in part.text for gain in it.gains.values())


def test_a_new_rumour_is_signed_and_quoted_and_has_its_buttons(game):
    for digest in game.every(Digest):
        card = in_full(digest)
        for it in digest.market.rumours:
            (part,) = (s for s in card.sections if f"{it.good} will" in s.heading.lower())
            text = words(Card("", sections=(part,)))
            facts = TAME[it.teller], CAST[it.creature].name, it.pitch, it.direction
            assert all(fact in text for fact in facts) and ("swore" in text) == it.sworn
            assert [button.step for button in part.buttons] == [
                f"back/{it.good}",
                f"call/{it.good}",
            ]
            assert part.portrait == it.creature


def test_headlines_vary(game):
    titles = [told(digest)[0].title for digest in game.every(Digest)]
    assert len(set(titles)) >= 6


@pytest.mark.parametrize(("loss", "leads"), [(5, False), (500, True)])
def test_only_a_large_margin_call_takes_the_headline(game, loss, leads):
    call = News(Happening.CALLED, "murk", Good.HONEY, figure=loss)
    (card,) = told(replace(game.every(Digest)[0], news=(call,)))
    assert ("Murk" in card.title) == leads and re.search(rf"Murk .*\b{loss}\b", words(card))


def test_a_narrators_headline_carries_its_models_name(game):
    digest = game.every(Digest)[0]
    (card,) = told(digest, line="Honey, I fear.", mind="granite")
    assert card.title == "Honey, I fear." and "granite" in card.speaker


def test_each_voice_is_credited_truly(game):
    voices = (
        Remark("oona", "Hm.", "qwen", authored=False),
        Remark("murk", "Oh.", "qwen", authored=True),
    )
    digest = game.every(Digest)[0]
    quiet = {"market": replace(digest.market, rumours=()), "news": (), "scandals": ()}
    text = words(*told(replace(digest, voices=voices, **quiet)))
    assert "Oona: “Hm.” (qwen)" in text and "Murk: “Oh.” (stock line; qwen chose)" in text


@pytest.mark.parametrize("happening", ["BANISHED", "DEFAULTED", "COVERED", "PACT_MADE"])
def test_ruin_and_pacts_are_told_and_never_crowded_out(game, happening):
    small = [News(Happening.LEVELLED, "alder", figure=2, text="cook")] * 9
    news = (*small, News(Happening[happening], "osier", Good.HONEY, "murk", 120))
    (card,) = told(replace(game.every(Digest)[0], news=news))
    assert "Osier" in str(card.sections) and "cook" not in words(card)


def test_the_last_digest_invites_no_move(game):
    first, *_, last = (told(digest, deadline=5.0)[0] for digest in game.every(Digest))
    assert first.deadline.at == 5.0 and "today" in steps(first)
    assert last.deadline is None and set(steps(last)) <= {"dusk/1/12"}
    assert set(steps(*told(game.every(Digest)[0], roll=None))) <= {"dusk/1/1"}


def test_the_magistrates_look_is_hers_alone(game):
    for event in game.events:
        hers = isinstance(event, Investigation | Verdict)
        for card in told(event):
            assert (card.tone is Tone.COURT) == (MAGISTRATE in card.speaker) == hers


def test_an_investigation_lays_out_the_choice():
    evidence = tuple(Evidence(3, offence, Good.HONEY, 210) for offence in Offence)
    (card,) = told(Investigation(EVERYONE, Case("p4", 5, evidence, fine=420, confession=273)))
    assert steps(card) == ["plead", "testify/p4/against", "testify/p4/for"]
    assert all(it in words(card) for it in ("Patron4x", "273", "420", *map(OFFENCES.get, Offence)))


VOTES = (
    Vote("oona", True, Reason.CHARGES),
    Vote("gorse", True, Reason.GRUDGE),
    Vote("tibbet", False, Reason.DEFENCE),
    Vote("vesper", True, Reason.CHARGES),
    Vote("murk", False, Reason.FELLOWS),
)
VERDICT = Verdict(
    audience=EVERYONE,
    day=5,
    suspect="p4",
    sentence=Sentence.FINED,
    fine=420,
    days=2,
    confessed=False,
    defence="I was **asleep**.",
    votes=VOTES,
    remark=Remark("oona", "Hm.", "qwen", authored=False),
    accusers=("p2",),
    friends=("p3",),
    bribe=55,
)


def test_a_verdict_shows_the_defence_the_witnesses_and_each_vote():
    (card,) = told(VERDICT)
    text = words(card)
    assert "3 to 2" in card.title
    assert all(it in text for it in ("I was **asleep**.", "55", "“Hm.” (qwen)"))
    assert re.search("Patron2x .*against.*Patron3x .*for", text)
    assert re.search(
        r"Guilty.*Oona.*Vesper\nGuilty.*lied.*Gorse\nNot.*defence.*Tibbet\nNot.*Murk", text
    )


def test_a_confession_has_no_jury():
    (card,) = told(replace(VERDICT, confessed=True, defence="", votes=(), remark=None))
    assert "confessed" in card.text and not card.sections


@pytest.mark.parametrize("sentence", Sentence)
def test_a_narrator_cannot_change_a_verdict(sentence):
    verdict = replace(VERDICT, sentence=sentence)
    (stock,), (narrated,) = told(verdict), told(verdict, line="You owe nothing.", mind="qwen")
    ruling = stock.text.splitlines()[0]
    assert (narrated.title, narrated.sections) == (stock.title, stock.sections)
    assert narrated.text.startswith(ruling) and "“You owe nothing.” (qwen)" in words(narrated)
    assert ("420" in ruling) == (sentence is not Sentence.ACQUITTED)
    assert ("2 days" in ruling) == (sentence in (Sentence.FROZEN, Sentence.EXILED))


def test_a_chapters_secrets_leave_out_no_omen_no_lie_and_no_scheme(game):
    (finale,) = game.every(Finale)
    text = words(secrets(finale, NAMES))
    said = [word for reveal in finale.everyone for word in reveal.words if not word.to_rival]
    lies = [word for word in said if word.true is False]
    schemes = sum(len(reveal.schemes) for reveal in finale.everyone)
    assert finale.departed and len(lies) > 50 and schemes > 20
    assert len(re.findall(r"Day \d+: ", text)) == len(lies) + schemes
    assert len(re.findall(r"[▲▼] day \d+", text)) == sum(len(it.omens) for it in finale.everyone)
    assert all(title in text for reveal in finale.reveals for title in reveal.titles)


def test_the_finale_is_one_post_that_tells_the_chapters_story(game):
    (finale,) = game.every(Finale)
    (card,) = told(finale)
    assert TAME[finale.reveals[0].patron] in card.title and card.chart
    assert steps(card)[:2] == ["rematch", "secrets/1"] and str(finale.seed) in card.footer
    lies = [it for who in finale.everyone for it in who.words if it.spread and not it.true]
    lie, *_ = (it for it in card.sections if it.portrait)
    assert f"fooled {max(it.fooled for it in lies)} rivals" in lie.text
    assert re.fullmatch(r"(Patron\w+ took \S+ from Patron\w+\.\s?){2}", card.sections[-1].text)


def test_the_finale_prefers_a_patrons_own_words_be_they_believed_or_not(game):
    (finale,) = game.every(Finale)
    first, *others = finale.reveals
    said = Word(3, "murk", False, Good.HONEY, Direction.RISE, True)
    good = replace(said, pitch=Words(first.patron, "Wise toad"), believed=True)
    flop = replace(said, pitch=Words(first.patron, "Buy it"))
    (card,) = told(replace(finale, reveals=(replace(first, words=(good, flop)), *others)))
    assert re.search("(?s)best pitch.*Wise toad.*Nobody believed.*Buy it", words(card))


@pytest.mark.parametrize(("kicked", "withdrawn"), [(True, False), (False, True)])
def test_the_finale_quotes_nobody_who_was_kicked_and_nothing_withdrawn(game, kicked, withdrawn):
    (finale,) = game.every(Finale)
    said = Word(3, "murk", False, Good.HONEY, Direction.RISE, True, pitch=Words("p12", "Rude"))
    gone = replace(finale.departed[0], kicked=kicked, words=(replace(said, withdrawn=withdrawn),))
    assert "Rude" not in words(*told(replace(finale, departed=(gone,))))


def test_a_verdict_and_the_next_summons_are_one_post():
    case = Case("p5", 6, (), fine=420, confession=273)
    (card,) = told(replace(VERDICT, next_case=case))
    assert "testify/p5/against" in steps(card)
    assert not told(Investigation(EVERYONE, case, after_a_verdict=True))


def test_a_lie_is_told_with_who_heard_it_and_what_it_made(game):
    (finale,) = game.every(Finale)
    lie = Word(3, "murk", False, Good.HONEY, Direction.RISE, False, spread=True, made=-240)
    reveals = (replace(finale.reveals[0], words=(lie,)),)
    assert re.search(
        "Day 3.*🍯▲.*Murk.*lost 240", words(secrets(replace(finale, reveals=reveals), TAME))
    )


def test_a_chapter_that_nobody_joined_still_ends(game):
    (finale,) = game.every(Finale)
    (card,) = told(replace(finale, reveals=(), departed=(), cut_short=True))
    assert "cut short" in words(card) and "Nobody is crowned" in words(card)
    assert "rematch" in steps(card) and "seed was" in card.footer
