"""What Discord's client does with a typed command: holds it to what the bot really synced."""

from tests.loopback.errors import NotPossible
from tests.loopback.limits import SUBCOMMANDS
from tests.loopback.places import Channel, Role, Thread

IN_GUILD, IN_DM = 0, 1
PLAIN_TYPES = {3: (str,), 4: (int,), 5: (bool,), 10: (int, float)}
RESOLVED_AS = {6: {"users"}, 7: {"channels"}, 8: {"roles"}, 9: {"users", "roles"}}


def listed(user, channel):
    """The commands that this user is offered here."""
    guild = channel.guild
    commands = user.discord.commands
    if guild is None:
        return [command for command in commands if IN_DM in _contexts(command)]
    return [
        command
        for command in commands + user.discord.guild_commands.get(guild.id, [])
        if IN_GUILD in _contexts(command) and _permitted(command, user, guild)
    ]


def _contexts(command):
    legacy = [IN_GUILD] if command.get("dm_permission") is False else [IN_GUILD, IN_DM]
    return command.get("contexts") or legacy


def _permitted(command, user, guild):
    needed = int(command.get("default_member_permissions") or 0)
    return guild.commands_open_to_all or not needed & ~guild.permissions(user)


def command_data(user, channel, path, values, focused=None):
    """The `data` of the interaction for a command, or for its autocomplete of `focused`."""
    chain, offered = [], listed(user, channel)
    for name in path.removeprefix("/").split():
        found = [entry for entry in offered if entry["name"] == name]
        if len(found) != 1:
            names = [entry["name"] for entry in offered]
            raise NotPossible(
                f"{user} is offered {name!r} {len(found)} times in {channel}: {names}"
            )
        chain += found
        offered = [entry for entry in found[0].get("options", ()) if entry["type"] in SUBCOMMANDS]
    if offered:
        raise NotPossible(f"/{path} needs one of {[entry['name'] for entry in offered]}")
    resolved = {}
    options = _options(chain[-1], values, focused, channel, resolved)
    for entry in reversed(chain[1:]):
        options = [{"name": entry["name"], "type": entry["type"], "options": options}]
    root = {key: chain[0][key] for key in ("id", "name", "guild_id") if key in chain[0]}
    return {**root, "type": 1, "options": options, "resolved": resolved}


def _options(command, values, focused, channel, resolved):
    specs = {spec["name"]: spec for spec in command.get("options", ())}
    if unknown := values.keys() - specs.keys():
        raise NotPossible(f"/{command['name']} takes {list(specs)}, and not {sorted(unknown)}")
    missing = [name for name, spec in specs.items() if spec.get("required") and name not in values]
    if missing and not focused:
        raise NotPossible(f"/{command['name']} needs {missing}")
    if focused and not specs[focused].get("autocomplete"):
        raise NotPossible(f"{focused} has no autocomplete")
    options = []
    for name, value in values.items():
        option = {"name": name, "type": specs[name]["type"]}
        if name == focused:
            options.append({**option, "value": value, "focused": True})
        elif option["type"] in PLAIN_TYPES:
            options.append({**option, "value": _plain(specs[name], value)})
        else:
            kinds = RESOLVED_AS[option["type"]]
            options.append({**option, "value": resolve(value, kinds, channel, resolved)})
    return options


def _plain(spec, value):
    name = spec["name"]
    if choices := spec.get("choices"):
        for choice in choices:
            if value in (choice["value"], choice["name"]):
                return choice["value"]
        raise NotPossible(f"{name} is one of {[c['value'] for c in choices]}, and not {value!r}")
    if type(value) not in PLAIN_TYPES[spec["type"]]:
        raise NotPossible(f"{name} takes {PLAIN_TYPES[spec['type']][-1].__name__}, not {value!r}")
    size, bound = (len(value), "length") if isinstance(value, str) else (value, "value")
    if not spec.get(f"min_{bound}", size) <= size <= spec.get(f"max_{bound}", size):
        raise NotPossible(f"{value!r} is out of range for {name}")
    return value


def resolve(thing, kinds, channel, resolved):
    """Describes a picked user, role or channel in `resolved`, and gives its id."""
    kind = {Channel: "channels", Thread: "channels", Role: "roles"}.get(type(thing), "users")
    if kind not in kinds or not hasattr(thing, "payload"):
        raise NotPossible(f"{thing!r} is not among the {' or '.join(sorted(kinds))}")
    key, payload = str(thing.id), thing.payload()
    if kind == "channels":
        payload["permissions"] = str(thing.bot_permissions)
    resolved.setdefault(kind, {})[key] = payload
    if channel.guild and thing in channel.guild.members:
        resolved.setdefault("members", {})[key] = channel.guild.member_payload(thing)
    return key
