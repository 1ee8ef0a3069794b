import pytest

from tests.engine.runtime.rig import Rig


@pytest.fixture
async def rig(tmp_path):
    rig = Rig(tmp_path / "wood.db")
    await rig.boot()
    yield rig
    await rig.stop()
