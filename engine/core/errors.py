"""Faults, and how whoever runs the game hears of them."""

import logging

log = logging.getLogger("engine.faults")


class SetupError(Exception):
    """A bad setting, file or machine. The text names the cause and the cure, and holds no key."""


def report(doing: str, error: BaseException, forest: str | None = None) -> None:
    """Log a fault: an operator's as its one clear line, and a bug with its traceback."""
    doing, about = f"{doing} in forest {forest}" if forest else doing, {"forest": forest}
    if isinstance(error, SetupError):
        log.error("%s failed. %s", doing, error, extra=about)
    else:
        log.error("%s failed.", doing, exc_info=error, extra=about)
