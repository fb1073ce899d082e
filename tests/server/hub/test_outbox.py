"""What a connection writes, on a socket that keeps each write apart."""

import asyncio
import socket
from types import SimpleNamespace

import msgpack
import pytest
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from wartable_protocol.encoding import MSGPACK
from wartable_protocol.messages import Pong
from wartable_server.hub.link import Outgoing
from wartable_server.hub.quota import AddressQuota
from wartable_server.net.connection import Connection
from wartable_server.net.outbox import Outbox
from wartable_server.net.registry import Registry


@pytest.fixture
async def line(hub):
    """A connection, and a function that gives the kinds of message in its next write."""
    loop, limits = asyncio.get_running_loop(), hub.config.limits
    ours, theirs = socket.socketpair(type=socket.SOCK_DGRAM)
    ours.setblocking(False)
    connection = Connection(hub, Registry(limits), Outbox(), AddressQuota(limits), MSGPACK)
    transport, _ = await loop.connect_write_pipe(lambda: connection, theirs)
    transport.resume_reading = lambda: None

    async def next_write():
        parser = ClientProtocol(None, state=State.OPEN)
        parser.receive_data(await loop.sock_recv(ours, 65536))
        return [
            "close" if frame.opcode is Opcode.CLOSE else msgpack.unpackb(frame.data)["type"]
            for frame in parser.events_received()
        ]

    with ours:
        yield connection, next_write
        transport.abort()


def request(kind, **fields):
    return Frame(Opcode.BINARY, msgpack.packb({"type": kind, **fields})).serialize(mask=True)


async def test_an_update_and_its_ok_share_a_write(line):
    connection, next_write = line
    connection.data_received(request("create", name="Host", key="k" * 16))
    assert await next_write() == ["welcome"]
    connection.data_received(request("add_walter", id=1))
    assert await next_write() == ["update", "ok"]


async def test_what_was_sent_goes_ahead_of_the_close(line):
    connection, next_write = line
    connection.send(Outgoing(Pong()))
    connection.shutdown()
    assert await next_write() == ["pong", "close"]


async def test_a_bug_in_one_write_spares_the_others(caplog):
    outbox, written = Outbox(), asyncio.Event()
    outbox.add(SimpleNamespace(write_unsent=lambda: 1 / 0))
    outbox.add(SimpleNamespace(write_unsent=written.set))
    await asyncio.sleep(0)
    assert written.is_set()
    assert "ZeroDivisionError" in caplog.text
