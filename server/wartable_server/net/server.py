"""Accepts sockets, sees each from HTTP to a WebSocket, and closes them all at the end."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from starlette.types import ASGIApp

from wartable_server.advice import Advice
from wartable_server.config import BACKLOG
from wartable_server.hub.hub import Hub
from wartable_server.hub.shares import Flow
from wartable_server.net.admission import Admission, Refused
from wartable_server.net.client import Address, is_trusted, limit_key, parse_address
from wartable_server.net.connection import Connection
from wartable_server.net.handshake import shake_hands
from wartable_server.net.http_connection import HttpConnection, Upgrade, uvicorn_config
from wartable_server.net.http_turns import HEAD_BYTES_TO_SEE, Caller, HttpTurns, code_named_in
from wartable_server.net.outbox import Outbox
from wartable_server.net.registry import Registry, capacity
from wartable_server.net.steering import Inbox, Steering

log = logging.getLogger(__name__)

_TICK_S = 5
_POLL_S = 0.02
_GOODBYE_S = 1
# Accepted in one turn of the loop. The kernel's backlog is first come, first served, so it is
# emptied quickly, and what takes longer is done in each address's turn.
_MOST_AT_ONCE = 256
_SETTING_UP_S = 0.0002


class Server:
    """It does the accepting that uvicorn's server would do, which cannot stop at the limit on open
    files. Here, whoever does not fit yet waits in the kernel's backlog.
    """

    def __init__(
        self,
        hub: Hub,
        site: ASGIApp,
        registry: Registry,
        admission: Admission,
        http_turns: HttpTurns,
        inboxes: Sequence[Inbox],
    ) -> None:
        self._hub = hub
        self._loop = asyncio.get_running_loop()
        self._uvicorn_config = uvicorn_config(site)
        self._registry = registry
        self._outbox = Outbox()
        self._admission = admission
        self._http_turns = http_turns
        self._steering = Steering(hub.config.worker, inboxes) if inboxes else None
        self._opening: set[asyncio.Task[None]] = set()
        self._opening_by_address: Counter[str] = Counter()
        self._cannot_accept = Advice(log)

    @asynccontextmanager
    async def accepting(self, listeners: Sequence[socket.socket]) -> AsyncIterator[None]:
        try:
            async with asyncio.TaskGroup() as group:
                chores = [self._keep_ticking(), *map(self._keep_accepting, listeners)]
                if self._steering:
                    chores.append(self._keep_receiving(self._steering))
                tasks = [group.create_task(chore) for chore in chores]
                yield
                for task in tasks:
                    task.cancel()
        finally:
            for listener in listeners:
                listener.close()

    async def close_connections(self) -> None:
        for connection in self._registry.connections():
            connection.shutdown()
        deadline = self._loop.time() + _GOODBYE_S
        while self._registry and self._loop.time() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(_POLL_S)
        for connection in self._registry.connections():
            connection.abort()

    async def _keep_accepting(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        while True:
            await self._wait_for_capacity()
            try:
                self._open((await self._loop.sock_accept(listener))[0])
                for _ in range(min(_MOST_AT_ONCE, self._free_sockets())):
                    self._open(listener.accept()[0])
            except (BlockingIOError, ConnectionError):  # No more, or one that has gone already.
                pass
            except OSError as error:
                self._cannot_accept.give(
                    "Connections cannot be accepted: %s. Raise the system's limit on that.",
                    error.strerror,
                )
                await asyncio.sleep(10 * _POLL_S)

    async def _keep_receiving(self, steering: Steering) -> None:
        while True:
            await self._wait_for_capacity()
            passed = await steering.receive()
            self._open(passed.sock, passed.request)

    def _free_sockets(self) -> int:
        return capacity(self._hub.config).sockets - len(self._registry) - len(self._opening)

    async def _wait_for_capacity(self) -> None:
        while self._free_sockets() <= 0:
            has_evicted = self._registry.evict_one_http(self._loop.time())
            await asyncio.sleep(0 if has_evicted else _POLL_S)

    def _open(self, sock: socket.socket, passed_request: bytes = b"") -> None:
        peer, first_bytes = _glance_at(sock)
        if not peer or self._has_too_many_opening(peer):
            sock.close()
            return
        address = limit_key(peer)

        def count_off(task: asyncio.Task[None]) -> None:
            self._opening.remove(task)
            self._opening_by_address[address] -= 1
            if not self._opening_by_address[address]:
                del self._opening_by_address[address]

        code = code_named_in(passed_request or first_bytes)
        flow = Flow(self._registry.quota_of(peer).share, code, self._hub.turns.stopwatch())
        task = self._loop.create_task(self._speak_http(sock, peer, flow, passed_request))
        self._opening.add(task)
        self._opening_by_address[address] += 1
        task.add_done_callback(count_off)

    def _has_too_many_opening(self, peer: Address) -> bool:
        is_over = self._opening_by_address[limit_key(peer)] >= BACKLOG
        return is_over and not is_trusted(peer, self._hub.config)

    async def _speak_http(
        self, sock: socket.socket, peer: Address, flow: Flow, passed_request: bytes
    ) -> None:
        await self._hub.turns.wait(flow, _SETTING_UP_S)
        try:
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            is_proxy = is_trusted(peer, self._hub.config)
            caller = Caller(self._http_turns, peer, flow.came_at, is_proxy=is_proxy)
            http = HttpConnection(
                *(self._uvicorn_config, self._registry, self._upgrade, peer, caller),
                is_proxy=is_proxy,
                passed_request=passed_request,
            )
            await self._loop.connect_accepted_socket(lambda: http, sock)
        except OSError:  # It has gone already.
            sock.close()

    def _upgrade(self, http: HttpConnection, upgrade: Upgrade) -> None:
        if self._steering and not http.passed_request and self._steering.pass_on(http.fd, upgrade):
            http.abort()
            return
        answer = shake_hands(self._admission, http.peer, upgrade)
        if isinstance(answer, Refused):
            http.refuse(*answer)
        else:
            connection = Connection(
                self._hub, self._registry, self._outbox, answer.quota, answer.encoding
            )
            http.switch_to(connection, answer.response, upgrade.early_data)
            if connection.session:
                http.caller.hand_on_to(connection.session.flow)

    async def _keep_ticking(self) -> None:
        """One sweep stands in for a timer on each connection. A stall of ours ages nobody."""
        every_s = min(_TICK_S, self._hub.config.limits.max_unjoined_s / 2)
        while True:
            await asyncio.sleep(every_s)
            self._tick(every_s)

    def _tick(self, seconds: float) -> None:
        for connection in self._registry.connections():
            connection.tick(seconds)
        self._registry.forget_unused_quotas(self._hub.clock.now())


def _glance_at(sock: socket.socket) -> tuple[Address | None, bytes]:
    """Who it is, or None if they have hung up with nothing said, and how they have begun."""
    first_bytes = b""
    try:
        sock.setblocking(False)
        with suppress(BlockingIOError):
            if not (first_bytes := sock.recv(HEAD_BYTES_TO_SEE, socket.MSG_PEEK)):
                return None, b""
        return parse_address(sock.getpeername()[0]), first_bytes
    except OSError:
        return None, b""
