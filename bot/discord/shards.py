"""Keeps track of the gateway's connections, and tells the log of an outage once."""

import logging

log = logging.getLogger(__name__)


class Shards:
    def __init__(self) -> None:
        self._up: dict[int, bool] = {}
        logging.getLogger("discord.shard").addFilter(_without_traceback)

    def connected(self, count: int | None) -> dict[int, bool]:
        """By shard. `count` is None until Discord has said how many it wants."""
        return {shard: self._up.get(shard, False) for shard in range(count or 1)}

    def came_up(self, shard: int) -> None:
        if self._up.get(shard) is False:
            log.info("The connection to Discord is back (shard %d).", shard)
        self._up[shard] = True

    def went_down(self, shard: int) -> None:
        if self._up.get(shard):
            log.warning(
                "The connection to Discord is lost (shard %d). Days go on. Reconnecting.", shard
            )
            self._up[shard] = False


def _without_traceback(record: logging.LogRecord) -> bool:
    """Each try at reconnecting comes with one, though an outage is no bug."""
    record.exc_info = None
    return True
