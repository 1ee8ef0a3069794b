"""Faults that whoever runs the game can mend."""


class SetupError(Exception):
    """A bad setting, file or machine. The text names the cause and the cure, and holds no key."""
