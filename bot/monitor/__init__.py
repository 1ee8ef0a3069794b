"""What an operator watches: `/healthz` and Prometheus `/metrics`, on a port of their own."""

from bot.monitor.meters import Meters, Readings
from bot.monitor.server import monitor

__all__ = ["Meters", "Readings", "monitor"]
