import os
import re
import subprocess
import time
from pathlib import Path

import pytest

UNITS = Path(__file__).parents[2] / "deploy" / "systemd"
DAY = 24 * 60 * 60


def value(unit, key):
    return re.findall(rf"\b{key}=(.+)", (UNITS / unit).read_text())[-1]


def seconds(key):
    number, unit = re.fullmatch(r"(\d+)(\w+)", value("wood.service", key)).groups()
    return int(number) * {"s": 1, "min": 60, "d": DAY}[unit]


def test_a_crash_loop_neither_gives_up_nor_spends_three_shards_identifies():
    allowed = int(value("wood.service", "StartLimitBurst"))
    most = 1 + int(value("wood.service", "RestartSteps")) + DAY / seconds("RestartMaxDelaySec")
    assert seconds("StartLimitIntervalSec") == DAY
    assert most < allowed < 1000 / 3


@pytest.mark.slow
def test_pruning_takes_only_old_dated_copies(tmp_path):
    ages = {"wood-20300101-000000.db": 16, "wood-20300104-000000.db": 13, "wood-may.db": 99}
    (backups := tmp_path / "backups").mkdir()
    for name, days in ages.items():
        (backups / name).touch()
        os.utime(backups / name, (time.time() - days * DAY,) * 2)
    prune, days = (value("wood-backup.service", key) for key in ("ExecStart", "KEEP_DAYS"))
    subprocess.run(prune.replace("${KEEP_DAYS}", days).split(), cwd=tmp_path, check=True)
    assert {copy.name for copy in backups.iterdir()} == {"wood-20300104-000000.db", "wood-may.db"}
