"""Finishes a page for sending. Its charts are drawn off the event loop, or else left out."""

import asyncio
import importlib
import io
import logging
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import discord

from bot.cards.card import Chart
from bot.discord.controls import Origin, view
from bot.discord.fitting import clip
from bot.discord.pages import Page

log = logging.getLogger(__name__)

_LARGEST_PICTURE = 1 << 20  # ten of them fit one request


class Finished(NamedTuple):
    """Good for one request, which uses its files up."""

    embeds: list[discord.Embed]
    files: list[discord.File]
    view: discord.ui.View


class Easel:
    def __init__(self, patience: float = 6.0) -> None:
        self._patience = patience  # seconds for a chart, its time in the queue included
        # A thread of its own, so that a backlog of charts holds up no other threaded work.
        self._painter = ThreadPoolExecutor(1, thread_name_prefix="charts")

    def warm_up(self) -> None:
        """Loading matplotlib, and its first search for fonts, could cost the first chart."""
        self._painter.submit(importlib.import_module, "matplotlib.figure")

    async def finish(self, page: Page, origin: Origin, *, charts: bool = True) -> Finished:
        embeds, files = [embed.copy() for embed in page.embeds], []
        for index, chart in page.charts.items():
            if charts and (picture := await self._draw(chart)):
                name, alt = f"chart-{index}.png", clip(chart.alt, 1024)
                files.append(discord.File(io.BytesIO(picture), name, description=alt))
                embeds[index].set_image(url=f"attachment://{name}")
        return Finished(embeds, files, view(page.rows, origin))

    def close(self) -> None:
        self._painter.shutdown(wait=False, cancel_futures=True)

    async def _draw(self, chart: Chart) -> bytes | None:
        try:
            async with asyncio.timeout(self._patience):
                picture = await asyncio.wrap_future(self._painter.submit(chart.draw))
        except TimeoutError:
            log.warning("A chart took over %g s, so its message goes without it.", self._patience)
        except Exception:
            log.exception("A chart could not be drawn, so its message goes without it.")
        else:
            return picture if len(picture) <= _LARGEST_PICTURE else None
        return None
