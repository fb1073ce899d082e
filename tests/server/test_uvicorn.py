"""The insides of uvicorn that net/http_connection.py uses. An upgrade fails here, by name."""

import ast
import asyncio
import inspect
import socket
from operator import attrgetter
from pkgutil import resolve_name

import pytest

from tests.support.http import upgrade_request

CLASSES = ["uvicorn.protocols.http.h11_impl:H11Protocol", "uvicorn.server:ServerState"]
# Each method that we replace, with bytes that must make uvicorn call it.
HOOKS = {
    "handle_websocket_upgrade": upgrade_request(),
    "on_response_complete": b"GET / HTTP/1.1\r\nHost: a\r\n\r\n",
    "send_400_response": b"hello\r\n\r\n",
}
ATTRIBUTES = [
    "_unset_keepalive_if_required",
    "conn.our_state",
    "conn.their_state",
    "cycle.disconnected",
    "cycle.keep_alive",
    "cycle.message_event",
    "cycle.response_complete",
    "cycle.waiting_for_100_continue",
    "flow.read_paused",
    "headers",
    "flow.write_paused",
    "timeout_keep_alive",
    "timeout_keep_alive_task",
    "transport",
]


async def no_content(scope, receive, send):
    await send({"type": "http.response.start", "status": 204})
    await send({"type": "http.response.body"})


@pytest.fixture
def ours():
    """Imported late, so that a class which has moved fails its own test and not the collection."""
    return resolve_name("wartable_server.net.http_connection")


@pytest.fixture
async def protocol(ours):
    """uvicorn's own protocol, made as we make it, on a socket."""
    protocol = ours.H11Protocol(ours.uvicorn_config(no_content), ours.ServerState(), app_state={})
    near, far = socket.socketpair()
    with far:
        loop = asyncio.get_running_loop()
        transport, _ = await loop.connect_accepted_socket(lambda: protocol, near)
        yield protocol
        transport.abort()
        await asyncio.sleep(0)


@pytest.mark.parametrize("name", CLASSES)
def test_the_class_is_there(name):
    assert inspect.isclass(resolve_name(name))


@pytest.mark.parametrize("name", HOOKS)
async def test_the_hook_is_called_as_ours_expects(ours, protocol, name):
    calls = asyncio.Queue()
    setattr(protocol, name, lambda *args, **kwargs: calls.put_nowait((args, kwargs)))
    protocol.data_received(HOOKS[name])
    args, kwargs = await asyncio.wait_for(calls.get(), 10)
    inspect.signature(vars(ours.HttpConnection)[name]).bind(protocol, *args, **kwargs)


@pytest.mark.parametrize("name", ATTRIBUTES)
async def test_the_attribute_is_there(protocol, name):
    protocol.data_received(HOOKS["on_response_complete"])
    attrgetter(name)(protocol)


async def test_an_upgrade_behind_another_request_stops_the_keep_alive_timer(protocol):
    """Before 0.53 it ran on, and would have closed the WebSocket."""
    upgraded = asyncio.Event()
    protocol.handle_websocket_upgrade = lambda event: upgraded.set()
    protocol.data_received(HOOKS["on_response_complete"] + upgrade_request())
    await asyncio.wait_for(upgraded.wait(), 10)
    assert protocol.timeout_keep_alive_task is None


async def test_we_use_no_other_and_hide_none_by_accident(ours, protocol):
    theirs = set(dir(protocol)) - set(dir(asyncio.Protocol))
    nodes = ast.walk(ast.parse(inspect.getsource(ours.HttpConnection)))
    paths = {ast.unparse(node) for node in nodes if isinstance(node, ast.Attribute)}
    on_self = [path.split(".")[1:] for path in paths if path.startswith("self.")]
    used = {
        ".".join(parts[: 2 if parts[0] in ("conn", "cycle", "flow") else 1])
        for parts in on_self
        if parts[0] in theirs
    }
    assert used - {"conn", "cycle", "flow"} == set(ATTRIBUTES)
    # Only uvicorn's own server, which we do not run, would call its `shutdown`.
    assert theirs & set(vars(ours.HttpConnection)) - {"__annotations__"} == {*HOOKS, "shutdown"}
