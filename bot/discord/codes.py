"""Discord's error codes, by what each means for the game. Any other is worth another try."""

# Unknown channel, server, member or user; no access; no permission; an archived thread.
PLACE_LOST = frozenset({10003, 10004, 10007, 10013, 50001, 50013, 50083})
NO_PERMISSION = 50013
DMS_CLOSED = frozenset({50007, 50278})
AUTOMOD = 200000
# Too large, empty or malformed: sending it again would change nothing.
REJECTED = frozenset({40005, 50006, 50035})

ALREADY_ANSWERED = 40060
# The reply was dismissed, its token is unknown or has expired, or it came too late.
NOBODY_LISTENING = frozenset({10008, 10015, 10062, 30046, 50027})
