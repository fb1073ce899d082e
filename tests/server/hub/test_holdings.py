"""What waits for one address is bounded in bytes, and those who do not read pay for it."""

import asyncio
import json
import socket
import tracemalloc

import pytest
from websockets.frames import Frame, Opcode

from wartable_protocol.encoding import JSON
from wartable_protocol.messages import Pong
from wartable_server.config import Limits
from wartable_server.hub.holdings import UNCOUNTED_BYTES, Holdings
from wartable_server.hub.link import Outgoing
from wartable_server.hub.quota import AddressQuota
from wartable_server.launch.listeners import listen
from wartable_server.net.connection import Connection
from wartable_server.net.outbox import Outbox
from wartable_server.net.polling import relay, wire
from wartable_server.net.polling.link import PollingLink
from wartable_server.net.registry import Registry
from wartable_server.store.contract import Parcel

KB = 1024
MOST = 1024 * KB
LARGE = Outgoing(Pong(), text_frame=b"x" * 400 * KB, json=b"1" * 400 * KB)


class Holder:
    taken, is_dropped = 0, False

    def bytes_taken(self):
        return self.taken

    def drop(self):
        self.is_dropped = True


def test_whoever_has_held_most_for_longest_goes_and_a_reader_stays():
    now = 0
    holdings = Holdings(MOST, lambda: now)
    reader, player, *deaf = (Holder() for _ in range(22))
    holdings.note(reader, 100 * KB)
    holdings.note(player, UNCOUNTED_BYTES)
    for now, holder in enumerate(deaf):  # noqa: B007
        reader.taken += 1
        holdings.note(holder, 80 * KB)
        assert holdings.total <= MOST
    assert [each.is_dropped for each in (reader, player, deaf[0], deaf[-1])] == [0, 0, 1, 0]


@pytest.fixture
def quota():
    return AddressQuota(Limits(max_held_bytes_per_address=MOST))


@pytest.fixture
async def websocket(hub, quota):
    """Opens one that is past its handshake. Returns our end, and the client's socket."""
    [[listener]], opened = listen("127.0.0.1", 0, 1), []
    registry, outbox = Registry(Limits()), Outbox()

    async def open_one():
        far = socket.socket()
        far.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 * KB)
        far.connect(listener.getsockname())
        far.setblocking(False)
        ours = Connection(hub, registry, outbox, quota, JSON)
        await asyncio.get_running_loop().connect_accepted_socket(lambda: ours, listener.accept()[0])
        opened.append((ours, far))
        return ours, far

    with listener:
        yield open_one
    for ours, far in opened:
        ours.abort()
        far.close()
    async with asyncio.timeout(30):
        while quota.connections:  # noqa: ASYNC110
            await asyncio.sleep(0)
    assert quota.holdings.total == 0


async def read(far, size):
    data = b""
    async with asyncio.timeout(30):
        while len(data) < size:
            data += (more := await asyncio.get_running_loop().sock_recv(far, size - len(data)))
            assert more, "it was dropped"
    return data


async def test_sockets_that_never_read_large_answers_share_one_bound(websocket, quota):
    pupil, line = await websocket()
    for _ in range(20):
        (await websocket())[0].send(LARGE)
        pupil.send(Outgoing(Pong(), text_frame=b"y" * 100 * KB))
        pupil.write_unsent()
        pupil.send(Outgoing(Pong()))
        heard = await read(line, 100 * KB + 2 + len(JSON.encode(Pong())))
        assert heard.endswith(b"y\x81\x0f" + JSON.encode(Pong()))
    assert 0 < quota.holdings.total <= MOST
    assert quota.connections <= 3


async def test_the_kernel_takes_little_from_a_socket_that_is_not_read(websocket):
    _, far = await websocket()
    far.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4 * KB)
    assert far.send(bytes(MOST)) < 48 * KB


async def test_an_unfinished_message_counts(websocket, quota):
    ours, _ = await websocket()
    ours.data_received(Frame(Opcode.TEXT, b" " * 2000, fin=False).serialize(mask=True))
    ours.data_received(Frame(Opcode.CONT, b" " * 2000).serialize(mask=True)[:-8])
    assert 4000 <= quota.holdings.total + UNCOUNTED_BYTES < 4200


async def test_bursts_that_wait_for_their_turn_share_it_even_if_the_line_goes(
    websocket, quota, hub
):
    lines = [(await websocket())[0] for _ in range(50)]
    hub.turns.spend(1)
    for ours in lines:
        ours.data_received(Frame(Opcode.TEXT, b" " * 4000).serialize(mask=True) * 8)
        ours.abort()
    assert MOST / 2 < sum(len(ours._unread) for ours in lines) < MOST + 50 * UNCOUNTED_BYTES


async def test_polling_sessions_that_never_receive_share_it_too(hub, quota):
    links = [PollingLink(hub, Outbox(), quota, lambda: None) for _ in range(20)]
    for link in links[1:]:
        link.send(LARGE)
    await asyncio.sleep(0)
    assert quota.connections <= 3
    links[0].take(wire.Send("", 0, []), answer := asyncio.Future())
    assert answer.result() == wire.DONE
    for link in links:
        link.abort()
    assert quota.holdings.total == 0


async def test_a_send_of_tiny_messages_waits_as_no_more_than_its_bytes(hub, quota):
    link = PollingLink(hub, Outbox(), quota, lambda: None)
    hub.turns.spend(1)
    body = json.dumps({"session": "", "from": 0, "messages": [1] * 20_000}).encode()
    tracemalloc.start()
    link.take(wire.decode("send", body), asyncio.Future())
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 30_000 < quota.holdings.total < held < len(body)
    link.drop()


async def test_large_polls_for_another_worker_wait_for_redis_only_so_far(hub):
    passing, polls = relay.Relay(hub, None), [asyncio.Future() for _ in range(200)]
    for poll in polls:
        passing.pass_on("0" * 12, "send", bytes(64 * KB), poll)
    passing.pass_on("0" * 12, "send", b"a flip", flip := asyncio.Future())
    assert [poll.result() for poll in polls if poll.done()] == [wire.TRY_AGAIN] * 72
    assert await flip == wire.GONE, "it was passed on, to a worker that is not there"


async def test_polls_for_a_real_worker_do_not_wait_behind_those_for_made_up_ones(hub, monkeypatch):
    passing, real, sent_to = relay.Relay(hub, None), "f" * 12, []
    send = hub.store.send_parcel
    monkeypatch.setattr(hub.store, "send_parcel", lambda to, it: sent_to.append(to) or send(to, it))
    hub.on_parcel(Parcel(real, b"\x90"))
    polls = {server: asyncio.Future() for server in [*(f"{n:012}" for n in range(100)), real]}
    for server, poll in polls.items():
        passing.pass_on(server, "send", b"a flip", poll)
    await asyncio.gather(*polls.values())
    assert sent_to.index(real) < 10


async def test_large_classes_that_one_person_keeps_open_share_a_bound(websocket, quota):
    async def teacher_of(children):
        ours, far = await websocket()
        asked = [{"type": "create_tournament", "format": "class", "key": "k" * 16}]
        asked += [{"type": "add_players", "names": ["Mia"] * 30}] * (children // 30)
        for request in [*asked, {"type": "ping"}]:
            far.send(Frame(Opcode.TEXT, json.dumps(request).encode()).serialize(mask=True))
        heard = b""
        while b'"pong"' not in heard:
            heard += await asyncio.get_running_loop().sock_recv(far, MOST)
        ours.tick(0)
        return far

    real = await teacher_of(30)
    assert quota.documents.total == 0
    for _ in range(6):
        await teacher_of(240)
    assert 0 < quota.documents.total <= MOST // 2
    assert quota.connections <= 5
    real.send(Frame(Opcode.PING, b"").serialize(mask=True))
    assert await read(real, 2) == b"\x8a\x00"
