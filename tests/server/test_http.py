"""HTTP as it really arrives: malformed, slow, in crowds, and at the limit on open files."""

import asyncio
import resource
import sys
from contextlib import ExitStack
from http.client import HTTPConnection, HTTPResponse

import msgpack
import psutil
import pytest
from websockets.frames import Frame, Opcode

from tests.support.http import dial, exchange, fetch, upgrade_request
from tests.support.launching import Launch
from tests.support.processes import wait_until
from tests.support.rooms import Rooms, assert_plays_on
from wartable_server.launch.listeners import raise_open_files_limit

HALF_A_REQUEST, THE_REST = b"GET / HTTP/1.1\r\nHost: a\r\n", b"\r\n"
MEGABYTE = 1 << 20
LONG_BODY = b"x" * 8 * MEGABYTE  # more than the kernel takes off our hands


def status_on(line):
    response = HTTPResponse(line)
    response.begin()
    response.read()
    return response.status


def post(headers, body=b""):
    return b"POST / HTTP/1.1\r\nHost: a\r\n" + headers + b"\r\n\r\n" + body


REQUESTS = {
    "a body": (post(b"Content-Length: 2", b"hi"), 405),
    "a long body, then close": (
        post(b"Connection: close\r\nContent-Length: %d" % len(LONG_BODY), LONG_BODY),
        405,
    ),
    "a body that never comes": (post(b"Content-Length: 2"), 405),
    "a body that waits to be asked": (post(b"Content-Length: 2\r\nExpect: 100-continue"), 405),
    "chunks": (post(b"Transfer-Encoding: chunked", b"2\r\nhi\r\n0\r\n\r\n"), 405),
    "bad chunks": (post(b"Transfer-Encoding: chunked", b"hi\r\n"), 400),
    "a GET with a body": (HALF_A_REQUEST + b"Content-Length: 2\r\n\r\nhi", 200),
    "an unescaped query": ("GET /?name=Zoë HTTP/1.1\r\nHost: a\r\n\r\n".encode(), 200),
    "an unescaped path": (b"GET /\xff HTTP/1.1\r\nHost: a\r\n\r\n", 404),
    "a space in the target": (b"GET /?name=Mary Jo HTTP/1.1\r\nHost: a\r\n\r\n", 400),
    "no request line": (b"hello\r\n\r\n", 400),
    "TLS": (b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03", 400),
    "two hosts": (HALF_A_REQUEST + b"Host: b\r\n\r\n", 400),
    "a huge header": (HALF_A_REQUEST + b"Cookie: " + b"x" * 3 * MEGABYTE + b"\r\n\r\n", 400),
    "headers of 60,000 bytes": (HALF_A_REQUEST + b"A: " + b"x" * 60_000 + b"\r\n\r\n", 400),
    "an upgrade with endless wishes": (
        upgrade_request("/ws", "Sec-WebSocket-Protocol: " + "a," * 1000 + "a"),
        400,
    ),
    "no path": (b"OPTIONS * HTTP/1.1\r\nHost: a\r\n\r\n", 404),
    "an upgrade to HTTP/2": (HALF_A_REQUEST + b"Connection: Upgrade\r\nUpgrade: h2c\r\n\r\n", 200),
    "an upgrade elsewhere": (upgrade_request("/"), 404),
    "an upgrade without a key": (upgrade_request().replace(b"Key", b"Kee"), 400),
    "an upgrade with a bell": (upgrade_request("/ws", "Name: \a"), 400),
    "an upgrade, unescaped": (upgrade_request("/ws?room=Zoë"), 101),
    "an upgrade with long cookies": (upgrade_request("/ws", "Cookie: " + "x" * 20_000), 101),
}


@pytest.mark.parametrize("kind", REQUESTS)
def test_every_request_gets_a_status(server, kind):
    request, status = REQUESTS[kind]
    with dial(server) as line:
        line.sendall(request)
        assert line.recv(12) == b"HTTP/1.1 %d" % status
    assert "Traceback" not in server.log


def test_an_unescaped_query_means_what_the_escaped_one_does(server):
    reply = exchange(server, 'GET /api/length?players=2&rules={"é":1} HTTP/1.0\r\n\r\n'.encode())
    assert reply.endswith(fetch(server, '/api/length?players=2&rules={"%C3%A9":1}')[2])


def test_one_connection_carries_many_requests_and_then_a_game(server):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.connect()
    with connection.sock as line:
        for method, status in [("GET", 200), ("POST", 405), ("GET", 200)]:
            connection.request(method, "/", b"hi")
            response = connection.getresponse()
            assert response.status == status
            response.read()
        assert connection.sock is line
        ping = Frame(Opcode.BINARY, msgpack.packb({"type": "ping"})).serialize(mask=True)
        line.sendall(upgrade_request() + ping)
        heard = b""
        while b"pong" not in heard:
            data = line.recv(4096)
            assert data
            heard += data


def test_a_proxy_that_only_adds_tls_is_noticed_too(start_server):
    server = start_server()
    for origin, lines in [("http://table.test", 0), ("https://table.test", 1)]:
        with dial(server) as line:
            line.sendall(upgrade_request("/ws", f"Origin: {origin}"))
            assert line.recv(12) == b"HTTP/1.1 101"
        assert server.log.count("--trusted-proxy 127.0.0.1") == lines


async def test_500_slow_browsers_at_one_address_load_the_page_and_play(start_server, connect):
    raise_open_files_limit()
    server = start_server("--max-connections-per-address", "500")
    with ExitStack() as stack:
        lines = [stack.enter_context(dial(server)) for _ in range(500 * 6)]
        for line in lines:
            line.sendall(HALF_A_REQUEST)
        players = await Rooms(server, connect).game()
        for line in lines:
            line.sendall(THE_REST)
        assert {status_on(line) for line in lines} == {200}
        await assert_plays_on(*players)


async def test_an_address_with_too_many_requests_loses_its_oldest(start_server, connect):
    server = start_server("--max-connections-per-address", "1")
    with ExitStack() as stack:
        oldest = stack.enter_context(dial(server))
        oldest.sendall(HALF_A_REQUEST)
        assert server.health() == 200
        for _ in range(150):
            (newest := stack.enter_context(dial(server))).sendall(HALF_A_REQUEST)
        assert status_on(oldest) == 503
        await (await connect(server)).create()
        newest.sendall(THE_REST)
        assert status_on(newest) == 200


def test_half_a_request_and_silence_are_both_given_up_on(run, tmp_path, redis):
    impatient = (
        "from wartable_server import cli; from wartable_server.net import http_connection;"
        "http_connection.REQUEST_TIMEOUT_S = 1; cli.main()"
    )
    flags = ("--redis-url", redis.url, "--max-unjoined-s", 1)
    server = run(Launch(tmp_path, *flags, program=[sys.executable, "-c", impatient])).start()
    with dial(server) as silent, dial(server) as slow:
        slow.sendall(HALF_A_REQUEST)
        assert status_on(slow) == 408
        assert silent.recv(1) == b""


async def _pong_of(ping):
    await (await ping)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_at_the_file_limit_it_says_so_and_can_still_restart_redis(run, tmp_path, connect):
    server = run(Launch(tmp_path, "--data-dir", tmp_path / "data")).start()
    server.redis_url = f"unix://{tmp_path / 'data' / 'redis.sock'}"
    psutil.Process(server.pid).rlimit(resource.RLIMIT_NOFILE, (256, 256))
    players = await Rooms(server, connect).game()

    answers = await asyncio.gather(*(connect(server) for _ in range(300)), return_exceptions=True)
    refusals = [answer for answer in answers if isinstance(answer, Exception)]
    pings = [answer.socket.ping() for answer in answers if answer not in refusals]
    pongs = await asyncio.gather(*(_pong_of(ping) for ping in pings), return_exceptions=True)
    made_way = [pong for pong in pongs if isinstance(pong, Exception)]
    assert 100 < len(refusals) + len(made_way) < 150
    assert all(refusal.response.status_code == 503 for refusal in refusals)
    assert server.log.count("256 open files") == 1

    with ExitStack() as stack:
        lines = [stack.enter_context(dial(server)) for _ in range(300)]
        for line in lines:
            line.sendall(HALF_A_REQUEST + THE_REST)
        assert {status_on(line) for line in lines} == {200}
        [old_redis] = server.descendants()
        old_redis.kill()
        wait_until(lambda: set(server.descendants()) - {old_redis}, "another Redis")
    async with asyncio.timeout(30):
        while (await players[0].ask("history"))["type"] != "ok":  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    await assert_plays_on(*players)
