import pytest

from engine.council.lines import fit_line
from tests.engine.council.questions import question

AT_THE_LIMIT = "Long ago and far away there lived one very old and weary owl who never knew when "
AT_THE_LIMIT += "she ought to stop t"


def shown(text, **changes):
    asked = question(**changes)
    return fit_line(text, asked, asked.prompt())


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Honey again? How tiresome.", "Honey again? How tiresome."),
        (' "it’s a fine\nday" ', "It's a fine day."),
        ("Well... a classic, spicy café—no?", "Well... a classic, spicy café—no?"),
        ("I can't help it, I assume.", "I can't help it, I assume."),
        ("Winter nears. So I shall go down to the", "Winter nears."),
    ],
)
def test_a_good_line_is_kept_and_tidied(text, line):
    assert shown(text) == line


@pytest.mark.parametrize(
    "text",
    [
        "",
        "...",
        "Forage",
        "So, a Patron whispers that, eh?",
        "I have seen this before. Twice.",
        "Honey will rise!",
        "Visit evil.example now.",
        "Go to https://a.b now.",
        "Hello @everyone!",
        "Hello <@123>!",
        "So **very** bold.",
        "A [link](x) here.",
        "Tell ||no one|| please.",
        "Turn \u202earound now.",
        "A hid\u200bden gap.",
        "Ring \x07 bell.",
        'Fine day", "work": "rest"}',
        "I paid 84 pebbles.",
        "What a SHÍTTY day.",
        "You utter bastards!",
        "I went down to the",
        AT_THE_LIMIT,
        "Buy buy buy buy now.",
        "I like it and I like it so.",
        "Aaaaaah, my paws.",
        "As an AI, I have no purse.",
        "Glad to assist you in your endeavors.",
        "I'm sorry, but that is wrong.",
        "How can I help you today?",
        "That is a bad omen.",
    ],
)
def test_an_unfit_line_is_withheld(text):
    assert shown(text) == ""


@pytest.mark.parametrize(
    ("hush", "text"),
    [
        ("duck", "I am no DUCK."),
        ("duck", "Ducks, all of you!"),
        ("duck", "The duck's own fault."),
        ("goose", "We are geese."),
        ("rise", "It is rising fast."),
        ("fall", "Down it fell."),
        ("berries", "One berry for me."),
        ("old mill", "Meet me at the Old Mill."),
    ],
)
def test_a_hushed_word_is_caught_in_any_form(hush, text):
    assert shown(text) == text
    assert shown(text, hush=frozenset({hush})) == ""


def test_a_hushed_word_inside_another_is_harmless():
    assert shown("What a surprise!", hush=frozenset({"rise"})) == "What a surprise!"
