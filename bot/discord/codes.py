"""Discord's error codes, by what each means for the game."""

import discord

# Unknown channel, server, member or user; no access; no permission; an archived or a locked thread.
PLACE_LOST = frozenset({10003, 10004, 10007, 10013, 50001, 50013, 50083, 160005})
NO_MEMBER = frozenset({10007, 10013})
FILTERED = frozenset({200000, 240000})  # by AutoMod, or as a harmful link
FOR_NOW = frozenset({40003, 40004})  # DMs are opened too fast; sending is off for a while

ALREADY_ANSWERED = 40060
# The reply was dismissed, its token is unknown or has expired, or it came too late.
NOBODY_LISTENING = frozenset({10008, 10015, 10062, 30046, 50027})


def is_refusal(error: discord.HTTPException) -> bool:
    """Whether Discord understood and said no. It has codes that it does not list, such as 20026."""
    return bool(error.code) and error.status < 500 and error.status != 429
