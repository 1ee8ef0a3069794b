"""Draws messages as a Discord-like page. It is a likeness for judging layout, not Discord."""

import base64
import mimetypes
import shutil
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from playwright.async_api import async_playwright

from tests.loopback import markdown
from tests.loopback.messages import Kind

PHONE_WIDTH = 390
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


def _data_url(file):
    kind = mimetypes.guess_type(file.filename)[0] or ""
    if kind.startswith("image/"):
        return f"data:{kind};base64,{base64.b64encode(file.data).decode()}"
    return None


def _attached(media, message):
    """The file that an `attachment://` address names. Pictures from elsewhere are not fetched."""
    return next((f for f in message.attachments if _address(f) == media["url"]), None)


def _address(file):
    return f"attachment://{file.filename}"


def _loose_files(message):
    used = str([message.embeds, message.components])
    return [file for file in message.attachments if _address(file) not in used]


_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
_TEMPLATES.filters |= {
    "blocks": markdown.blocks,
    "inline": markdown.inline,
    "data_url": _data_url,
    "attached": _attached,
    "loose_files": _loose_files,
}


def render(messages, *, theme="dark"):
    """One self-contained page. Relative times are as they read when each message was sent."""
    if theme not in ("dark", "light"):
        raise ValueError(f"The theme is dark or light, and not {theme!r}")
    return _TEMPLATES.get_template("page.html").render(messages=messages, theme=theme, Kind=Kind)


async def screenshot(messages, path, *, theme="dark", width=PHONE_WIDTH):
    """Saves the page as a PNG, at two pixels to the point, with the Chromium on PATH."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(
            viewport={"width": width, "height": 1}, device_scale_factor=2, offline=True
        )
        await page.set_content(render(messages, theme=theme))
        await page.screenshot(path=path, full_page=True)
        await browser.close()
