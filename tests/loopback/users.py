"""A person at a Discord client. Each action returns the bot's final reply."""

from tests.loopback.commands import command_data, listed, resolve
from tests.loopback.errors import NotPossible
from tests.loopback.interactions import Asked, Interaction
from tests.loopback.messages import Kind
from tests.loopback.places import Channel, Role

PICKS = {
    Kind.USER_SELECT: {"users"},
    Kind.ROLE_SELECT: {"roles"},
    Kind.MENTIONABLE_SELECT: {"users", "roles"},
    Kind.CHANNEL_SELECT: {"channels"},
}


class User:
    def __init__(self, discord, name, *, dms_open=True, bot=False):
        self.discord, self.name, self.dms_open, self.bot = discord, name, dms_open, bot
        self.id = discord.snowflake()
        self.guilds = []
        self.dm = Channel(discord, name, recipient=self)

    async def slash(self, command, where=None, /, **options):
        """Runs a command in a channel or `self.dm`; by default, their first server's #general."""
        channel = self._at(where)
        data = command_data(self, channel, command, options)
        label = " ".join([f"/{command}", *(f"{name}:{value}" for name, value in options.items())])
        return await Interaction(self, channel, Asked.COMMAND, data, label).run()

    async def autocomplete(self, command, where=None, /, **options):
        """The suggestions, as {name: value}, for the last option given."""
        channel = self._at(where)
        data = command_data(self, channel, command, options, focused=list(options)[-1])
        return await Interaction(self, channel, Asked.AUTOCOMPLETE, data, f"/{command}…").run()

    def commands(self, where=None):
        """The names that typing "/" shows them."""
        return [command["name"] for command in listed(self, self._at(where))]

    async def click(self, message, label):
        """Presses a button, by its label or a piece of it. One of `message.versions` works too."""
        label = _one(label, list(message.buttons), message)
        button = message.buttons[label]
        if "url" in button:
            raise NotPossible(f"[{label}] is a link, and never reaches the bot")
        return await self._use(message, button, {}, f"[{label}]")

    async def pick(self, message, *picks, menu=""):
        """Picks options by label, or users, roles or channels. `menu` is part of a placeholder."""
        menus = [
            select
            for select in message.selects
            if menu.casefold() in (select.get("placeholder") or "").casefold()
            and all(_offers(select, pick) for pick in picks)
        ]
        if len(menus) != 1:
            raise NotPossible(f"{len(menus)} selects offer {picks} on {message}")
        data = _picked(menus[0], picks, message.channel)
        return await self._use(message, menus[0], data, f"picks {list(picks)}")

    async def submit(self, modal, *in_order, **by_label):
        """Fills in a modal's fields, in order or by a piece of their label, and sends it."""
        fields, opened = modal.fields, modal.interaction
        if len(in_order) > len(fields):
            raise NotPossible(f"{modal.title} has only {list(fields)}")
        values = dict(zip(fields, in_order, strict=False))
        values |= {_one(label, list(fields), modal.title): v for label, v in by_label.items()}
        resolved, parts = {}, []
        for label, field in fields.items():
            filled = _filled(label, field, values.get(label), opened.channel)
            for kind, things in filled.pop("resolved", {}).items():
                resolved.setdefault(kind, {}).update(things)
            part = {"type": field["type"], "custom_id": field["custom_id"], **filled}
            if field.get("label"):
                parts.append({"type": Kind.ROW, "components": [part]})
            else:
                parts.append({"type": Kind.LABEL, "component": part})
        data = {"custom_id": modal.data["custom_id"], "components": parts, "resolved": resolved}
        label = f"submits {modal.title} {values}"
        channel = self._at(opened.channel)
        return await Interaction(self, channel, Asked.MODAL, data, label, opened.source).run()

    async def _use(self, message, component, data, label):
        channel, source = self._at(message.channel), self.discord.messages[message.id]
        if source not in channel.seen_by(self):
            raise NotPossible(f"{self} cannot see {message}")
        if component.get("disabled"):
            raise NotPossible(f"{label} is disabled on {message}")
        data = {"custom_id": component["custom_id"], "component_type": component["type"], **data}
        return await Interaction(self, channel, Asked.COMPONENT, data, label, source).run()

    def _at(self, where):
        channel = where or (self.guilds[0].general if self.guilds else self.dm)
        in_guild = channel.guild in self.guilds and channel.guild.has_bot and not channel.deleted
        if not (in_guild or channel is self.dm):
            raise NotPossible(f"{self} cannot reach the bot in {channel}")
        return channel

    def payload(self):
        return {
            "id": str(self.id),
            "username": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }

    def __repr__(self):
        return self.name


def _matching(wanted, labels):
    exact = [label for label in labels if label == wanted]
    return exact or [label for label in labels if wanted.casefold() in label.casefold()]


def _one(wanted, labels, place):
    found = _matching(wanted, labels)
    if len(found) != 1:
        raise NotPossible(f"{wanted!r} names {len(found)} of {labels} on {place}")
    return found[0]


def _offers(select, pick):
    if isinstance(pick, str):
        return _matching(pick, [option["label"] for option in select.get("options", ())])
    kind = {Channel: "channels", Role: "roles"}.get(type(pick), "users")
    return kind in PICKS.get(select["type"], ())


def _picked(select, picks, channel):
    if not select.get("min_values", 1) <= len(picks) <= select.get("max_values", 1):
        raise NotPossible(f"this select does not take {len(picks)} picks")
    if select["type"] == Kind.SELECT:
        values = {option["label"]: option["value"] for option in select["options"]}
        return {"values": [values[_one(pick, list(values), "the select")] for pick in picks]}
    resolved = {}
    ids = [resolve(pick, PICKS[select["type"]], channel, resolved) for pick in picks]
    return {"values": ids, "resolved": resolved}


def _filled(label, field, value, channel):
    required = field.get("required", True)
    if field["type"] != Kind.INPUT:
        if value is not None:
            return _picked(field, value if isinstance(value, list) else [value], channel)
        preset = [option["value"] for option in field.get("options", ()) if option.get("default")]
        if required and not preset:
            raise NotPossible(f"{label} is required")
        return {"values": preset}
    text = (field.get("value") or "") if value is None else value
    fits = (field.get("min_length") or 1) <= len(text) <= (field.get("max_length") or 4000)
    if not fits and (text or required):
        raise NotPossible(f"{label} does not take {len(text)} characters")
    return {"value": text}
