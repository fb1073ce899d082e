"""How long a flip waits for its batch to fill, on a server that is taken to be busy."""

import asyncio
from types import SimpleNamespace

import pytest

from wartable_server.hub import committer
from wartable_server.hub.committer import SMALL_BATCH


@pytest.fixture
def windows(hub, monkeypatch):
    """Has a future for each window that opens, which stays open until that is set."""
    opened = asyncio.Queue()

    async def wait(seconds):
        opened.put_nowait(end := asyncio.get_running_loop().create_future())
        await end

    def hold():
        held = SimpleNamespace(sleep=wait, get_running_loop=asyncio.get_running_loop)
        monkeypatch.setattr(committer, "asyncio", held)
        monkeypatch.setattr(hub.committers.window, "opens_after", lambda *_: True)
        return opened

    return hold


@pytest.mark.parametrize(
    ("rooms", "peers", "expected"),
    [(1, [], 2), (SMALL_BATCH, [], 1), (1, ["another server"], 1)],
)
async def test_only_a_small_batch_of_unshared_rooms_waits_twice(
    client, windows, rooms, peers, expected
):
    hosts = [client() for _ in range(rooms)]
    await asyncio.gather(*(host.create() for host in hosts))
    await hosts[0].ask("add_walter")
    room, opened = hosts[0].session.channel, windows()
    room.check()
    window, count = await opened.get(), 0
    room.peers = peers
    asked = asyncio.gather(*(host.ask("start") for host in hosts))
    await asyncio.sleep(0)
    while room.document.match is None:
        window.set_result(None)
        window, count = await opened.get(), count + 1
    assert count == expected
    await asked
