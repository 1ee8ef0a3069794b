import pytest

from tests.mock_models import MockModels


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def server():
    async with MockModels() as mock:
        yield mock
