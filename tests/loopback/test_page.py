import struct

import pytest

from tests.loopback import Loopback, page


@pytest.fixture
def guild():
    return Loopback().guild()


@pytest.mark.parametrize(
    ("written", "drawn"),
    [
        ("**a** __b__ *c* ~~d~~", "<b>a</b> <u>b</u> <em>c</em> <s>d</s>"),
        (r"\*\*a\*\* `*b*`", "**a** <code>*b*</code>"),
        ("## Dusk\n-# small", "<h2>Dusk\n</h2><small>small\n</small>"),
        ("- a\n- b", "<ul><li>a</li><li>b</li></ul>"),
        ("```\n<b> *a*\n```", "<pre>&lt;b&gt; *a*</pre>"),
        ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;"),
        ("<t:0:D>", "<time>01 January 1970</time>"),
    ],
)
def test_markdown_is_drawn_as_discord_draws_it(guild, written, drawn):
    assert drawn in page.render([guild.general.write({"content": written}, {})])


def test_mentions_and_relative_times_are_spelt_out(guild):
    ada = guild.member("ada", nick="<Ada>")
    message = guild.general.write({"content": "x"}, {})
    message.content = f"<@{ada.id}> <t:{int(message.sent_at.timestamp()) + 300}:R>"
    assert "@&lt;Ada&gt;</bdi> <time>in 5 minutes</time>" in page.render([message])


@pytest.mark.browser
@pytest.mark.skipif(not page.CHROMIUM, reason="needs chromium on PATH")
async def test_a_long_word_does_not_widen_the_phone(guild, tmp_path):
    message = guild.general.write({"embeds": [{"description": "x" * 500}]}, {})
    await page.screenshot([message], tmp_path / "page.png")
    width, height = struct.unpack(">II", (tmp_path / "page.png").read_bytes()[16:24])
    assert width == 2 * page.PHONE_WIDTH
    assert height > 400
