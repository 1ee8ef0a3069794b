"""A Discord on loopback, which a real discord.py process logs in to.

    async with Loopback() as discord, discord.bot(tmp_path, seed=7) as bot:
        guild = discord.guild()
        ada = guild.member("ada", admin=True)
        await ada.slash("wood start", pace="live")
        opening = await guild.general.wait_for("Join")
        reply = await ada.click(opening, "Join")
        omen = await ada.dm.wait_for("omen")
        await ada.slash("ledger", ada.dm)
        assert reply.ephemeral and not discord.faults

`Loopback` is the server, `User` acts, `Message` is what users read, `Trouble` breaks things on
purpose, and `BotProcess` starts and stops the bot. `tests.loopback.page` draws messages.
"""

from tests.loopback.errors import NotPossible, Unanswered
from tests.loopback.interactions import Modal
from tests.loopback.messages import Attachment, Message
from tests.loopback.places import Channel, Guild, Role
from tests.loopback.process import BotProcess
from tests.loopback.server import Loopback
from tests.loopback.trouble import Trouble
from tests.loopback.users import User

__all__ = [
    "Attachment",
    "BotProcess",
    "Channel",
    "Guild",
    "Loopback",
    "Message",
    "Modal",
    "NotPossible",
    "Role",
    "Trouble",
    "Unanswered",
    "User",
]
