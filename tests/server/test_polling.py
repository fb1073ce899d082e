"""Long polling: the same session as a WebSocket's, over plain POSTs to any server."""

import asyncio
import sys
from contextlib import AsyncExitStack, ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from tests.server.launch.test_metrics import until_scraped
from tests.support.http import dial
from tests.support.polling import PollingWire, Poster, RefusedError
from tests.support.processes import ServerProcess, free_port
from tests.support.tournaments import Cup, view
from tests.support.wire import play_step

FRIEND = "https://friend.example"


class Hurried(ServerProcess):
    """Its timeouts are short, and an HTTP request's is still shorter than a poll's."""

    def command(self):
        script = (
            "from wartable_server import cli;"
            "from wartable_server.net import http_connection, server;"
            "from wartable_server.net.polling import link;"
            "server._TICK_S = 0.1; http_connection.REQUEST_TIMEOUT_S = 1;"
            "link.HOLD_S = link.ABSENT_AFTER_S = 2; cli.main()"
        )
        return [sys.executable, "-c", script, *super().command()[3:]]


class ByHand:
    """A session whose every poll is the test's to make."""

    def __init__(self, poster, session):
        self.poster, self.session = poster, session

    async def send(self, first, *messages):
        body = {"session": self.session, "from": first, "messages": messages}
        return (await self.poster.post("send", body)).status

    async def receive(self, first):
        """The answer, or the status of a refusal."""
        reply = await self.poster.post("receive", {"session": self.session, "from": first})
        return reply.json() if reply.status == 200 else reply.status

    async def hold(self, first=0):
        """A receive that is known to be held, because it has released another."""
        both = [asyncio.create_task(self.receive(first)) for _ in range(2)]
        [older], [newer] = await asyncio.wait(both, return_when=asyncio.FIRST_COMPLETED)
        assert older.result() == {"from": first, "messages": []}
        return newer


@pytest.fixture(scope="module")
def other(tmp_path_factory, redis):
    """A second server on the shared one's Redis, with the usual limits."""
    flags = ("--allow-origin", FRIEND, "--log-level", "debug")
    with ServerProcess(tmp_path_factory.mktemp("other"), redis.url, *flags) as process:
        yield process
        assert "Traceback" not in process.log


@pytest.fixture
async def poll():
    """Opens a polling wire, whose requests go to these servers in turn."""
    async with AsyncExitStack() as stack:

        async def open_wire(*servers):
            wire = await PollingWire.open([server.url for server in servers])
            stack.push_async_callback(wire.drop)
            return wire

        yield open_wire


@pytest.fixture
async def poster():
    with ExitStack() as stack:

        def make(server, **headers):
            made = Poster(server.url, headers)
            stack.callback(made.hang_up)
            return made

        yield make


@pytest.fixture
def by_hand(poster):
    async def open_session(holder, through=None):
        session = (await poster(holder).post("open", {})).json()["session"]
        return ByHand(poster(through or holder), session)

    return open_session


@pytest.fixture(params=["directly", "relayed"])
async def line(request, by_hand, server, other):
    return await by_hand(other, through=server if request.param == "relayed" else None)


def ping(number):
    return {"type": "ping", "id": number}


def pongs(*numbers):
    return [each for n in numbers for each in ({"type": "pong"}, {"type": "ok", "id": n})]


async def hear(line, count):
    messages = []
    while len(messages) < count:
        messages += (await line.receive(len(messages)))["messages"]
    return messages


async def test_a_game_is_played_through_two_servers_in_turn(server, other, poll, connect):
    host = await (await poll(server, other)).create()
    guest = await (await poll(other, server)).join(host.code)
    watcher = await (await connect(server, "json")).watch(host.code)
    await host.do("start")
    await guest.until(lambda: guest.game)
    for _ in range(3):
        await play_step(host, guest)
    await watcher.until(lambda: watcher.game and watcher.game["step"] == host.game["step"])
    assert host.events()[-6:] == guest.events()[-6:] == watcher.events()[-6:] != []
    assert host.gaps == guest.gaps == []
    for secret in (host.key, guest.key, host.socket.session, guest.socket.session):
        assert secret not in other.log


async def test_a_tournament_is_played_over_polls(server, other, poll):
    cup = await Cup(lambda first: poll(first, server, other), server, other).open(4)
    await cup.next_round()
    await cup.play_round()
    assert [table["winners"] != [] for table in view(cup.organiser)["tables"]] == [True, True]


async def test_what_is_sent_again_is_done_once_and_in_order(line):
    assert await line.send(0, ping(1), ping(2)) == 204
    assert await line.send(0, ping(1), ping(2)) == 204
    assert await line.send(1, ping(2), ping(3)) == 204
    assert await hear(line, 6) == pongs(1, 2, 3)


async def test_a_message_is_kept_until_it_is_acknowledged(line):
    await line.send(0, ping(1))
    for _ in range(2):
        assert await line.receive(0) == {"from": 0, "messages": pongs(1)}
    held = await line.hold(2)
    assert await line.receive(0) == 410, "a late copy of an old poll"
    await line.send(1, ping(2))
    assert await held == {"from": 2, "messages": pongs(2)}


async def test_a_gap_in_what_is_sent_ends_the_session(line):
    held = await line.hold()
    assert [await line.send(1, ping(1)), await held, await line.send(0, ping(1))] == [410] * 3


async def test_acknowledging_what_was_never_sent_ends_the_session(line):
    assert [await line.receive(1), await line.send(0, ping(1))] == [410, 410]


async def test_a_bad_message_gets_its_error_in_its_turn(line):
    await line.send(0, ping(1), {"type": "no such", "id": 2}, 7, ping(3))
    answers = [each for each in await hear(line, 6) if each["type"] != "pong"]
    assert [(each.get("id"), each.get("code")) for each in answers] == [
        *[(1, None), (2, "bad_message"), (None, "bad_message"), (3, None)]
    ]


async def test_a_message_over_the_size_limit_closes_the_session(line):
    await line.send(0, ping(1), ping(2) | {"padding": "x" * 4096}, ping(3))
    last = await line.receive(0)
    assert (last["messages"], last["closed"]["code"]) == (pongs(1), 1009)
    assert await line.receive(2) == 410


async def test_a_flood_is_refused_and_then_closed(line):
    await line.send(0, *map(ping, range(1500)))
    last = await line.receive(0)
    assert "too_fast" in {each.get("reason") for each in last["messages"]}
    assert last["closed"] == {"code": 1008, "reason": "too many messages"}


async def test_a_bad_poll_is_refused_and_the_session_goes_on(other, poster, by_hand):
    line = await by_hand(other)
    good = {"session": line.session, "from": 0, "messages": [ping(1)]}
    for status, body in [
        (400, b""),
        (400, b"\xff"),
        (400, b'{"messages":' + b"[" * 60_000),
        (400, good | {"from": -1}),
        (400, good | {"messages": {}}),
        (413, b"?" * 70_000),
        (410, good | {"session": "\N{SNOWMAN}"}),
        (410, good | {"session": line.session[:13] + "0" * 32}),
        (410, good | {"session": "0" * 12 + line.session[12:]}),
    ]:
        reply = await line.poster.post("send", body)
        assert (reply.status, reply.headers["cache-control"]) == (status, "no-store")
    assert (await line.poster.post("send", good, "PUT")).status == 405
    assert (await poster(other, **{"Content-Type": "text/plain"}).post("send", good)).status == 415
    await line.send(0, ping(2))
    assert await hear(line, 2) == pongs(2)


async def test_only_our_own_page_and_named_ones_may_poll(other, poster, by_hand):
    body = {"session": (await by_hand(other)).session, "from": 0, "messages": []}
    asked = [("open", "POST", 200), ("send", "OPTIONS", 204), ("send", "POST", 204)]
    for verb, method, status in asked:
        for origin in (FRIEND, other.url.rstrip("/")):
            reply = await poster(other, Origin=origin).post(verb, body, method)
            assert (reply.status, reply.headers["access-control-allow-origin"]) == (status, origin)
        reply = await poster(other, Origin="https://elsewhere.example").post(verb, body, method)
        assert (reply.status, reply.headers.get("access-control-allow-origin")) == (403, None)


async def test_a_session_counts_as_a_connection(start_server, poll, connect):
    port = free_port()
    server = start_server("--max-connections-per-address", "2", "--metrics-port", str(port))
    first = await (await poll(server)).create()
    await (await connect(server)).join(first.code)
    await until_scraped(port, {"connections": 2, "polling_sessions": 1})
    with pytest.raises(RefusedError, match="429"):
        await poll(server)
    with pytest.raises(InvalidStatus, match="429"):
        await connect(server)
    await first.close()
    await until_scraped(port, {"connections": 1, "polling_sessions": 0})
    await poll(server)


async def test_polls_and_websockets_make_way_for_each_other(start_server, connect, poll):
    server = start_server("--max-connections-per-address", "2")
    host = await (await connect(server)).create()
    polling = await (await poll(server)).watch(host.code)
    socket = await (await connect(server)).watch(host.code)
    await polling.closed()
    await (await poll(server)).join(host.code)
    assert await socket.closed() == 1013


async def test_a_session_that_joins_nothing_is_closed(start_server, poll):
    assert await (await poll(start_server("--max-unjoined-s", "1"))).closed() == 1008


async def test_a_client_that_does_not_receive_is_dropped(start_server, by_hand):
    line = await by_hand(start_server("--max-queued-bytes", "1000"))
    statuses = [await line.send(n, ping(n)) for n in range(50)]
    assert statuses == sorted(statuses)
    assert 20 < statuses.count(204) < 40


async def test_a_sender_is_held_back_while_its_requests_wait(start_server, own_redis, by_hand):
    line = await by_hand(start_server("--limits", "off", redis=own_redis))
    own_redis.freeze()
    stuck = {"type": "watch", "room": "BCDFGH"}
    copies = [asyncio.create_task(line.send(0, stuck, *map(ping, range(600)))) for _ in range(2)]
    [older], [newer] = await asyncio.wait(copies, return_when=asyncio.FIRST_COMPLETED)
    assert older.result() == 503, "it was still held when its copy came"
    own_redis.thaw()
    assert await newer == 204
    assert (await hear(line, 1201))[1:] == pongs(*range(600))


async def test_a_player_is_absent_after_a_goodbye_or_a_silence(run, tmp_path, redis, other, poll):
    hurried = run(Hurried(tmp_path, redis.url))
    host = await (await poll(hurried)).create()
    polite = await (await poll(hurried, other)).join(host.code, "Polite")
    silent = await (await poll(hurried, other)).join(host.code, "Silent")

    def connected():
        return [seat["connected"] for seat in host.room["seats"]]

    await host.until(lambda: connected() == [True, True, True])
    await polite.close()
    await host.until(lambda: connected() == [True, False, True])
    await silent.drop()
    await host.until(lambda: connected() == [True, False, False])


async def test_a_held_poll_outlasts_the_timeout_of_a_request(run, tmp_path, redis, other, by_hand):
    hurried = run(Hurried(tmp_path, redis.url))
    lines = [await by_hand(hurried), await by_hand(hurried, through=other)]
    answers = await asyncio.gather(*(line.receive(0) for line in lines))
    assert answers == [{"from": 0, "messages": []}] * 2


async def test_a_held_poll_makes_way_for_no_other_request(start_server, by_hand):
    server = start_server("--max-connections-per-address", "1")
    line = await by_hand(server)
    held = await line.hold()
    with ExitStack() as stack:
        crowd = [stack.enter_context(dial(server)) for _ in range(120)]
        assert await asyncio.to_thread(crowd[0].recv, 1) == b"", "evicted"
        line.poster.hang_up()
        await line.send(0, ping(1))
    assert (await held)["messages"] == pongs(1)


async def test_a_stop_closes_its_own_sessions_and_no_others(start_server, other, poster, by_hand):
    stopping = start_server()
    own = [await by_hand(stopping), await by_hand(stopping, through=other)]
    passing = await by_hand(other, through=stopping)
    held = [await line.hold() for line in (*own, passing)]
    assert await asyncio.to_thread(stopping.terminate) == 0
    answers = await asyncio.gather(*held)
    assert [each.get("closed", {}).get("code") for each in answers] == [1012, 1012, None]
    assert await ByHand(poster(other), passing.session).send(0, ping(1)) == 204


@pytest.mark.parametrize("harm", ["kill", "freeze"])
async def test_a_relayed_poll_is_gone_with_its_holder(start_server, other, by_hand, harm):
    holder = start_server()
    held = await (await by_hand(holder, through=other)).hold()
    getattr(holder, harm)()
    assert await asyncio.wait_for(held, 15) == 410


async def test_a_poll_whose_answer_was_lost_is_gone(start_server, own_redis, by_hand):
    holder, relay = (start_server(redis=own_redis) for _ in range(2))
    line = await by_hand(holder, through=relay)
    held = await line.hold()
    relay.freeze()
    own_redis.client.client_kill_filter(_type="pubsub")
    direct = ByHand(Poster(holder.url), line.session)
    await direct.send(0, ping(1))
    await direct.receive(0)
    direct.poster.hang_up()
    relay.thaw()
    assert await asyncio.wait_for(held, 15) == 410


async def test_without_channels_only_the_holder_can_answer(start_server, own_redis, by_hand):
    own_redis.client.execute_command("ACL SETUSER default resetchannels")
    holder, relay = (start_server(redis=own_redis) for _ in range(2))
    assert await (await by_hand(holder)).send(0, ping(1)) == 204
    line = await by_hand(holder, through=relay)
    assert await line.receive(0) == 410
    assert line.session not in relay.log
