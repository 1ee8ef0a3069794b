"""A message as its readers see it."""

import re
from copy import copy
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import IntEnum
from typing import Any

EPHEMERAL = 1 << 6
LOADING = 1 << 7
LAYOUT = 1 << 15  # "Components V2"


class Kind(IntEnum):
    ROW = 1
    BUTTON = 2
    SELECT = 3
    INPUT = 4
    USER_SELECT = 5
    ROLE_SELECT = 6
    MENTIONABLE_SELECT = 7
    CHANNEL_SELECT = 8
    SECTION = 9
    TEXT = 10
    THUMBNAIL = 11
    GALLERY = 12
    FILE = 13
    SEPARATOR = 14
    CONTAINER = 17
    LABEL = 18


SELECTS = {kind for kind in Kind if kind.name.endswith("SELECT")}


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk(component[key] for key in ("accessory", "component") if key in component)


def embed_texts(embed):
    texts = [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
    texts += [entry[key] for entry in embed.get("fields", ()) for key in ("name", "value")]
    return [text for text in [*texts, embed.get("footer", {}).get("text")] if text]


@dataclass(frozen=True)
class Attachment:
    id: int
    filename: str
    data: bytes = field(repr=False)
    alt: str


@dataclass(eq=False, repr=False)
class Message:
    """One of the bot's messages. Edits change it in place, and `versions` keeps each as it was."""

    id: int
    channel: Any
    interaction: Any = None  # the one that it answers
    flags: int = 0
    content: str = ""
    embeds: list = field(default_factory=list)
    components: list = field(default_factory=list)
    attachments: list = field(default_factory=list)
    allowed_mentions: dict = field(default_factory=dict)
    sent_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    deleted: bool = False
    versions: list = field(default_factory=list)

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def text(self):
        """Every word that a reader can find on it: labels, options and alt text too."""
        texts = [self.content, *(text for embed in self.embeds for text in embed_texts(embed))]
        for part in walk(self.components):
            for shown in (part, *part.get("options", ()), *part.get("items", ())):
                texts += [shown.get(k) for k in ("content", "label", "placeholder", "description")]
        texts += [attachment.alt for attachment in self.attachments]
        return "\n".join(filter(None, texts))

    @property
    def buttons(self):
        """Each button by its label, or by its emoji if it has none."""
        found = (part for part in walk(self.components) if part["type"] == Kind.BUTTON)
        return {button.get("label") or button["emoji"]["name"]: button for button in found}

    @property
    def selects(self):
        return [part for part in walk(self.components) if part["type"] in SELECTS]

    @property
    def options(self):
        """The label of every option of every select."""
        return [option["label"] for select in self.selects for option in select.get("options", ())]

    @property
    def pings(self):
        """The ids of the users and roles that it would notify, with "everyone" and "here"."""
        texts = [self.content, *(part.get("content", "") for part in walk(self.components))]
        text = "\n".join(texts)
        parsed = self.allowed_mentions.get("parse") or ()
        pinged = set(re.findall(r"@(everyone|here)", text)) if "everyone" in parsed else set()
        for kind, pattern in (("users", r"<@!?(\d+)>"), ("roles", r"<@&(\d+)>")):
            listed = set(map(int, self.allowed_mentions.get(kind) or ()))
            named = set(map(int, re.findall(pattern, text)))
            pinged |= named if kind in parsed else named & listed
        return pinged

    def revised(self, body, files, *, parses):
        """A copy with a request applied. `parses` is what pings if the request does not say."""
        draft = copy(self)
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in body:
                setattr(draft, key, body[key] or empty)
        draft.flags = self.flags & ~LOADING | (body.get("flags") or 0) & LAYOUT
        stated = body.get("allowed_mentions")
        draft.allowed_mentions = {"parse": parses} if stated is None else stated
        if "attachments" in body:
            listed = {int(entry["id"]): entry for entry in body["attachments"] or ()}
            draft.attachments = [kept for kept in self.attachments if kept.id in listed]
            for index, (filename, data) in files.items():
                alt = listed.get(index, {}).get("description") or ""
                draft.attachments.append(
                    Attachment(self.channel.discord.snowflake(), filename, data, alt)
                )
        return draft

    def become(self, draft):
        vars(self).update(vars(draft))
        self.versions.append(draft)

    def payload(self):
        discord = self.channel.discord
        return {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 0,
            "author": discord.me.payload(),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "flags": self.flags,
            "timestamp": self.sent_at.isoformat(),
            "edited_timestamp": None,
            "mentions": [],
            "mention_roles": [],
            "attachments": [
                {
                    "id": str(file.id),
                    "filename": file.filename,
                    "description": file.alt,
                    "size": len(file.data),
                    **dict.fromkeys(("url", "proxy_url"), f"{discord.url}/files/{file.id}"),
                }
                for file in self.attachments
            ],
        }

    def __repr__(self):
        return f"<{'ephemeral ' * self.ephemeral}message in {self.channel}: {self.text!r}>"
