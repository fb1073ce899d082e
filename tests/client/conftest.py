import pytest

from tests.support.meddler import Meddler


@pytest.fixture
async def meddler(server):
    async with Meddler(server).running() as running:
        yield running


@pytest.fixture(autouse=True)
def seats_path(tmp_path, monkeypatch):
    """Keeps every test away from the seats and the settings of whoever runs it."""
    path = tmp_path / "state" / "seats.db"
    monkeypatch.setenv("WARTABLE_SEATS", str(path))
    for name in ("WARTABLE_SERVER", "WARTABLE_NAME", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return path
