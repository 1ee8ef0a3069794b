"""Servers, their channels and their roles."""

import re

from tests.loopback.errors import Rejection
from tests.loopback.limits import check_message
from tests.loopback.messages import Message

PERMISSIONS = {
    "administrator": 1 << 3,
    "manage_guild": 1 << 5,
    "view_channel": 1 << 10,
    "send_messages": 1 << 11,
    "embed_links": 1 << 14,
    "attach_files": 1 << 15,
    "read_message_history": 1 << 16,
    "use_application_commands": 1 << 31,
    "send_messages_in_threads": 1 << 38,
}
JOINED_AT = "2026-01-01T00:00:00+00:00"


def bits(*names):
    return sum(PERMISSIONS[name] for name in set(names))


ORDINARY = bits(*PERMISSIONS) - bits("administrator", "manage_guild")


class Role:
    def __init__(self, role_id, name, permissions=0, mentionable=False):
        self.id, self.name, self.permissions = role_id, name, permissions
        self.mentionable = mentionable

    def payload(self):
        shown = {"id": str(self.id), "name": self.name, "mentionable": self.mentionable}
        return shown | {"permissions": str(self.permissions)}


class Guild:
    """A server, which starts with the bot in it and one channel, `general`."""

    def __init__(self, discord, guild_id, name):
        self.discord, self.id, self.name = discord, guild_id, name
        self.has_bot = False
        # Set it to let anyone run the admins' commands, as a server's settings can.
        self.commands_open_to_all = False
        self.roles = [Role(guild_id, "@everyone", ORDINARY)]
        self.members = {discord.me: (None, [])}  # each user's nickname and roles
        self.channels, self.threads = [], []
        self._admins = self.role("Admins", "manage_guild")
        self.general = self.channel("general")
        self.add_bot()

    def channel(self, name):
        channel = Channel(self.discord, name, guild=self)
        self.channels.append(channel)
        self.tell_bot("CHANNEL_CREATE", channel.payload())
        return channel

    def role(self, name, *permissions, mentionable=False):
        role = Role(self.discord.snowflake(), name, bits(*permissions), mentionable)
        self.roles.append(role)
        self.discord.roles[role.id] = role
        self.tell_bot("GUILD_ROLE_CREATE", {"guild_id": str(self.id), "role": role.payload()})
        return role

    def member(self, who, *, admin=False, nick=None, roles=(), dms_open=True):
        """Adds a new user by name, or a known one. An admin has Manage Server and no more."""
        user = self.discord.user(who, dms_open=dms_open) if isinstance(who, str) else who
        self.members[user] = (nick, [*roles, self._admins] if admin else list(roles))
        if self not in user.guilds:
            user.guilds.append(self)
        return user

    def remove(self, user):
        del self.members[user]
        user.guilds.remove(self)

    def add_bot(self):
        self.has_bot = True
        self.tell_bot("GUILD_CREATE", self.payload())

    def remove_bot(self):
        self.tell_bot("GUILD_DELETE", {"id": str(self.id)})
        self.has_bot = False

    def tell_bot(self, event, data):
        if self.has_bot:
            self.discord.gateway.dispatch(event, data, self.shard)

    @property
    def shard(self):
        return (self.id >> 22) % self.discord.shards

    def permissions(self, user):
        granted = ORDINARY
        for role in self.members[user][1]:
            granted |= role.permissions
        return bits(*PERMISSIONS) if granted & bits("administrator") else granted

    def member_payload(self, user):
        nick, roles = self.members[user]
        return {
            "user": user.payload(),
            "nick": nick,
            "roles": [str(role.id) for role in roles],
            "permissions": str(self.permissions(user)),
            "joined_at": JOINED_AT,
            "flags": 0,
        }

    def payload(self):
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.discord.owner.id),
            "member_count": len(self.members),
            "roles": [role.payload() for role in self.roles],
            "channels": [channel.payload() for channel in self.channels],
            "threads": [it.payload() for it in self.threads if not it.archived],
            # With only the `guilds` intent, Discord tells the bot of no member but itself.
            "members": [self.member_payload(self.discord.me)],
        }


class Channel:
    """A server's text channel, or the DM between the bot and `recipient`."""

    def __init__(self, discord, name, *, guild=None, recipient=None):
        self.discord, self.name, self.guild, self.recipient = discord, name, guild, recipient
        self.id = discord.snowflake()
        self.deleted = False
        self.needs = "send_messages"
        self.bot_permissions = ORDINARY
        self._sent = []
        discord.channels[self.id] = self

    @property
    def messages(self):
        """What anyone here can read now, oldest first."""
        return self.seen_by(None)

    def seen_by(self, user):
        """`messages`, with the ephemeral replies to this user among them."""
        standing = (message for message in self._sent if not message.deleted)
        return [m for m in standing if not m.ephemeral or m.interaction.user is user]

    @property
    def text(self):
        """Every word ever public here, even if since edited or deleted. Look for leaks in it."""
        return "\n".join(v.text for m in self._sent if not m.ephemeral for v in m.versions)

    async def wait_for(self, wanted="", *, after=None, timeout=None):
        """The first public message, later than the message `after`, that matches.

        `wanted` is a piece of its text in any case, a compiled pattern, or a predicate.
        """

        def matches(message):
            if isinstance(wanted, str):
                return wanted.casefold() in message.text.casefold()
            return (
                wanted.search(message.text) if isinstance(wanted, re.Pattern) else wanted(message)
            )

        def first():
            later = (
                m for m in self.messages if not m.loading and m.id > (after.id if after else 0)
            )
            return next(filter(matches, later), None)

        return await self.discord.until(first, f"{wanted!r} in {self}", timeout=timeout)

    def thread(self, name):
        return Thread(self, name)

    def deny(self, *permissions):
        """Takes permissions from the bot here, by discord.py's names for them."""
        self.bot_permissions &= ~bits(*permissions)
        self.guild.tell_bot("CHANNEL_UPDATE", self.payload())

    def allow(self, *permissions):
        self.bot_permissions |= bits(*permissions)
        self.guild.tell_bot("CHANNEL_UPDATE", self.payload())

    def delete(self):
        self.deleted = True
        self.guild.channels.remove(self)
        self.guild.tell_bot("CHANNEL_DELETE", self.payload())

    def check_access(self):
        if self.deleted:
            raise Rejection(10003, staged=True)
        if self.guild and not (self.guild.has_bot and self.bot_permissions & bits("view_channel")):
            raise Rejection(50001, staged=True)

    def check_posting(self, body, files):
        self.check_access()
        needed = bits(self.needs)
        needed |= bits("embed_links") if body.get("embeds") else 0
        needed |= bits("attach_files") if files else 0
        if needed & ~self.bot_permissions:
            raise Rejection(50013, staged=True)
        if self.recipient and not self.recipient.dms_open:
            raise Rejection(50007, staged=True)
        if self.recipient and not any(guild.has_bot for guild in self.recipient.guilds):
            raise Rejection(50278, staged=True)

    def write(self, body, files, *, interaction=None, flags=0):
        """Adds a message by the bot, if it keeps Discord's limits."""
        message = Message(self.discord.snowflake(), self, interaction, flags)
        if not message.loading:
            self.rewrite(message, body, files)
        self._sent.append(message)
        self.discord.messages[message.id] = message
        return message

    def rewrite(self, message, body, files):
        first_answer = message.interaction and not message.versions and not message.loading
        parses = ["users"] if first_answer else ["users", "roles", "everyone"]
        draft = message.revised(body, files, parses=parses)
        check_message(draft)
        self.discord.note(f"bot {'edits' if message.versions else 'writes'} {draft!r}")
        message.become(draft)

    def payload(self):
        if self.recipient:
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.payload()]}
        denied = str(ORDINARY & ~self.bot_permissions)
        return {
            "id": str(self.id),
            "type": 0,
            "guild_id": str(self.guild.id),
            "name": self.name,
            "position": 0,
            "permission_overwrites": [
                {"id": str(self.discord.me.id), "type": 1, "allow": "0", "deny": denied}
            ],
        }

    def __repr__(self):
        return f"the DM with {self.name}" if self.recipient else f"#{self.name}"


class Thread(Channel):
    """The gateway forgets one that is archived, and a post wakes it."""

    def __init__(self, parent, name):
        self.parent, self.archived = parent, False
        super().__init__(parent.discord, name, guild=parent.guild)
        self.needs = "send_messages_in_threads"
        self.guild.threads.append(self)
        self.guild.tell_bot("THREAD_CREATE", self.payload())

    bot_permissions = property(lambda self: self.parent.bot_permissions, lambda *_: None)

    def archive(self):
        self.archived = True
        self.guild.tell_bot("THREAD_UPDATE", self.payload())

    def delete(self):
        self.deleted = True
        self.guild.threads.remove(self)
        self.guild.tell_bot("THREAD_DELETE", self.payload())

    def check_posting(self, body, files):
        super().check_posting(body, files)
        self.archived = False

    def payload(self):
        state = {"archived": self.archived, "archive_timestamp": JOINED_AT, "locked": False}
        return {
            "id": str(self.id),
            "type": 11,
            "guild_id": str(self.guild.id),
            "parent_id": str(self.parent.id),
            "owner_id": str(self.discord.owner.id),
            "name": self.name,
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": state | {"auto_archive_duration": 1440},
        }
