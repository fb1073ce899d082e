"""One polling client's session: what waits for it in each direction, and its held polls."""

from collections.abc import Callable

from websockets.frames import CloseCode

from wartable_protocol.encoding import JSON
from wartable_server.hub.hub import Hub
from wartable_server.hub.link import Outgoing
from wartable_server.hub.quota import AddressQuota
from wartable_server.hub.shares import Flow
from wartable_server.net.client_link import MAKING_WAY, RESTARTING, ClientLink
from wartable_server.net.outbox import Outbox
from wartable_server.net.polling import wire
from wartable_server.net.polling.wire import Closed, Pending, settle

HOLD_S = 20
ABSENT_AFTER_S = 10
_OVERHEAD_BYTES = 48  # Of keeping a message apart from the others.
_END = b"\0"  # Of each unread message. JSON has no place for it.


class PollingLink(ClientLink):
    def __init__(
        self, hub: Hub, outbox: Outbox, quota: AddressQuota, on_gone: Callable[[], None]
    ) -> None:
        super().__init__(hub, quota, JSON)
        self._loop = hub.clock.loop
        self._outbox = outbox
        self._on_gone: Callable[[], None] | None = on_gone
        self._closed: Closed | None = None
        # To the client.
        self._acknowledged = 0
        self._kept: list[bytes] = []  # All that follow those.
        self._kept_bytes = self._fresh_bytes = 0  # The fresh ones are of this turn of the loop.
        self._receiver: Pending | None = None
        self._timer = self._loop.call_later(ABSENT_AFTER_S, self._time_out)
        # From the client.
        self._taken = 0
        self._sender: Pending | None = None  # Held until its messages are read.
        self._sender_s = 0.0
        quota.connections += 1
        self._begin_session()

    @property
    def flow(self) -> Flow | None:
        return self._session.flow if self._session else None

    # What the client asks.

    def take(self, poll: wire.Send, sender: Pending) -> None:
        if self._is_open and poll.first > self._taken:
            self.abort()
            settle(sender, wire.GONE)
        elif self._is_open and (unread := poll.messages[self._taken - poll.first :]):
            settle(self._sender, wire.TRY_AGAIN)
            self._unread = bytearray(_END.join([*unread, b""]))
            self._sender, self._sender_s = sender, 0
            if self._is_held:
                self._note_held()
            else:
                self._read()
        else:
            settle(sender, wire.DONE)

    def deliver(self, poll: wire.Receive, receiver: Pending) -> None:
        heard = poll.first - self._acknowledged
        if not 0 <= heard <= len(self._kept):
            if heard > 0:  # Otherwise it may be a late copy of an old poll, which harms nobody.
                self.abort()
            settle(receiver, wire.GONE)
            return
        settle(self._receiver, wire.delivery(self._acknowledged))
        self._acknowledged = poll.first
        self._kept_bytes -= sum(map(len, self._kept[:heard]))
        del self._kept[:heard]
        self._receiver = receiver
        receiver.add_done_callback(self._miss_receiver)
        if self._kept or self._closed:
            self._answer_receiver()
        else:
            self._set_timer(HOLD_S)
        self._note_held()

    def close(self) -> None:
        self._closed = self._closed or Closed(CloseCode.NORMAL_CLOSURE, "")
        self._answer_receiver()
        self.abort()

    # What the session asks.

    def send(self, outgoing: Outgoing) -> None:
        if self._is_open:
            if outgoing.json is None:
                outgoing.json = JSON.encode(outgoing.message)
            self._keep(outgoing.json)

    # What the server asks.

    def write_unsent(self) -> None:
        # The newest are let off, as a socket's are by the kernel's buffer, so any one answer fits.
        overdue_bytes, self._fresh_bytes = self._kept_bytes - self._fresh_bytes, 0
        if overdue_bytes > self._hub.config.limits.max_queued_bytes:
            self.abort()
        elif self._kept:
            self._answer_receiver()
            self._note_held()

    def bytes_taken(self) -> int:
        return self._acknowledged

    def tick(self, seconds: float) -> None:
        self._forget_old_holds()
        self._count_time_outside(seconds)
        self._weigh_document()
        self._sender_s += seconds
        if self._sender_s >= HOLD_S:  # Before a proxy gives up on it.
            settle(self._sender, wire.TRY_AGAIN)

    def shutdown(self) -> None:
        self._close(Closed(*RESTARTING))

    def make_way(self) -> None:
        self._close(Closed(*MAKING_WAY))
        self.abort()
        self._give_up_place()

    def abort(self) -> None:
        if not self.is_lost:
            self._lose_line()
            self._timer.cancel()
            settle(self._receiver, wire.GONE)
            settle(self._sender, wire.GONE)
            self._receiver = self._sender = None
            self._kept, self._kept_bytes = [], 0

    def _let_go(self) -> None:
        super()._let_go()
        self._give_up_place()

    def _give_up_place(self) -> None:
        on_gone, self._on_gone = self._on_gone, None
        if on_gone:
            on_gone()

    def _other_bytes_held(self) -> int:
        return self._kept_bytes + _OVERHEAD_BYTES * len(self._kept)

    def _can_read(self) -> bool:
        return bool(self._unread)

    def _read_one(self) -> None:
        size = self._unread.index(_END)
        payload = bytes(self._unread[:size])
        del self._unread[: size + 1]
        self._taken += 1
        if size > self._hub.config.limits.max_frame_bytes:
            self._close(Closed(CloseCode.MESSAGE_TOO_BIG, "message too big"))
        else:
            self._receive(payload)

    def _ask_for_more(self) -> None:
        settle(self._sender, wire.DONE)
        self._sender = None

    def _keep(self, message: bytes) -> None:
        if not self._fresh_bytes:
            self._outbox.add(self)
        self._kept.append(message)
        self._kept_bytes += len(message)
        self._fresh_bytes += len(message)

    def _answer_receiver(self) -> None:
        if self._receiver and not self._receiver.done():
            self._receiver.set_result(wire.delivery(self._acknowledged, self._kept, self._closed))
            if self._closed:
                self.abort()

    def _miss_receiver(self, receiver: Pending) -> None:
        """It has been answered, or its client has hung up."""
        if receiver is self._receiver:
            self._receiver = None
            self._set_timer(ABSENT_AFTER_S)

    def _set_timer(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = self._loop.call_later(seconds, self._time_out)

    def _time_out(self) -> None:
        if self._receiver:
            self._answer_receiver()
        elif self._is_held or self._hub.clock.resumed_within(1):  # It was we who kept it waiting.
            self._set_timer(ABSENT_AFTER_S)
        else:
            self.abort()

    def _throw_out(self, reason: str) -> None:
        self._close(Closed(CloseCode.POLICY_VIOLATION, reason))

    def _close(self, closed: Closed) -> None:
        """The session ends now. Its last messages, and the reason, wait for one more receive."""
        if self._session:
            self._closed = closed
            self._end_session()
            self._unread.clear()
            self._ask_for_more()
            self._answer_receiver()
