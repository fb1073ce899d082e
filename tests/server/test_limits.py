"""Every limit stops what it is for, and none stops ordinary play."""

import asyncio
import itertools
from contextlib import suppress

import msgpack
import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from tests.support.processes import ServerProcess
from tests.support.rooms import KEY, Rooms, assert_plays_on
from tests.support.wire import play_step

NO_ROOM = "ZZZZZZ"
# Addresses kept for documentation. They appear in headers only.
ADDRESSES = (f"192.0.2.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def strict_server(tmp_path_factory, redis):
    """Low limits, behind a "proxy", so that each test can come from an address of its own."""
    flags = [
        *("--trusted-proxy", "127.0.0.1", "--trusted-proxy", "198.51.100.0/24"),
        *("--max-connections-per-address", "4", "--max-rooms-per-hour", "2"),
        *("--max-wrong-codes-per-minute", "1", "--max-spectators", "2"),
        *("--max-frame-bytes", "512", "--allow-origin", "https://friend.test"),
        *("--public-url", "https://games.test/war/"),
    ]
    with ServerProcess(tmp_path_factory.mktemp("strict"), redis.url, *flags) as process:
        yield process
        assert "Traceback" not in process.log


@pytest.fixture(scope="module")
def default_server(tmp_path_factory, redis):
    with ServerProcess(tmp_path_factory.mktemp("default"), redis.url) as process:
        yield process
        assert "Traceback" not in process.log


@pytest.fixture
def usual(default_server, connect):
    return Rooms(default_server, connect)


@pytest.fixture
def new_address(strict_server, connect):
    def rooms_from(forwarded_for=None):
        headers = {"X-Forwarded-For": forwarded_for or next(ADDRESSES)}
        return Rooms(strict_server, lambda *to: connect(*to, additional_headers=headers))

    return rooms_from


async def handshake_status(connecting):
    try:
        await connecting
    except InvalidStatus as error:
        return error.response.status_code
    return 101


async def eventually_connects(rooms):
    """The server may need a moment to notice that another line has closed."""
    async with asyncio.timeout(30):
        while await handshake_status(rooms.connect()) != 101:
            pass


def ping_of(size):
    overhead = len(msgpack.packb({"type": "ping", "padding": "x" * 256})) - 256
    return msgpack.packb({"type": "ping", "padding": "x" * (size - overhead)})


async def test_a_class_of_35_behind_one_address_meets_no_limit(usual):
    async def pupil(code):
        wire = await usual.connect()
        for _ in range(3):
            assert await wire.refused("watch", room=NO_ROOM) == "no_such_room"
        await wire.watch(code)
        for _ in range(3):
            await wire.do("leave")
            await wire.create()
        await wire.do("add_walter")
        await assert_plays_on(wire)
        await usual.second_line(wire)

    (teacher,) = await usual.lobby(1)
    await asyncio.gather(*(pupil(teacher.code) for _ in range(35)))


async def test_a_child_tapping_fifty_times_a_second_meets_no_limit(usual):
    child, _ = await usual.game()
    for _ in range(150):  # three seconds of taps that a slow line delivers together
        await child.send("flip", step=1)
    for _ in range(125):  # without any refill, these would run out
        await child.send("flip", step=1)
        await asyncio.sleep(1 / 50)
    await child.do("ping")
    assert not child.of_type("error")


async def test_a_burst_is_refused_for_as_long_as_the_refusal_says(usual):
    host, guest = await usual.game()
    while not host.of_type("error"):
        for _ in range(50):
            await host.send("flip", step=1, id=-1)
        await host.ask("ping")
    refusal = host.of_type("error")[-1]
    assert refusal["code"] == "rate_limited"
    assert "id" in refusal
    await asyncio.sleep(refusal["retry_after_ms"] / 1000 + 0.05)
    await assert_plays_on(host, guest)


async def test_a_flood_is_closed_and_the_room_plays_on(usual):
    players = await usual.game()
    flooder = await usual.spectator(players[0])
    with suppress(ConnectionClosed):
        for _ in range(5000):
            await flooder.send("ping")
    assert await flooder.closed() == 1008
    await assert_plays_on(*players)


async def test_a_flood_of_pings_gets_no_pong_after_it_is_closed(default_server):
    protocol = ClientProtocol(parse_uri(default_server.ws_url))
    reader, writer = await asyncio.open_connection("127.0.0.1", default_server.port)
    protocol.send_request(protocol.connect())
    writer.writelines(protocol.data_to_send())
    await reader.readuntil(b"\r\n\r\n")

    writer.write(Frame(Opcode.PING, b"").serialize(mask=True) * 1000)
    await reader.readuntil(b"too many messages")
    writer.write(Frame(Opcode.PING, b"still there?").serialize(mask=True))
    assert await reader.read(100) == b""
    writer.close()


async def test_the_pace_has_a_floor_unless_limits_are_off(usual):
    (host,) = await usual.lobby(1, settings={"pace_ms": 50})
    assert await host.refused("configure", settings={"pace_ms": 49}) == "bad_rules"


@pytest.mark.parametrize("in_fragments", [False, True])
async def test_a_frame_over_the_size_limit_closes_the_line(rooms, usual, new_address, in_fragments):
    for where, limit in [(usual, 4096), (rooms, 4096), (new_address(), 512)]:
        wire = await where.connect()
        await wire.socket.send(ping_of(limit))
        await wire.until(lambda wire=wire: wire.of_type("pong"))
        frame = ping_of(limit + 1)
        with suppress(ConnectionClosed):
            await wire.socket.send([frame[:300], frame[300:]] if in_fragments else frame)
        assert await wire.closed() == 1009


async def test_a_client_that_stops_reading_is_dropped_even_with_limits_off(rooms):
    players = await rooms.game()
    deaf = await rooms.spectator(players[0])
    deaf.socket.transport.pause_reading()

    async def draw_long_errors():
        for _ in range(500_000):  # a hundred times what the kernel and the server will queue
            await deaf.send("x" * 200)
            await asyncio.sleep(0)

    with pytest.raises(ConnectionClosed):
        await draw_long_errors()
    await assert_plays_on(*players)


async def test_connections_from_one_address(new_address, strict_server):
    crowded = new_address()
    wires = await crowded.lobby(4)
    assert await handshake_status(crowded.connect()) == 429
    assert "--max-connections-per-address" in strict_server.log
    await new_address().connect()
    await wires[0].drop()
    await eventually_connects(crowded)


async def test_new_rooms_from_one_address(new_address):
    busy = new_address()
    await busy.lobby(1)
    await busy.lobby(1)
    wire = await busy.connect()
    refusal = await wire.ask("create", name="A", key=KEY)
    assert refusal["code"] == "rate_limited"
    assert 0 < refusal["retry_after_ms"] <= 3_600_000
    (neighbour,) = await new_address().lobby(1)
    await wire.join(neighbour.code)


async def test_wrong_codes_stop_guessing_but_never_a_valid_resume(new_address):
    classroom = new_address()
    (host,) = await new_address().lobby(1)
    guesser = await classroom.connect()
    assert await guesser.refused("watch", room=NO_ROOM) == "no_such_room"
    await guesser.drop()
    guesser = await classroom.connect()
    # If a right guess were answered differently, guessing could go on.
    for kind, code in itertools.product(("watch", "join", "resume"), (NO_ROOM, host.code)):
        assert await guesser.refused(kind, room=code, name="A", key=KEY) == "rate_limited", kind
    assert (await guesser.resume(host.code, host.key)).seat == 0
    await guesser.do("join", room=host.code, name="Host", key=host.key)
    await new_address().guest(host)


async def test_spectators_in_one_room(new_address):
    host, guest = await new_address().lobby()
    first, _ = [await new_address().spectator(host) for _ in range(2)]
    third = await new_address().connect()
    assert await third.refused("watch", room=host.code) == "room_full"
    await new_address().second_line(guest)
    await first.do("leave")
    await third.watch(host.code)


async def test_all_connections_and_those_that_never_join(start_server, connect):
    rooms = Rooms(start_server("--max-connections", "3", "--max-unjoined-s", "2"), connect)
    (host,) = await rooms.game(1, walters=1)
    stayer, leaver = [(await rooms.game(1, walters=1))[0] for _ in range(2)]
    assert [await handshake_status(rooms.connect()) for _ in range(2)] == [503, 503]
    assert rooms.server.log.count("--max-connections") == 1
    assert rooms.server.health() == 200
    await leaver.do("leave")
    assert await leaver.closed() == 1008
    await eventually_connects(rooms)
    await play_step(host)
    await play_step(stayer)


@pytest.mark.parametrize(
    "forwarded_for",
    [
        "203.0.113.{n}, 192.0.2.251",  # the client wrote the first itself
        "192.0.2.252, 198.51.100.{n}",  # through a second proxy of ours
        "192.0.2.253:{n}",
        "2001:db8:0:1::{n}",  # one customer's network
    ],
)
async def test_a_caller_behind_our_proxy_cannot_pose_as_many(new_address, forwarded_for):
    (host,) = await new_address().lobby(1)
    for n in range(1, 5):
        await new_address(forwarded_for.format(n=n)).guest(host)
    assert await handshake_status(new_address(forwarded_for.format(n=5)).connect()) == 429


@pytest.mark.parametrize("flags", [(), ("--trusted-proxy", "198.51.100.1")])
async def test_forwarded_headers_count_only_from_a_named_proxy(start_server, connect, flags):
    server = start_server("--max-connections-per-address", "2", *flags)

    def call(**options):
        headers = {"X-Forwarded-For": next(ADDRESSES), "X-Forwarded-Host": "elsewhere.test"}
        return connect(server, additional_headers=headers, **options)

    assert await handshake_status(call(origin="https://elsewhere.test")) == 403
    for _ in range(2):
        await (await call()).create()
    assert await handshake_status(call()) == 429


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        (None, 101),
        ("http://127.0.0.1:{port}", 101),
        ("https://games.test", 101),
        ("https://friend.test", 101),
        ("http://friend.test", 403),
        ("https://friend.test:8443", 403),
        ("https://friend.test.elsewhere.test", 403),
        ("http://127.0.0.1:1", 403),
        ("http://[", 403),
        ("null", 403),
    ],
)
async def test_only_our_own_page_and_named_ones_may_connect(strict_server, connect, origin, status):
    connecting = connect(
        strict_server,
        origin=origin and origin.format(port=strict_server.port),
        additional_headers={"X-Forwarded-For": next(ADDRESSES)},
    )
    assert await handshake_status(connecting) == status
