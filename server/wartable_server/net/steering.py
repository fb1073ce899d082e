"""Passes a socket to the worker that its `ws?room=CODE` hashes to.

A room whose players share a process publishes nothing and loses no race. That is all that is at
stake, so whenever passing fails, the worker that has the socket serves it.
"""

import asyncio
import socket
import struct
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from wartable_protocol.fields import tidy_code
from wartable_server.config import Worker
from wartable_server.net.http_connection import Upgrade

# A socket that has waited this long is taken back: its worker is dead, or frozen.
_PATIENCE_S = 1.0
_SENT_AT = struct.Struct("d")
_MAX_REQUEST_BYTES = 8192


class Inbox(NamedTuple):
    """A worker's queue of sockets: a pair of Unix datagram sockets. Every worker has both ends."""

    reader: socket.socket
    writer: socket.socket


class Passed(NamedTuple):
    sock: socket.socket
    request: bytes  # what has been read from it
    sent_at: float


class Steering:
    def __init__(self, worker: Worker, inboxes: Sequence[Inbox]) -> None:
        self._worker = worker
        self._inboxes = inboxes
        self._loop = asyncio.get_running_loop()
        self._written_to: set[int] = set()  # each with a timer, or due
        self._due: set[int] = set()
        self._wake = asyncio.Event()

    def pass_on(self, fd: int, upgrade: Upgrade) -> bool:
        """If true, another worker has a copy of the socket, and ours must be closed unread."""
        code = tidy_code(upgrade.room_hint)
        if code is None or self._worker.owns(code):
            return False
        return self._send(self._worker.index_for(code), fd, _as_bytes(upgrade), time.monotonic())

    async def receive(self) -> Passed:
        """The next socket that was passed to us, or that another worker has left waiting."""
        own = self._inboxes[self._worker.index]
        while not (passed := _take(own) or self._take_back()):
            self._wake.clear()
            self._loop.add_reader(own.reader, self._wake.set)
            try:
                await self._wake.wait()
            finally:
                self._loop.remove_reader(own.reader)
        return passed

    def _send(self, index: int, fd: int, request: bytes, sent_at: float) -> bool:
        if len(request) > _MAX_REQUEST_BYTES:
            return False
        try:
            socket.send_fds(self._inboxes[index].writer, [_SENT_AT.pack(sent_at), request], [fd])
        except OSError:  # The inbox is full.
            return False
        if index not in self._written_to:
            self._written_to.add(index)
            self._loop.call_later(_PATIENCE_S, self._fall_due, index)
        return True

    def _fall_due(self, index: int) -> None:
        self._due.add(index)
        self._wake.set()

    def _take_back(self) -> Passed | None:
        """Only one reader gets a datagram, so a socket is never served twice."""
        for index in list(self._due):
            passed = _take(self._inboxes[index])
            if passed and time.monotonic() - passed.sent_at >= _PATIENCE_S:
                return passed
            self._due.remove(index)
            self._written_to.remove(index)
            if passed:  # It has only just been sent, so it goes back.
                if not self._send(index, passed.sock.fileno(), passed.request, passed.sent_at):
                    return passed
                passed.sock.close()
        return None


def _take(inbox: Inbox) -> Passed | None:
    with suppress(BlockingIOError):
        while True:
            data, fds, _, _ = socket.recv_fds(inbox.reader, _SENT_AT.size + _MAX_REQUEST_BYTES, 1)
            if fds:  # The kernel closes a socket for which we have no file left.
                sock = socket.socket(fileno=fds[0])
                return Passed(sock, data[_SENT_AT.size :], *_SENT_AT.unpack_from(data))
    return None


def _as_bytes(upgrade: Upgrade) -> bytes:
    """Without the cookies, which may be long, and mean nothing to a WebSocket."""
    lines = [f"{upgrade.method} {upgrade.target} HTTP/1.1".encode()]
    lines += [b"%s: %s" % header for header in upgrade.headers.raw if header[0] != b"cookie"]
    return b"\r\n".join([*lines, b"", upgrade.early_data])
