"""One open WebSocket, on the I/O-free core of `websockets`: callbacks only, and no task."""

import asyncio
import logging
from typing import cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from wartable_protocol.encoding import Encoding
from wartable_server.hub.hub import Hub
from wartable_server.hub.link import Outgoing
from wartable_server.hub.quota import AddressQuota
from wartable_server.net import frames
from wartable_server.net.client_link import MAKING_WAY, RESTARTING, ClientLink
from wartable_server.net.outbox import Outbox
from wartable_server.net.registry import Registry

PING_AFTER_S = 15
SILENT_AFTER_S = 35
CLOSE_TIMEOUT_S = 15
# Reading stops when more than this waits. A few last requests are worth taking in, because what the
# kernel holds is lost with the line.
_MOST_UNREAD_BYTES = 256

# The library reports each open and close, which is noise here.
websockets_log = logging.getLogger(f"{__name__}.websockets")
websockets_log.setLevel(logging.WARNING)


class Connection(ClientLink, asyncio.Protocol):
    __slots__ = (
        *("_closing_s", "_is_backed_up", "_opcode", "_outbox", "_protocol", "_queued", "_quiet_s"),
        *("_registry", "_rest_of_frame", "_stuck_bytes", "_transport", "_unfinished", "_unsent"),
        "_unstuck_bytes",
    )

    def __init__(
        self,
        hub: Hub,
        registry: Registry,
        outbox: Outbox,
        quota: AddressQuota,
        encoding: Encoding,
    ) -> None:
        super().__init__(hub, quota, encoding)
        limits = hub.config.limits
        self._registry = registry
        self._outbox = outbox
        self._protocol = ServerProtocol(
            state=State.OPEN, max_size=limits.max_frame_bytes, logger=websockets_log
        )
        self._opcode = frames.opcode_of(encoding)
        self._rest_of_frame = 0  # The bytes that the parser lacks of one that it has begun.
        self._unfinished: Frame | None = None  # A message that is arriving in fragments.
        self._unsent = b""
        # While the kernel takes no more: the write that is stuck, and what is behind it.
        # A transport would keep each of those writes apart, at hundreds of bytes for a pong.
        self._stuck_bytes = self._unstuck_bytes = 0
        self._queued = bytearray()
        self._is_backed_up = False
        self._quiet_s = self._closing_s = 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(0)
        self._registry.websockets.add(self)
        self._registry.add_link(self, self._quota)
        self._quota.connections += 1
        self._begin_session()

    def connection_lost(self, exc: Exception | None) -> None:
        self._registry.websockets.discard(self)
        self._queued.clear()
        self._stuck_bytes = 0
        self._lose_line()

    def data_received(self, data: bytes) -> None:
        self._quiet_s = 0
        turns, session = self._turns, self._session
        if (  # A short cut for a flip, which does what `_read` would.
            turns.is_free
            and session
            and not (session.is_busy or self._unread or self._rest_of_frame or self._unfinished)
            and (payload := frames.lone_payload(data, self._opcode))
        ):
            stopwatch = turns.stopwatch
            began_at = stopwatch()
            self._receive(payload)
            turns.spend(stopwatch() - began_at)
            return
        self._unread += data
        if self._is_held:
            self._note_held()
        else:
            self._read()
        if len(self._unread) > _MOST_UNREAD_BYTES and not self._transport.is_closing():
            self._transport.pause_reading()

    def pause_writing(self) -> None:
        self._is_backed_up = True
        self._stuck_bytes = self._transport.get_write_buffer_size()
        self._note_held()

    def resume_writing(self) -> None:
        self._unstuck_bytes += self._stuck_bytes
        self._stuck_bytes = 0
        # Not from here, since the transport is in the middle of a write of its own.
        self._outbox.add(self)

    def bytes_taken(self) -> int:
        return self._unstuck_bytes + self._stuck_bytes - self._transport.get_write_buffer_size()

    def send(self, outgoing: Outgoing) -> None:
        if self._is_open:
            frame = outgoing.text_frame if self._encoding.is_text else outgoing.binary_frame
            if not self._unsent:
                self._outbox.add(self)
            self._unsent += frame or self._frame(outgoing)

    def write_unsent(self) -> None:
        unsent, self._unsent = self._unsent, b""
        if self._is_backed_up:
            self._queue(unsent)
        elif unsent and not self._transport.is_closing():
            self._transport.write(unsent)
            if self._is_backed_up:
                self._stuck_bytes = len(unsent)  # All of it is kept until the last byte has gone.
                self._note_held()

    def tick(self, seconds: float) -> None:
        if not (self._is_open and self._session):
            self._closing_s += seconds
            if self._closing_s > CLOSE_TIMEOUT_S:
                self.abort()
            return
        self._forget_old_holds()
        self._quiet_s = 0 if self._is_held else self._quiet_s + seconds
        if self._quiet_s > SILENT_AFTER_S:
            self.abort()
            return
        self._count_time_outside(seconds)
        self._weigh_document()
        if self._is_open and self._quiet_s > PING_AFTER_S:
            self._protocol.send_ping(b"")
            self._flush()

    def shutdown(self) -> None:
        if self._is_open:
            self._protocol.send_close(*RESTARTING)
            self._flush()
        else:
            self._transport.close()

    def make_way(self) -> None:
        if self._is_open:
            self._protocol.fail(*MAKING_WAY)
            self._flush()
        self._unread.clear()
        self._end_session()
        self._registry.remove_link(self, self._quota)
        self.abort()

    def abort(self) -> None:
        self._is_open = False
        self._transport.abort()

    def _frame(self, outgoing: Outgoing) -> bytes:
        frame = frames.framed(self._encoding.encode(outgoing.message), self._opcode)
        if self._encoding.is_text:
            outgoing.text_frame = frame
        else:
            outgoing.binary_frame = frame
        return frame

    def _can_read(self) -> bool:
        return bool(self._unread and (self._rest_of_frame or frames.size_of_first(self._unread)))

    def _needs_session(self) -> bool:
        return bool(self._rest_of_frame) or not frames.is_control(self._unread)

    def _read_one(self) -> None:
        """The parser is given one frame at a time, since it makes objects of all that it gets."""
        if self._protocol.eof_sent:
            self._unread.clear()
            return
        size = self._rest_of_frame or frames.size_of_first(self._unread)
        data = bytes(self._unread[:size])
        del self._unread[:size]
        is_whole = not (self._rest_of_frame or self._unfinished) and len(data) == size
        self._rest_of_frame = size - len(data)
        if is_whole and (payload := frames.lone_payload(data, self._opcode)):
            self._receive(payload)
        else:
            self._parse(data)

    def _ask_for_more(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()

    def _let_go(self) -> None:
        super()._let_go()
        self._registry.remove_link(self, self._quota)
        # The parser and the protocol refer to each other. Parting them frees both at once.
        self._protocol.parser.close()

    def _queue(self, data: bytes) -> None:
        # The newest is let off, so that any one answer fits.
        if data and len(self._queued) > self._hub.config.limits.max_queued_bytes:
            self.abort()  # It has stopped reading. A close frame would only wait behind the rest.
            return
        self._queued += data
        if not self._stuck_bytes:
            self._write_queued()
        self._note_held()

    def _write_queued(self) -> None:
        queued, stuck_bytes = bytes(self._queued), self._stuck_bytes
        self._queued.clear()
        self._is_backed_up = bool(stuck_bytes)
        if queued and not self._transport.is_closing():
            self._transport.write(queued)
            if self._is_backed_up:
                self._stuck_bytes = stuck_bytes + len(queued)

    def _other_bytes_held(self) -> int:
        unfinished = len(self._unfinished.data) if self._unfinished else 0
        in_parser = len(self._protocol.reader.buffer)
        return unfinished + in_parser + self._stuck_bytes + len(self._queued)

    def _parse(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame):
                message = self._assemble(event)
                if message is None:
                    self._pay()
                elif message.opcode == self._opcode:
                    self._receive(bytes(message.data))
                else:
                    self._receive(None)
        self._flush()

    def _assemble(self, frame: Frame) -> Frame | None:
        """The protocol has checked the order and the total size, and answers control frames."""
        if frame.opcode in (Opcode.BINARY, Opcode.TEXT):
            self._unfinished = frame
        elif frame.opcode is Opcode.CONT and self._unfinished:
            self._unfinished.data = bytes(self._unfinished.data) + frame.data
        else:
            return None
        message = self._unfinished if frame.fin else None
        if message:
            self._unfinished = None
        return message

    def _throw_out(self, reason: str) -> None:
        """Unlike a polite close, this reads no more, so a flood of pings gets no more pongs."""
        if self._session:
            self._protocol.fail(CloseCode.POLICY_VIOLATION, reason)
            self._flush()

    def _flush(self) -> None:
        """Writes what the protocol has to say, behind any messages that were sent before it."""
        last_words = self._protocol.data_to_send()
        self._unsent += b"".join(last_words)
        self.write_unsent()
        if SEND_EOF in last_words and not self._transport.is_closing():
            self._write_queued()
            # Closing outright would reset a client that is still sending, and lose our last words.
            try:
                self._transport.write_eof()
            except OSError:
                self.abort()
        if self._protocol.state is not State.OPEN:
            self._end_session()
