"""What the HTTP parser is given, and in whose turn, by a clock that only counts."""

import asyncio
import random
import socket
from contextlib import ExitStack
from ipaddress import ip_network
from itertools import count, takewhile
from types import SimpleNamespace

import h11
import pytest
from starlette.requests import Request
from starlette.responses import Response

from wartable_server.config import Config
from wartable_server.hub.hub import Hub
from wartable_server.hub.shares import Flow
from wartable_server.hub.turns import Turns
from wartable_server.meter import Meter
from wartable_server.net.admission import Admission
from wartable_server.net.client import parse_address
from wartable_server.net.http_turns import BODY_S_A_BYTE, HttpTurns
from wartable_server.net.proxy_advice import ProxyAdvice
from wartable_server.net.registry import Registry
from wartable_server.net.request_buffer import MAX_FRAMING_BYTES, MAX_HEAD_BYTES
from wartable_server.net.server import Server
from wartable_server.site.middleware import with_body_discarded
from wartable_server.store import open_store

SCHOOL, ELSEWHERE, PROXY = "127.0.0.2", "127.0.0.3", "127.0.0.4"
CLASS = "BCDFGH"
SESSION = f"{'a' * 12}.{'b' * 32}"
CHUNKED = b"POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n"


def get(path="/", *headers):
    return "\r\n".join([f"GET {path} HTTP/1.1", "Host: a", *headers, "", ""]).encode()


def post(body, path=b"/"):
    return b"POST %b HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n%b" % (path, len(body), body)


@pytest.fixture
async def port(redis, monkeypatch):
    """A server that answers each request with its body, and notes all that h11 is given."""
    loop, parsed, bodies = asyncio.get_running_loop(), [], []
    receive_data = h11.Connection.receive_data
    monkeypatch.setattr(
        h11.Connection,
        "receive_data",
        lambda self, data: (parsed.append(data), receive_data(self, data)),
    )

    @with_body_discarded
    async def echo(scope, receive, send):
        bodies.append(await Request(scope, receive).body())
        await Response(bodies[-1])(scope, receive, send)

    config = Config(redis.url, trusted_proxies=(ip_network(PROXY),))
    store, ticks = await open_store(redis.url), count()
    hub = Hub(store, config, Meter(), stopwatch=lambda: next(ticks) / 100_000)
    registry = Registry(config.limits)
    seated = Flow(registry.quota_of(parse_address(SCHOOL)).share)
    seated.is_seated = True
    seated.share.expect(CLASS)
    admission = Admission(hub, registry, ProxyAdvice(config))
    turns = HttpTurns(hub, registry, {SESSION: seated}.get)
    server = Server(hub, echo, registry, admission, turns, ())
    listener = socket.create_server(("127.0.0.1", 0), backlog=512)

    def knock(source):
        line = socket.create_connection(listener.getsockname(), None, (source, 0))
        stack.enter_context(line).setblocking(False)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        return line

    async def dial(source=SCHOOL, lines=1):
        nonlocal ticks
        expected, made = len(registry) + lines, [knock(source) for _ in range(lines)]
        await until(lambda: len(registry) == expected)
        ticks = count(next(ticks) + 6_000_000)  # A minute on, what that cost is forgotten.
        return made

    async def status(line):
        return int((await loop.sock_recv(line, 1 << 16))[9:12])

    with ExitStack() as stack:
        async with server.accepting([listener]):
            yield SimpleNamespace(
                dial=dial,
                send=loop.sock_sendall,
                status=status,
                parsed=parsed,
                bodies=bodies,
                knock=knock,
            )
        for connection in registry.connections():
            connection.abort()
        await until(lambda: not registry)
    await store.close()


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0)


def head_of(size):
    return get("/", "A: " + "x" * (size - len(get("/", "A: "))))


REFUSED_UNPARSED = {
    "60,000 spaces": get("/", f"Accept-Language: a{' ' * 60_000}!"),
    "a byte too many": head_of(MAX_HEAD_BYTES + 1),
    "a long target": get("/?" + "%" * 17_000),
    "a target that is long once escaped": get("/?" + "é" * 3000),
    "too many headers": get("/", *["A: b"] * 128),
    **{f"blanks and {stray!r}": get("/", f"A:{' ' * 30_000}{stray}!") for stray in "\0\r\v\f"},
}


@pytest.mark.parametrize("kind", REFUSED_UNPARSED)
@pytest.mark.parametrize(
    "before", [b"", post(b"hi"), CHUNKED + b"0\r\n\r\n"], ids=["first", "second", "after chunks"]
)
async def test_a_head_that_is_too_long_or_slow_to_refuse_is_never_parsed(port, before, kind):
    [line] = await port.dial()
    await port.send(line, before + REFUSED_UNPARSED[kind])
    heard = b""
    while data := await asyncio.get_running_loop().sock_recv(line, 4096):
        heard += data
    assert b"HTTP/1.1 400" in heard
    assert b"".join(port.parsed) == before


@pytest.mark.parametrize("step", [1000, MAX_HEAD_BYTES - 1, MAX_HEAD_BYTES + 1])
@pytest.mark.parametrize(("size", "status"), [(MAX_HEAD_BYTES, 200), (MAX_HEAD_BYTES + 1, 400)])
async def test_the_limit_on_a_head_holds_however_it_arrives(port, step, size, status):
    [line] = await port.dial()
    for at in range(0, size, step):
        await port.send(line, head_of(size)[at : at + step])
        await asyncio.sleep(0)
    assert await port.status(line) == status


@pytest.mark.parametrize("start", [b"1;", b"0\r\nA:"])
async def test_a_long_line_between_chunks_is_given_up_on_early(port, start):
    [line] = await port.dial()
    await port.send(line, CHUNKED + start + b" " * 30_000 + b"\0\n!\r\n\r\n")
    assert await port.status(line) == 400
    assert sum(map(len, port.parsed[1:])) <= 2 * MAX_FRAMING_BYTES + len(start)


async def test_a_large_body_is_paid_for_before_its_route_decodes_it(port, monkeypatch):
    spent, [line] = [], await port.dial()
    monkeypatch.setattr(Turns, "spend", lambda _, seconds: spent.append(seconds))
    await port.send(line, post(b"1," * 30_000))
    assert await port.status(line) == 200
    assert max(spent) >= 60_000 * BODY_S_A_BYTE


def in_chunks(body, dice):
    chunks = []
    while body:
        size = min(len(body), dice.choice([1, 7, 2000]))
        chunks.append(b"%x\r\n%b\r\n" % (size, body[:size]))
        body = body[size:]
    return CHUNKED + b"".join(chunks) + dice.choice([b"0\r\n\r\n", b"0\r\nA: b\r\n\r\n"])


async def test_requests_come_out_whole_wherever_they_are_cut(port):
    dice, bits = random.Random(1), [b"\r\n", b"\n", b"\0", b" " * 600, b"0\r\n\r\n", get()]
    bodies = [b"".join(dice.choices(bits, k=dice.randrange(8))) for _ in range(150)]
    stream = b"".join(dice.choice([post(body), in_chunks(body, dice)]) for body in bodies)
    [line] = await port.dial()
    while stream:
        size = dice.choice([1, 2, 3, 50, 900])
        await port.send(line, stream[:size])
        await asyncio.sleep(0)
        stream = stream[size:]
    await until(lambda: len(port.bodies) == len(bodies))
    assert port.bodies == bodies


async def test_a_spoiled_request_raises_nothing_and_spoils_no_other(port, caplog):
    dice = random.Random(2)
    for line in await port.dial(lines=200):
        request = bytearray(dice.choice([post(b"hi"), in_chunks(b"hello", dice)]) + get())
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(request))
            request[at : at + dice.randrange(2)] = [dice.choice(b"\r\n\0 :;,-09\xff")]
        await port.send(line, request)
    [line] = await port.dial()
    await port.send(line, post(b"whole"))
    await until(lambda: b"whole" in port.bodies)
    assert not caplog.records


FLOODS = {
    "chunks of one byte": (200, CHUNKED + b"1\r\nx\r\n" * 1000),
    "pipelined requests": (100, get() * 20),
    "long heads": (200, head_of(5000)),
    "a crowd": (300, get()),
}


async def pieces_parsed_before(port, line, request):
    """The flood has been sent, but the loop has not turned since: all of it is still to parse."""
    before = len(port.parsed)
    await port.send(line, request)
    await until(lambda: any(b"mine" in piece for piece in port.parsed[before:]))
    earlier = takewhile(lambda piece: b"mine" not in piece, port.parsed[before:])
    # Chunks cost as much if they are handed over together.
    return sum(max(1, piece.count(b"x\r\n")) for piece in earlier)


@pytest.mark.parametrize("flood", FLOODS)
@pytest.mark.parametrize("bystander", ["elsewhere", "a pupil's poll"])
async def test_a_flood_holds_up_nobody_else(port, flood, bystander):
    lines, data = FLOODS[flood]
    [mine] = await port.dial(ELSEWHERE if bystander == "elsewhere" else SCHOOL)
    for line in await port.dial(lines=lines):
        await port.send(line, data)
    poll = post(b'{"session":"%b"}' % SESSION.encode(), b"/poll/send?mine")
    request = get("/mine") if bystander == "elsewhere" else poll
    most = 500 if "chunks" in flood else 50  # A chunk is two small pieces.
    assert await pieces_parsed_before(port, mine, request) < most


@pytest.mark.parametrize("flood", ["pipelined requests", "long heads"])
async def test_a_pupil_loads_the_page_ahead_of_a_neighbours_backlog(port, flood):
    lines, data = FLOODS[flood]
    [mine] = await port.dial()
    for line in await port.dial(lines=lines):
        await port.send(line, data)
    assert await pieces_parsed_before(port, mine, get("/mine")) < 50


@pytest.mark.parametrize(("code", "is_ahead"), [(CLASS, True), ("ZZZZZZ", False)])
async def test_whoever_names_a_place_that_the_address_knows_passes_its_crowd(port, code, is_ahead):
    for line in [port.knock(SCHOOL) for _ in range(300)]:
        line.sendall(get())
    port.knock(SCHOOL).sendall(get(f"/mine?room={code}"))
    await until(lambda: len(port.parsed) == 301)
    assert (next(at for at, piece in enumerate(port.parsed) if b"mine" in piece) < 150) == is_ahead


async def test_behind_a_proxy_the_forwarded_address_takes_the_turn(port):
    mine, *others = await port.dial(PROXY, lines=300)
    for number, line in enumerate(others):
        await port.send(line, get("/", f"X-Forwarded-For: 10.9.9.{number % 250}, 10.0.0.1"))
    assert await pieces_parsed_before(port, mine, get("/mine", "X-Forwarded-For: 10.0.0.2")) < 50


@pytest.mark.parametrize(("hangs_up", "most"), [(True, 0), (False, 100)])
async def test_a_newcomer_is_set_up_ahead_of_connections_opened_in_a_loop(
    port, monkeypatch, hangs_up, most
):
    peers, add_http = [], Registry.add_http
    monkeypatch.setattr(
        Registry, "add_http", lambda self, new: (peers.append(str(new.peer)), add_http(self, new))
    )
    for line in [port.knock(SCHOOL) for _ in range(300)]:
        if hangs_up:
            line.close()
    port.knock(ELSEWHERE)
    await until(lambda: len(peers) == (1 if hangs_up else 301))
    assert peers.index(ELSEWHERE) <= most
