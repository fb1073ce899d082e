"""A socket while it speaks HTTP: uvicorn's protocol, with the deadlines that uvicorn lacks.

uvicorn's public interface cannot time out half a request, count connections by address, or adopt
a socket from another worker. So this file uses its insides, and no other imports it.
tests/server/test_uvicorn.py names each one.
"""

import asyncio
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import parse_qs

import h11
import uvicorn
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Scope
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

from wartable_server.net.client import Address, limit_key
from wartable_server.net.http_holding import HttpHolding
from wartable_server.net.http_turns import (
    BODY_BYTES_TO_SEE,
    BODY_S_A_BYTE,
    ROUTE_S,
    ROUTE_S_A_BYTE,
    Caller,
)
from wartable_server.net.registry import Registry
from wartable_server.net.request_buffer import (
    MAX_FRAMING_BYTES,
    BadRequestError,
    RequestBuffer,
    checked,
)

# To send a whole request, or to take any more of an answer.
REQUEST_TIMEOUT_S = 15
_KEEP_ALIVE_S = 5
# Longer than proxies keep theirs, so that we never close one just as a request is sent down it.
_PROXY_KEEP_ALIVE_S = 130
# Beyond this, unsent, the next answer waits for the client to read.
_MOST_UNSENT_BYTES = 1024
_CHUNK_LINES_A_TURN = 16
_MALFORMED = (HTTPStatus.BAD_REQUEST, "That request is malformed, or too long.")


def uvicorn_config(app: ASGIApp) -> uvicorn.Config:
    config = uvicorn.Config(
        app,
        http="h11",
        h11_max_incomplete_event_size=MAX_FRAMING_BYTES,  # A head reaches it whole.
        ws=asyncio.Protocol,  # any class, to have `handle_websocket_upgrade` called
        lifespan="off",
        interface="asgi3",
        proxy_headers=False,  # see client.py
        timeout_keep_alive=_KEEP_ALIVE_S,
        log_config=None,
        log_level="error",  # it warns of each malformed request
        access_log=False,
    )
    config.load()
    return config


class Upgrade(NamedTuple):
    """A request for a WebSocket."""

    method: str
    target: str
    headers: Headers
    early_data: bytes  # what the client sent after it, without waiting for the answer

    @property
    def room_hint(self) -> str:
        return parse_qs(self.target.partition("?")[2]).get("room", [""])[0]


class HttpConnection(H11Protocol):
    def __init__(
        self,
        config: uvicorn.Config,
        registry: Registry,
        on_upgrade: Callable[["HttpConnection", Upgrade], None],
        peer: Address,
        caller: Caller,
        *,
        is_proxy: bool,
        passed_request: bytes,
    ) -> None:
        """`passed_request` is what another worker had read from this socket, if one did."""
        super().__init__(config, ServerState(), app_state={"connection": weakref.ref(self)})
        self.peer = peer
        self.caller = caller
        self.passed_request = passed_request
        self.limit_key = None if is_proxy else limit_key(peer)
        self.active_at = asyncio.get_running_loop().time()
        if is_proxy:
            self.timeout_keep_alive = _PROXY_KEEP_ALIVE_S
        self._registry = registry
        self._on_upgrade = on_upgrade
        self._unread = RequestBuffer()
        self._body_bytes_left: int | None = None  # None for a body in chunks.
        self._unpaid_body_bytes = 0
        self._is_paused = False
        self._awaits_turn = False
        self._is_refused = False
        self._stalled_s = 0.0
        self._unsent_bytes = 0
        self._on_lost: Callable[[], None] | None = None  # While a poll is held.

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.set_write_buffer_limits(_MOST_UNSENT_BYTES)
        self.held = HttpHolding(transport, self.caller.holdings, is_proxy=not self.limit_key)
        self._registry.add_http(self)
        if self.passed_request:
            self.data_received(self.passed_request)

    def connection_lost(self, exc: Exception | None) -> None:
        self._registry.remove_http(self)
        self.held.close()
        self._unset_keepalive_if_required()
        super().connection_lost(exc)
        if self._on_lost:
            self._on_lost()

    def data_received(self, data: bytes) -> None:
        if not self._is_refused:
            self._unread.add(data)
            self.held.received(len(data))
            self._read_on()

    def resume_writing(self) -> None:
        super().resume_writing()
        self.held.drained()

    def on_response_complete(self) -> None:
        self.held.answered(len(self._unread), is_stuck=self.flow.write_paused)
        self.active_at, self._stalled_s = asyncio.get_running_loop().time(), 0
        self._registry.note_activity(self)
        super().on_response_complete()
        self._read_on()

    def send_400_response(self, msg: str) -> None:
        self.refuse(*_MALFORMED)

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        method, target, early_data = event.method, event.target, self._unread.take_all()
        headers = Headers(raw=list(event.headers))
        self._on_upgrade(self, Upgrade(method.decode(), target.decode(), headers, early_data))

    def switch_to(self, protocol: asyncio.Protocol, response: bytes, early_data: bytes) -> None:
        self._registry.remove_http(self)
        self._set_paused(False)
        self.held.close()
        self.transport.write(response)
        self.transport.set_protocol(protocol)
        protocol.connection_made(self.transport)
        if self.flow.write_paused:  # The transport says so only once, and has said it to us.
            protocol.pause_writing()
        if early_data:
            protocol.data_received(early_data)

    @contextmanager
    def holding(self, on_lost: Callable[[], None]) -> Iterator[None]:
        """While it is we who keep the client waiting, no deadline runs and nobody evicts it."""
        self._on_lost = on_lost
        self._registry.hold(self)
        self.held.set_waiting(True)
        try:
            yield
        finally:
            self._on_lost = None
            self._registry.release(self)
            self.held.set_waiting(False)

    def refuse(self, status: HTTPStatus, sentence: str) -> None:
        """Answers without the application, unless an answer has begun, and reads no more."""
        if self._is_refused or self.transport.is_closing():
            return
        self._is_refused = True
        self._unread.take_all()
        self._set_paused(False)
        if self.cycle:
            self.cycle.disconnected, self.cycle.waiting_for_100_continue = True, False
            self.cycle.message_event.set()
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            self.transport.write(_plain_response(status, sentence))
        # Closing outright would reset a client that is still sending, and lose our last words.
        try:
            self.transport.write_eof()
        except OSError:
            self.abort()

    @property
    def fd(self) -> int:
        return int(self.transport.get_extra_info("socket").fileno())

    @property
    def is_idle(self) -> bool:
        is_answered = self._is_refused or self.timeout_keep_alive_task is not None
        return is_answered and not self.transport.get_write_buffer_size()

    def tick(self, seconds: float) -> None:
        unsent = self.transport.get_write_buffer_size()
        is_moving, self._unsent_bytes = unsent < self._unsent_bytes, unsent
        may_wait = self._on_lost or self._awaits_turn or (self.is_idle and not self._is_refused)
        self._stalled_s = 0 if is_moving or may_wait else self._stalled_s + seconds
        if self._stalled_s > REQUEST_TIMEOUT_S:
            self._give_up(HTTPStatus.REQUEST_TIMEOUT, "The request took too long to arrive.")

    def evict(self) -> None:
        self._give_up(HTTPStatus.SERVICE_UNAVAILABLE, "This server is busy. Please try again.")

    def shutdown(self) -> None:
        if self.cycle and not self.cycle.response_complete and not self._is_refused:
            self.cycle.keep_alive = False
        else:
            self.transport.close()

    def abort(self) -> None:
        self.transport.abort()

    def _give_up(self, status: HTTPStatus, sentence: str) -> None:
        # With no request under way, a browser would take this for the answer to its next one.
        if self.conn.their_state is not h11.IDLE or self._unread or self._awaits_turn:
            self.refuse(status, sentence)
        self.abort()

    def _read_on(self) -> None:
        """Asks for a turn if there is something to parse. While bytes wait, no more are read."""
        if not self._unread or self._awaits_turn or self.transport.is_closing():
            return
        self._unset_keepalive_if_required()
        head = None
        if self._is_in(h11.IDLE):
            try:
                head = self._unread.take_head()
            except BadRequestError:
                self.refuse(*_MALFORMED)
                return
            if not head:
                self._set_paused(False)
                return
            self.caller.note_request(head, self._unread.peek(BODY_BYTES_TO_SEE))
        elif not self._is_in(h11.SEND_BODY):  # The next request waits for this one's answer.
            self._set_paused(True)
            return
        self._awaits_turn = True
        self.caller.run(partial(self._take_turn, head))
        if self._awaits_turn:
            self._set_paused(True)

    def _take_turn(self, head: bytes | None) -> float:
        self._awaits_turn = False
        if self._is_refused or self.transport.is_closing():
            return 0
        if head:
            self._parse_head(head)
            if self.transport.get_protocol() is not self:  # A WebSocket, which needs no route.
                return 0
        for _ in range(_CHUNK_LINES_A_TURN):
            if self._unread and self._is_in(h11.SEND_BODY):
                super().data_received(piece := self._piece_of_body())
                self._unpaid_body_bytes += len(piece)
        self._set_paused(bool(self._unread))
        if self._unread:
            self.caller.note_backlog()
            asyncio.get_running_loop().call_soon(self._read_on)
        cost_s = ROUTE_S + ROUTE_S_A_BYTE * len(head) if head else ROUTE_S / 2
        if not self._is_in(h11.SEND_BODY):
            cost_s += BODY_S_A_BYTE * self._unpaid_body_bytes
            self._unpaid_body_bytes = 0
        return cost_s

    def _parse_head(self, head: bytes) -> None:
        try:
            head = checked(head)
        except BadRequestError:
            self.refuse(*_MALFORMED)
            return
        super().data_received(head)
        if self._is_in(h11.SEND_BODY):  # h11 has checked both headers.
            headers = dict(self.headers)
            length = int(headers.get(b"content-length", 0))
            self._body_bytes_left = None if b"transfer-encoding" in headers else length

    def _piece_of_body(self) -> bytes:
        if self._body_bytes_left is None:
            return self._unread.take_line()
        piece = self._unread.take(self._body_bytes_left)
        self._body_bytes_left -= len(piece)
        return piece

    def _is_in(self, state: object) -> bool:
        return self.conn.their_state is state and not self._is_refused

    def _set_paused(self, is_paused: bool) -> None:
        """uvicorn pauses too, for a body that the route has not taken, and resumes by itself."""
        was_paused, self._is_paused = self._is_paused, is_paused
        if self.transport.is_closing():
            return
        if is_paused:
            self.transport.pause_reading()
        elif was_paused and not self.flow.read_paused:
            self.transport.resume_reading()


def connection_of(scope: Scope) -> HttpConnection:
    """For a request whose client is still there."""
    connection: HttpConnection = scope["state"]["connection"]()
    return connection


def _plain_response(status: HTTPStatus, sentence: str) -> bytes:
    body = f"{sentence}\n".encode()
    head = (
        f"HTTP/1.1 {status.value} {status.phrase}",
        "Content-Type: text/plain; charset=utf-8",
        f"Content-Length: {len(body)}",
        "Cache-Control: no-store",
        "X-Content-Type-Options: nosniff",
        "Connection: close",
    )
    return "\r\n".join([*head, "", ""]).encode() + body
