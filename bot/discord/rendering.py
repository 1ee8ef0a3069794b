"""Finishes a page for sending. Its charts are drawn off the event loop, or else left out."""

import asyncio
import io
import itertools
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.cards.card import Chart, File, Tone
from bot.cards.portrait import portrait
from bot.discord.controls import Origin, action_row
from bot.discord.fitting import clip
from bot.discord.pages import Block, Page, Rule, Text

log = logging.getLogger(__name__)

_LARGEST_PICTURE = 1 << 20  # ten of them fit one request
_QUIET = 60.0  # seconds between warnings
_COLOURS = {
    Tone.PLAIN: 0x5B8C5A,
    Tone.SECRET: 0x7B68C8,
    Tone.COURT: 0xA32638,
    Tone.FESTIVE: 0xE0A526,
    Tone.REFUSAL: 0x8A8F98,
}


class Finished(NamedTuple):
    """Good for one request, which uses its files up."""

    view: ui.LayoutView
    files: list[discord.File]


class ChartRenderer:
    def __init__(self, patience: float = 6.0, longest_queue: int = 16) -> None:
        self._patience = patience  # seconds for a chart, its time in the queue included
        self._longest_queue = longest_queue
        self._queued = 0
        self._quiet_until = 0.0
        self.left_out = 0  # charts that there was no time for
        # A thread of its own, so that a backlog of charts holds up no other threaded work.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="charts")

    async def finish(self, page: Page, origin: Origin, *, pictures: bool = True) -> Finished:
        charts = [it for it in page.blocks if isinstance(it, Chart) and pictures]
        drawn = {it: await self._draw(it) for it in charts}
        files: dict[str, discord.File] = {}
        rows = itertools.count()

        def attached(name: str, picture: bytes) -> str:
            files[name] = discord.File(io.BytesIO(picture), name)
            return f"attachment://{name}"

        def item(block: Block) -> ui.Item[Any] | None:
            match block:
                case Text(text, who) if pictures and who and (face := portrait(who)):
                    return ui.Section(text, accessory=ui.Thumbnail(attached(f"{who}.png", face)))
                case Text(text):
                    return ui.TextDisplay(text)
                case File(name, data):
                    return ui.File(attached(name, data))
                case Rule():
                    return ui.Separator()
                case Chart(alt):
                    if not (picture := drawn.get(block)):
                        return None
                    address = attached(f"chart-{len(files)}.png", picture)
                    return ui.MediaGallery(
                        discord.MediaGalleryItem(address, description=clip(alt, 1024))
                    )
            return action_row(block, origin, next(rows))

        view = ui.LayoutView(timeout=None)
        for box in page.boxes:
            items = list(filter(None, map(item, box.blocks))) or [ui.TextDisplay("\u200b")]
            view.add_item(ui.Container(*items, accent_colour=_COLOURS[box.tone]))
        view.stop()  # or discord.py would keep it, though the client hears every click
        return Finished(view, list(files.values()))

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _draw(self, chart: Chart) -> bytes | None:
        if self._queued >= self._longest_queue:
            self._leave_out(f"{self._queued} charts are waiting to be drawn")
            return None
        self._queued += 1
        try:
            async with asyncio.timeout(self._patience):
                picture = await asyncio.wrap_future(self._thread.submit(chart.draw))
        except TimeoutError:
            self._leave_out(f"A chart took over {self._patience:g} s")
        except Exception:
            log.exception("A chart could not be drawn, so its message goes without it.")
        else:
            return picture if len(picture) <= _LARGEST_PICTURE else None
        finally:
            self._queued -= 1
        return None

    def _leave_out(self, why: str) -> None:
        self.left_out += 1
        if (now := time.monotonic()) >= self._quiet_until:
            self._quiet_until = now + _QUIET
            log.warning("%s, so a message goes without its chart (%d so far).", why, self.left_out)
