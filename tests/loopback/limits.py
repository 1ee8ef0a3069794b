"""Discord's size limits and name rules, checked with or without its OpenAPI description."""

import re

from tests.loopback.errors import Rejection
from tests.loopback.messages import LAYOUT, SELECTS, Kind, embed_texts, walk

FILE_BYTES = 10 * 2**20
NAME = re.compile(r"[-_\w]{1,32}")
SUBCOMMANDS = (1, 2)


def require(holds, rule):
    if not holds:
        raise Rejection(50035, rule)


def at_most(limit, value, what):
    size = len(value or "")
    require(size <= limit, f"{what} is {size} long, and the limit is {limit}")


def filled(limit, value, what):
    require(value.strip() if isinstance(value, str) else value, f"{what} is empty")
    at_most(limit, value, what)


def unique(values, what):
    doubled = {value for value in values if values.count(value) > 1}
    require(not doubled, f"{what} is doubled: {sorted(doubled)}")


def check_message(message):
    if not (message.content.strip() or message.embeds or message.components or message.attachments):
        raise Rejection(50006)
    at_most(2000, message.content, "content")
    _check_embeds(message.embeds)
    _check_attachments(message.attachments)
    if message.flags & LAYOUT:
        _check_layout(message)
    else:
        at_most(5, message.components, "the list of rows")
        require(all(row["type"] == Kind.ROW for row in message.components), "only rows may be here")
    _check_components(message.components)


def _check_embeds(embeds):
    at_most(10, embeds, "the list of embeds")
    at_most(6000, "".join(text for e in embeds for text in embed_texts(e)), "the embeds' text")
    for embed in embeds:
        at_most(256, embed.get("title"), "an embed's title")
        at_most(4096, embed.get("description"), "an embed's description")
        at_most(256, embed.get("author", {}).get("name"), "an embed's author")
        at_most(2048, embed.get("footer", {}).get("text"), "an embed's footer")
        at_most(25, embed.get("fields"), "the list of fields")
        for field in embed.get("fields", ()):
            at_most(256, field["name"], "a field's name")
            at_most(1024, field["value"], "a field's value")


def _check_attachments(attachments):
    at_most(10, attachments, "the list of files")
    for attachment in attachments:
        at_most(1024, attachment.alt, "a file's description")
        if len(attachment.data) > FILE_BYTES:
            raise Rejection(40005, attachment.filename)


def _check_layout(message):
    require(not message.content and not message.embeds, "a layout takes no content or embeds")
    parts = list(walk(message.components))
    at_most(40, parts, "the list of components")
    at_most(4000, "".join(part.get("content", "") for part in parts), "the layout's text")
    files = [f"attachment://{it.filename}" for it in message.attachments]
    unique(files, "a file's name")
    for shown in (it for part in parts for it in (part, *part.get("items", ())) if "media" in it):
        url = shown["media"]["url"]
        require(url in files or not url.startswith("attachment:"), f"{url} is not attached")
    for part in (it for it in parts if it["type"] == Kind.CONTAINER):
        require(part["components"], "a container is empty")


def _check_components(components):
    parts = list(walk(components))
    unique([part["custom_id"] for part in parts if "custom_id" in part], "custom_id")
    for part in parts:
        at_most(100, part.get("custom_id"), "custom_id")
        if part["type"] == Kind.ROW:
            filled(5, part["components"], "a row")
            buttons = all(child["type"] == Kind.BUTTON for child in part["components"])
            require(buttons or len(part["components"]) == 1, "a select needs a row to itself")
        elif part["type"] == Kind.BUTTON:
            at_most(80, part.get("label"), "a button's label")
            require(part.get("label") or part.get("emoji"), "a button needs a label or an emoji")
            require(("url" in part) != ("custom_id" in part), "a button needs a url or a custom_id")
        elif part["type"] == Kind.TEXT:
            filled(4000, part["content"], "a text display")
        elif part["type"] in SELECTS:
            _check_select(part)


def _check_select(select):
    at_most(150, select.get("placeholder"), "a select's placeholder")
    if select["type"] != Kind.SELECT:
        return
    options = select.get("options", [])
    filled(25, options, "the list of a select's options")
    unique([option["value"] for option in options], "an option's value")
    require(select.get("max_values", 1) <= len(options), "max_values is more than the options")
    for option in options:
        filled(100, option["label"], "an option's label")
        filled(100, option["value"], "an option's value")
        at_most(100, option.get("description"), "an option's description")


def check_modal(modal):
    filled(45, modal["title"], "a modal's title")
    filled(100, modal["custom_id"], "a modal's custom_id")
    filled(5, modal["components"], "the list of a modal's parts")
    _check_components(modal["components"])
    for part in walk(modal["components"]):
        at_most(45, part.get("label"), "a modal's label")
        at_most(100, part.get("description"), "a label's description")
        if part["type"] == Kind.INPUT:
            at_most(100, part.get("placeholder"), "an input's placeholder")


def check_choices(choices):
    at_most(25, choices, "the list of choices")
    for choice in choices:
        filled(100, choice["name"], "a choice's name")
        at_most(100, str(choice["value"]), "a choice's value")


def check_commands(commands):
    at_most(100, commands, "the list of commands")
    _check_options([command for command in commands if command.get("type", 1) == 1])


def _check_options(options):
    unique([option["name"] for option in options], "a name")
    for option in options:
        name, inner = option["name"], option.get("options", [])
        require(NAME.fullmatch(name) and name == name.lower(), f"{name!r} is not a lawful name")
        filled(100, option.get("description"), f"the description of {name}")
        at_most(25, inner, f"the list of options of {name}")
        check_choices(option.get("choices", []))
        both = option.get("choices") and option.get("autocomplete")
        require(not both, f"{name} has both choices and autocomplete")
        needed = [bool(child.get("required")) for child in inner]
        require(needed == sorted(needed, reverse=True), f"{name} must list required options first")
        _check_options(inner)
