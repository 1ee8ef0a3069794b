"""Remakes the PNGs in bot/cards/portraits/ from their SVGs: `python -m tests.portraits`."""

from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.loopback.page import CHROMIUM

FOLDER = Path(__file__).resolve().parents[1] / "bot" / "cards" / "portraits"
SIDE = 200
OVERSAMPLING = 4
INK = (43, 29, 28)  # the medallion's outer line, the only colour that meets the outside
COLOURS = 160
EDGE_STEPS = 16  # palette entries kept for that line fading out
MOST_BYTES = 12_000


def quantise(picture):
    """Gives the edge its own palette entries: Pillow's RGBA quantiser muddles flat colours."""
    inked = Image.new("RGB", picture.size, INK)
    inked.paste(picture, mask=picture)
    result = inked.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1)
    alpha = picture.getchannel("A")
    steps = alpha.point(lambda value: round(value * EDGE_STEPS / 255))
    edge = steps.point(lambda step: 255 * (step < EDGE_STEPS))
    palette = [(*result.getpalette()[3 * i : 3 * i + 3], 255) for i in range(COLOURS)]
    palette += [(*INK, 255 * step // EDGE_STEPS) for step in range(EDGE_STEPS)]
    result.paste(steps.point(lambda step: COLOURS + step), mask=edge)
    result.putpalette([value for entry in palette for value in entry], "RGBA")
    return result


def main():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(
            viewport={"width": SIDE, "height": SIDE}, device_scale_factor=OVERSAMPLING, offline=True
        )
        for source in sorted(FOLDER.glob("*.svg")):
            page.set_content(f'<body style="margin: 0">{source.read_text(encoding="utf-8")}')
            large = Image.open(BytesIO(page.screenshot(omit_background=True)))
            target = source.with_suffix(".png")
            quantise(large.reduce(OVERSAMPLING)).save(target, optimize=True)
            size = target.stat().st_size
            print(f"{target.name}: {size} bytes")
            if size > MOST_BYTES:
                raise SystemExit(f"{target.name} is over {MOST_BYTES} bytes")
        browser.close()


if __name__ == "__main__":
    main()
