"""The limits that the manual states, as a server meets them."""

import asyncio

import pytest

from tests.bot.discord.tables import REFUSED, Table, done, refusal, title
from tests.loopback import NotPossible

pytestmark = pytest.mark.slow


async def test_days_seats_and_moves_stop_at_their_stated_limits(discord, bot):
    await bot.start()
    table = Table(discord, patrons=[f"Patron {number}" for number in range(12)])
    for command, option, value in (
        ("wood start", "days", 2),
        ("wood start", "days", 31),
        ("wood settings", "days", 31),
        ("wood settings", "table", 13),
        ("wood settings", "house", 13),
    ):
        with pytest.raises(NotPossible, match=option):
            await table.admin.slash(command, **{option: value})
    await table.start(days=30)
    assert "full, at 12" in refusal(await table.guild.member("Late").slash("join"))

    hasty = table.patrons[-1]  # whose join was the first of 30 moves
    moves = (hasty.slash("long", good="honey", amount=str(10 + it)) for it in range(60))
    refused = [reply for reply in await asyncio.gather(*moves) if title(reply) == REFUSED]
    assert 0 < len(refused) <= 31
    assert all("30 moves in 10 seconds" in refusal(reply) for reply in refused)
    done(await table.admin.slash("long", good="honey", amount="10"))
