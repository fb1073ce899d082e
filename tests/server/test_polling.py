"""Long polling: the same session as a WebSocket's, over plain POSTs to any server."""

from contextlib import AsyncExitStack

import pytest

from tests.support.polling import PollingWire
from tests.support.wire import play_step


@pytest.fixture
async def poll():
    """Opens a polling wire, whose requests go to these servers in turn."""
    async with AsyncExitStack() as stack:

        async def open_wire(*servers, **options):
            wire = await PollingWire.open([server.url for server in servers], **options)
            stack.push_async_callback(wire.drop)
            return wire

        yield open_wire


async def test_a_game_is_played_through_two_servers_in_turn(server, start_server, poll, connect):
    other = start_server()
    host = await (await poll(server, other)).create()
    guest = await (await poll(other, server)).join(host.code)
    watcher = await (await connect(server, "json")).watch(host.code)
    if not guest.game:
        await host.do("start")
    for wire in (host, guest):
        await wire.until(lambda wire=wire: wire.game)
    for _ in range(5):
        await play_step(host, guest)
    await watcher.until(lambda: watcher.seq == host.seq)
    assert host.of_type("update")[-5:] == watcher.of_type("update")[-5:]
    assert host.gaps == guest.gaps == []
