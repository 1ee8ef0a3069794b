"""Runs forests: one writer each, the day clock, thinking ahead and the post.

Worlds, minds, tools and the means of delivery are all handed in.
"""

from engine.runtime.headless import Headless
from engine.runtime.letters import ChannelLost, Deliver, Letter, Stale, Undeliverable
from engine.runtime.limits import Limits
from engine.runtime.reading import Status, Vitals, read_whys
from engine.runtime.replay import Replay, replay
from engine.runtime.right_of_way import GiveWay, RightOfWay, carry_on, single_file
from engine.runtime.runtime import Runtime
from engine.runtime.seams import Minds, Time, Tools

__all__ = [
    "ChannelLost",
    "Deliver",
    "GiveWay",
    "Headless",
    "Letter",
    "Limits",
    "Minds",
    "Replay",
    "RightOfWay",
    "Runtime",
    "Stale",
    "Status",
    "Time",
    "Tools",
    "Undeliverable",
    "Vitals",
    "carry_on",
    "read_whys",
    "replay",
    "single_file",
]
