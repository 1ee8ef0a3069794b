import pytest

from bot.settings import load_settings
from engine.core.errors import SetupError


@pytest.fixture
def load(tmp_path, monkeypatch):
    def load(typed):
        monkeypatch.setenv("WOOD_KEEP_PROMPTS_DAYS", typed)
        return load_settings(tmp_path / ".env").keep_prompts_days

    return load


@pytest.mark.parametrize(
    ("typed", "days"), [("", 30), ("0", 0), ("7", 7), ("7 Days", 7), ("7d", 7)]
)
def test_days_are_read_as_people_type_them(load, typed, days):
    assert load(typed) == days


@pytest.mark.parametrize("typed", ["-1", "1.5", "forever", "2 weeks", "inf"])
def test_anything_else_is_refused_by_name(load, typed):
    with pytest.raises(SetupError, match=r"WOOD_KEEP_PROMPTS_DAYS .* whole number of days"):
        load(typed)
