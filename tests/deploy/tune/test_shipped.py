import json

import pytest

from deploy.local.adapter import Adapter
from deploy.local.cache import ADAPTER_CONFIG, SHIPPED_ADAPTERS
from deploy.tune.wording import wording
from engine.core.cast import COUNCIL
from engine.core.errors import SetupError
from engine.council import load_council

SHIPPED = SHIPPED_ADAPTERS["tuned"]
CPU = load_council("cpu")


def test_the_prompts_are_worded_as_they_were_when_the_adapter_was_tuned():
    tuned_on = json.loads((SHIPPED / "wording.json").read_text())
    assert wording() == tuned_on, "The prompts have changed. Tune again: see docs/tuning.md."


def test_the_adapter_is_small_and_sound():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) <= 10_000_000
    with pytest.raises(SetupError, match="does not fit"):  # so it loads, and holds weights
        Adapter(SHIPPED).check_all_merged()


def test_the_cpu_council_seats_it_for_two_creatures_on_the_base_that_it_was_tuned_on():
    entry = CPU.models["tuned"]
    base = json.loads((SHIPPED / ADAPTER_CONFIG).read_text())["base_model_name_or_path"]
    assert (entry.model, entry.adapter) == (base, "tuned")
    assert [CPU.seat(who.id) for who in COUNCIL].count("tuned") == 2
