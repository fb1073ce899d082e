import pytest

from tests.support.rooms import Rooms


@pytest.fixture
def rooms(server, connect):
    return Rooms(server, connect)
