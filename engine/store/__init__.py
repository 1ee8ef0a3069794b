"""Everything that outlasts the process, in one SQLite file. It knows no world's rules."""

from engine.store.codec import Unreadable
from engine.store.opening import back_up, open_reader, open_store
from engine.store.reader import Reader
from engine.store.restoring import restoring
from engine.store.rows import (
    Announcement,
    AnnouncementKind,
    Chapter,
    Glance,
    Lobby,
    Moment,
    Pause,
    Roll,
    Told,
)
from engine.store.settings import Openers, Pace, Settings, Wording, new_key
from engine.store.store import Store

__all__ = [
    "Announcement",
    "AnnouncementKind",
    "Chapter",
    "Glance",
    "Lobby",
    "Moment",
    "Openers",
    "Pace",
    "Pause",
    "Reader",
    "Roll",
    "Settings",
    "Store",
    "Told",
    "Unreadable",
    "Wording",
    "back_up",
    "new_key",
    "open_reader",
    "open_store",
    "restoring",
]
