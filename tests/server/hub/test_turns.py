"""Whatever one client sends, others are served first, and little of it is held or decoded."""

import asyncio
import itertools
import json
import socket
import tracemalloc
from contextlib import ExitStack

import pytest
from websockets.frames import Frame, Opcode

from wartable_protocol.encoding import JSON
from wartable_protocol.messages import Error, Left, Ok, Pong
from wartable_server.hub.channel import Channel
from wartable_server.hub.quota import AddressQuota
from wartable_server.hub.shares import FairQueue, Flow, Share
from wartable_server.net.connection import SILENT_AFTER_S, Connection
from wartable_server.net.outbox import Outbox
from wartable_server.net.polling import wire
from wartable_server.net.polling.link import PollingLink
from wartable_server.net.registry import Registry
from wartable_server.tournament.view import own_tables

PING = {"type": "ping"}
BURST = 240
PIECES_A_TURN = 12  # Two budgets of 5 ms, each overrun by a piece.


@pytest.fixture
def stopwatch():
    """Every piece of work takes a millisecond."""
    return itertools.count(step=0.001).__next__


class Line:
    """A client of either transport. `said` has the kinds of answer that it has been sent."""

    def __init__(self, link, served):
        self.link, self.said = link, []
        send = link.send

        def note(outgoing):
            if isinstance(outgoing.message, Ok | Pong | Error | Left):
                self.said.append(type(outgoing.message).__name__)
                served.append(self)
            send(outgoing)

        link.send = note

    async def sit_down(self):
        self.send({"type": "create", "name": "Host", "key": "k" * 16, "id": 1})
        await until(lambda: "Ok" in self.said)
        self.said.clear()
        return self


class Patchable(Connection):
    """With no slots of its own, so that a method can be replaced."""


class SocketLine(Line):
    @classmethod
    async def open(cls, hub, quota, served, stack):
        ours, theirs = socket.socketpair()
        link = Patchable(hub, Registry(hub.config.limits), Outbox(), quota, JSON)
        transport, _ = await hub.clock.loop.connect_accepted_socket(lambda: link, theirs)
        stack.callback(transport.abort)
        line = cls(link, served)
        line.socket = stack.enter_context(ours)
        line.socket.setblocking(False)
        return line

    def send(self, *messages):
        frames = (Frame(Opcode.TEXT, json.dumps(each).encode()) for each in messages)
        self.socket.sendall(b"".join(frame.serialize(mask=True) for frame in frames))

    def hang_up(self):
        self.socket.shutdown(socket.SHUT_WR)


class PollingLine(Line):
    sent = 0

    @classmethod
    async def open(cls, hub, quota, served, stack):
        link = PollingLink(hub, Outbox(), quota, lambda: None)
        stack.callback(link.abort)
        return cls(link, served)

    def send(self, *messages):
        body = json.dumps({"session": "", "from": self.sent, "messages": messages})
        self.link.take(wire.decode("send", body.encode()), asyncio.Future())
        self.sent += len(messages)

    def hang_up(self):
        self.link.close()


@pytest.fixture
def served():
    """The line that each message went to, in order."""
    return []


@pytest.fixture(params=[SocketLine, PollingLine])
async def connect(request, hub, served):
    with ExitStack() as stack:
        yield lambda quota: request.param.open(hub, quota, served, stack)
    await asyncio.sleep(0)


@pytest.fixture
def address(hub):
    return lambda: AddressQuota(hub.config.limits)


@pytest.fixture
def many_files():
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    yield
    resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0)


async def served_before(line, served):
    """How many others are answered between this line's ping and its pong."""
    served.clear()
    line.send(PING)
    await until(lambda: line in served)
    return served.index(line)


async def test_1400_pinging_lines_hold_up_no_stranger_and_no_seated_neighbour(
    many_files, connect, address, served
):
    school = address()
    stranger, pupil = await connect(address()), await (await connect(school)).sit_down()
    flood = [await connect(school) for _ in range(1400)]
    for line in flood:
        line.send(*[PING] * 6)
    for _ in range(20):
        assert await served_before(stranger, served) < 3 * PIECES_A_TURN
        assert await served_before(pupil, served) < 3 * PIECES_A_TURN
    while any(len(line.said) < 6 for line in flood):
        served.clear()
        await asyncio.sleep(0)
        assert len(served) <= PIECES_A_TURN
    assert {kind for line in flood for kind in line.said} == {"Pong"}


async def test_a_newcomer_goes_ahead_of_neighbours_with_a_backlog(connect, address, served):
    school = address()
    flood = [await connect(school) for _ in range(100)]
    for line in flood:
        line.send(*[PING] * 30)
    await until(lambda: all(len(line.said) > 6 for line in flood))
    assert await served_before(await connect(school), served) < 3 * PIECES_A_TURN


async def test_lines_that_keep_asking_in_no_room_go_behind_a_newcomer(
    hub, connect, address, served
):
    school = address()
    flood = [await connect(school) for _ in range(100)]
    for pings in range(1, 7):  # One at a time, so that none has a backlog.
        for line in flood:
            line.send(PING)
        await until(lambda: all(len(line.said) == pings for line in flood))  # noqa: B023
    now = hub.turns.stopwatch() + 60
    assert {line.link.session.flow.lane(now) for line in flood} == {school.share.backlogged}
    await flood[0].sit_down()
    assert flood[0].link.session.flow.lane(now) is school.share.seated


async def test_an_address_is_expected_at_its_class_and_at_its_childs_table(hub, connect, address):
    school, home = address(), address()
    teacher, child = await connect(school), await connect(home)
    teacher.send(
        {"type": "create_tournament", "format": "class", "key": "t" * 16},
        {"type": "add_players", "names": ["Ada", "Bo"]},
        {"type": "start_lesson", "minutes": 5, "id": 1},
    )
    await until(lambda: "Ok" in teacher.said)
    [lesson] = hub.tournaments
    door = {"tournament": lesson.code, "word": lesson.document.classroom.lesson.word}
    for player, line in enumerate([child, await connect(home)], 1):
        line.send({"type": "take_place", **door, "player": player, "key": f"{player}" * 16})
    await until(lambda: len(home.share.codes) == 2)
    [table] = {table.room for table in own_tables(lesson.document.classroom).values()}
    assert set(home.share.codes) == {lesson.code, table}
    assert set(school.share.codes) == {lesson.code}


def test_a_newcomer_queues_once_for_all_the_steps_of_getting_in():
    share, queue = Share(), FairQueue()
    teacher = Flow(share, came_at=0)
    teacher.charge(share.unseated, now=1, seconds=0.001)
    for _ in range(100):
        queue.push(Flow(share, came_at=0.5), "flood", now=0.5)
    queue.push(teacher, "teacher", now=1)
    assert queue.pop(now=1)[-1] == "teacher"


async def test_bursts_wait_as_bytes_and_are_decoded_one_at_a_time(hub, connect, address):
    """Each of these is twenty times the size once it is decoded."""
    costly = {"type": "configure", "rules": {"x": [[]] * 900}}
    flooder = address()
    lines = [await (await connect(flooder)).sit_down() for _ in range(10)]
    burst = [{"type": "add_walter"}, *[costly] * 15]
    hub.committers.is_closed = True  # So the first of each burst stays in hand.
    tracemalloc.start()
    for line in lines:
        line.send(*burst)
    await until(lambda: all(line.link._session.is_busy for line in lines))
    await until(lambda: hub.turns.is_free)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 2 * len(lines) * len(json.dumps(burst))
    assert not any(line.said for line in lines)


@pytest.mark.parametrize("connect", [SocketLine], indirect=True)
async def test_reading_stops_while_a_burst_waits(hub, connect, address):
    line = await (await connect(address())).sit_down()
    hub.committers.is_closed = True
    line.send({"type": "add_walter"}, *[PING] * BURST)
    await until(lambda: line.link._unread)
    assert not line.link._transport.is_reading()
    line.link.tick(SILENT_AFTER_S + 1)
    assert not line.link._transport.is_closing(), "it was we who did not listen"


@pytest.mark.parametrize("connect", [SocketLine], indirect=True)
async def test_pings_and_fragments_take_turns_too(connect, address, served):
    flooder, stranger = await connect(address()), await connect(address())
    pieces = [Frame(Opcode.TEXT, b'{"type":', fin=False)]
    pieces += [Frame(Opcode.PING, b""), Frame(Opcode.CONT, b" ", fin=False)] * 100
    pieces += [Frame(Opcode.CONT, b'"ping"}')]
    flooder.socket.sendall(b"".join(piece.serialize(mask=True) for piece in pieces))
    assert await served_before(stranger, served) == 0
    await until(lambda: flooder.said == ["Pong"])


async def test_what_piled_up_while_we_held_a_line_is_no_flood(hub, connect, address):
    line, real_now = await connect(address()), hub.clock.now
    hub.turns.spend(1)
    line.send(*[PING] * 4 * BURST)
    await until(lambda: line.link._is_held)
    hub.clock.now = lambda: real_now() + 16  # Four bursts' worth.
    await until(lambda: len(line.said) == 4 * BURST or "Error" in line.said)
    assert set(line.said) == {"Pong"}


async def test_what_waited_when_a_line_went_is_still_carried_out(hub, connect, address):
    quota = address()
    line = await (await connect(quota)).sit_down()
    room = line.link._session.channel
    hub.turns.spend(1)
    line.send({"type": "add_walter"}, *[PING] * 5, {"type": "leave"})
    line.hang_up()
    assert quota.connections == 1
    await until(lambda: not quota.connections and not hub.rooms)
    assert "Left" in line.said
    assert not room.audience.members


@pytest.mark.parametrize("costly", ["begin", "settle"])
@pytest.mark.parametrize("is_neighbour", [False, True])
async def test_costly_commits_in_many_rooms_let_another_room_through(
    hub, client, address, stopwatch, monkeypatch, costly, is_neighbour
):
    school, done = address(), []
    bystander = client(school if is_neighbour else address())
    flood = [client(school) for _ in range(100)]
    code, *_ = [await each.create() for each in (bystander, *flood)]
    real_step, real_sync = getattr(Channel, costly), hub.store.sync

    def slowly(channel, *args):
        done.append(channel.code)
        for _ in range(0 if channel.code == code else 20):
            stopwatch()
        return real_step(channel, *args)

    async def sync(syncs):
        replies = await real_sync(syncs)
        if costly == "settle" and any(each.code == code and each.write for each in syncs):
            done.clear()  # Those that went while Redis had it are not in its way.
        return replies

    async def keep_asking(each):
        while True:
            await each.ask("configure", settings={"pace_ms": 500})

    monkeypatch.setattr(Channel, costly, slowly)
    monkeypatch.setattr(hub.store, "sync", sync)
    asking = [asyncio.create_task(keep_asking(each)) for each in flood]
    while (before := len(done)) < 5 * len(flood):
        await asyncio.sleep(0)
        assert len(done) - before <= 4, "in one turn of the loop"
    done.clear()
    assert await bystander.ask("add_walter") == "ok"
    for task in asking:
        task.cancel()
    assert done.index(code) < 5
