"""Who may do what: admins, would-be Patrons, and the bot itself."""

import discord

from bot.cards.text import listed
from engine.core.world import Refusal
from engine.store import Settings

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
_IN_THREADS = {"send_messages_in_threads": "Send Messages in Threads"}
BOT_PERMISSIONS = discord.Permissions(**dict.fromkeys(_NEEDED | _IN_THREADS, True))


def manages_server(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def is_admin(interaction: discord.Interaction, settings: Settings) -> bool:
    role, member = settings.master_role, interaction.user
    master = role and isinstance(member, discord.Member) and _holds(member, role)
    return bool(master) or manages_server(interaction)


def require_admin(interaction: discord.Interaction, settings: Settings) -> None:
    if not is_admin(interaction, settings):
        role = settings.master_role
        other = f", or the <@&{role}> role" if role else ""
        raise Refusal(f"That takes the Manage Server permission{other}. Ask an admin.")


def barred(member: discord.Member, settings: Settings) -> str:
    """Why a member may not join, if there is a reason."""
    role = settings.join_role
    if role is None or _holds(member, role):
        return ""
    known = member.guild.get_role(int(role))
    return f"Joining here takes {f'the role “{known.name}”' if known else 'a role'}. Ask an admin."


def server_of(interaction: discord.Interaction) -> discord.Guild:
    guild = interaction.client.get_guild(interaction.guild_id or 0)
    if guild is None or guild.unavailable:
        raise Refusal("The bot cannot see this server just now. Try again in a moment.")
    return guild


async def find_channel(
    guild: discord.Guild, channel_id: str
) -> discord.abc.GuildChannel | discord.Thread | None:
    """The gateway does not mention a thread that is archived, though a post would wake it."""
    if known := guild.get_channel_or_thread(int(channel_id)):
        return known
    try:
        return await guild.fetch_channel(int(channel_id))
    except (discord.NotFound, discord.Forbidden):
        return None


async def require_channel(guild: discord.Guild, channel_id: str) -> None:
    """Refuse a channel in which the game could not post."""
    channel, needed = await find_channel(guild, channel_id), dict(_NEEDED)
    orphan = isinstance(channel, discord.Thread) and not channel.parent
    if orphan or not isinstance(channel, discord.abc.Messageable):
        raise Refusal(
            "The game needs a text channel or a thread that the bot can see. Choose one with "
            "`/wood settings channel`. To let the bot into a private thread, mention it there."
        )
    if isinstance(channel, discord.Thread):
        if channel.locked:
            raise Refusal(f"{channel.mention} is locked. Unlock it, and try again.")
        del needed["send_messages"]  # a thread does not inherit it
        needed |= _IN_THREADS
    granted = channel.permissions_for(guild.me)
    if missing := [label for name, label in needed.items() if not getattr(granted, name)]:
        raise Refusal(
            f"In {channel.mention} the bot lacks {listed(f'**{label}**' for label in missing)}. "
            "Grant that under Edit Channel, Permissions, and try again."
        )


def require_pingable(role: discord.Role, guild: discord.Guild) -> None:
    if role.is_default():
        raise Refusal("The wood will not wake everyone. Choose a role that people have opted into.")
    if not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        raise Refusal(
            f"The bot cannot ping {role.mention}. In that role's settings, turn on "
            "**Allow anyone to @mention this role**, and try again."
        )


def _holds(member: discord.Member, role: str) -> bool:
    return any(str(held.id) == role for held in member.roles)
