"""HTTP connections count among what an address holds, and the largest go first."""

import json
import select
import socket
from contextlib import ExitStack, suppress

import pytest

from tests.support.http import dial, fetch
from tests.support.processes import PATIENCE_S

JSON = {"Content-Type": "application/json"}


@pytest.fixture
def tight(start_server):
    return start_server("--limits", "off", "--max-held-bytes-per-address", "1000000")


def post(verb, body, length=None):
    head = f"POST /poll/{verb} HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {length or len(body)}\r\n\r\n{body}".encode()


def test_bodies_that_never_end_are_dropped_and_a_small_request_is_not(tight):
    with ExitStack() as stack:
        pupil = stack.enter_context(dial(tight))
        lines = [stack.enter_context(dial(tight)) for _ in range(8)]
        for line in lines:
            line.sendall(post("send", " " * 60_000, length=60_001))
        [dropped, *_], _, _ = select.select(lines, [], [], PATIENCE_S)
        assert all_of(dropped) == b""
        pupil.sendall(post("open", "{}"))
        assert pupil.recv(12) == b"HTTP/1.1 200"


def test_copies_of_a_large_delivery_that_nobody_reads_are_dropped(tight):
    session = json.loads(fetch(tight, "/poll/open", "POST", JSON, "{}")[2])["session"]
    nonsense = json.dumps({"session": session, "from": 0, "messages": [1] * 1500})
    assert fetch(tight, "/poll/send", "POST", JSON, nonsense)[0] == 204
    receive = json.dumps({"session": session, "from": 0})
    whole = len(fetch(tight, "/poll/receive", "POST", JSON, receive)[2])
    with ExitStack() as stack:
        lines = [stack.enter_context(socket.socket()) for _ in range(12)]
        for line in lines:
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            line.settimeout(PATIENCE_S)
            line.connect(("127.0.0.1", tight.port))
            line.sendall(post("receive", receive).replace(b"Host", b"Connection: close\r\nHost", 1))
            select.select([line], [], [], PATIENCE_S)
        kept = sum(len(all_of(line)) > whole for line in lines)
    assert 0 < kept <= 1_000_000 // whole < len(lines)


def all_of(line):
    heard = b""
    with suppress(ConnectionResetError):
        while more := line.recv(1 << 20):
            heard += more
    return heard
