"""Discord's dialect of markdown, as HTML. Its blocks go by the line, unlike CommonMark's."""

import re
from datetime import UTC, datetime
from html import escape
from itertools import groupby

from markdown_it import MarkdownIt

FENCE = re.compile(r"(?<!\\)```(?:\w*\n)?(.*?)```\n?", re.DOTALL)
PREFIX = re.compile(r"(#{1,3}|-#|>| *[-*]| *\d+\.) (?=.)")
TAG = re.compile(r"<t:(-?\d+)(?::([tTdDfFR]))?>|<(@&|@|#)!?(\d+)>|@everyone|@here")
BLOCKS = {"#": "h1", "##": "h2", "###": "h3", "-#": "small", ">": "blockquote"}
STAMPS = {
    "t": "%H:%M",
    "T": "%H:%M:%S",
    "d": "%d/%m/%Y",
    "D": "%d %B %Y",
    "f": "%d %B %Y %H:%M",
    "F": "%A, %d %B %Y %H:%M",
}


def _tag(state, silent):
    found = TAG.match(state.src, state.pos)
    if found:
        if not silent:
            state.push("html_inline", "", 0).content = _pill(found, state.env["message"])
        state.pos = found.end()
    return bool(found)


def _pill(found, message):
    seconds, style, sigil, thing_id = found.groups()
    if seconds:
        moment = datetime.fromtimestamp(int(seconds), UTC)
        if style == "R":
            return f"<time>{_relative((moment - message.sent_at).total_seconds())}</time>"
        return f"<time>{moment.strftime(STAMPS[style or 'f'])}</time>"
    name = sigil[0] + _name(sigil, int(thing_id), message.channel) if sigil else found[0]
    return f'<bdi class="mention">{escape(name)}</bdi>'


def _name(sigil, thing_id, channel):
    discord = channel.discord
    thing = {"@": discord.users, "@&": discord.roles, "#": discord.channels}[sigil].get(thing_id)
    nick = channel.guild and channel.guild.members.get(thing, (None,))[0]
    return nick or (thing.name if thing else "unknown")


def _relative(seconds):
    units = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))
    unit, size = next((u for u in units if abs(seconds) >= 0.95 * u[1]), units[-1])
    count = round(abs(seconds) / size)
    span = f"{count} {unit}{'s' * (count != 1)}"
    return f"in {span}" if seconds > 0 else f"{span} ago"


def _strong_or_underline(renderer, tokens, index, options, env):
    token = tokens[index]
    return f"<{'/' * (token.nesting < 0)}{'u' if token.markup == '__' else 'b'}>"


_INLINE = MarkdownIt("zero").enable(["backticks", "emphasis", "escape", "link", "strikethrough"])
_INLINE.inline.ruler.before("emphasis", "tag", _tag)
_INLINE.add_render_rule("strong_open", _strong_or_underline)
_INLINE.add_render_rule("strong_close", _strong_or_underline)


def inline(text, message):
    return _INLINE.renderInline(text, {"message": message})


def blocks(text, message):
    pieces = FENCE.split(text)  # prose and code by turns
    return "".join(
        f"<pre>{escape(piece.rstrip())}</pre>" if index % 2 else _prose(piece, message)
        for index, piece in enumerate(pieces)
        if piece
    )


def _prefix(line):
    found = PREFIX.match(line)
    return found[1] if found else ""


def _prose(text, message):
    html = []
    for prefix, group in groupby(text.removesuffix("\n").split("\n"), _prefix):
        lines = [line[len(prefix) + 1 :] if prefix else line for line in group]
        mark = prefix.strip()
        if not mark or mark in BLOCKS:
            tag, body = BLOCKS.get(mark, "p"), inline("\n".join(lines), message)
            html.append(f"<{tag}>{body}\n</{tag}>")
        else:
            opening, closing = (f'ol start="{mark[:-1]}"', "ol") if "." in mark else ("ul", "ul")
            items = "".join(f"<li>{inline(line, message)}</li>" for line in lines)
            html.append(f"<{opening}>{items}</{closing}>")
    return "".join(html)
