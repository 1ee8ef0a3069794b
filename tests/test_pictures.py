import pytest
from PIL import Image

from tests import pictures
from tests.loopback.page import CHROMIUM, PHONE_WIDTH


@pytest.mark.browser
@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
def test_the_command_remakes_the_readmes_renderings(tmp_path):
    pictures.main(["--out", str(tmp_path)])
    made = sorted(path.name for path in tmp_path.iterdir())
    assert made == ["court.png", "digest.png", "finale.png", "observatory.png", "omen.png"]
    assert all((pictures.FOLDER / name).exists() for name in made)
    for name in set(made) - {"observatory.png"}:
        with Image.open(tmp_path / name) as picture:
            assert picture.width == 2 * PHONE_WIDTH < 2 * picture.height
