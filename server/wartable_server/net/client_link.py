"""What every transport does for its session: taking turns, the rate limit, and decoding.

What a client has sent stays bytes until its session is free and its turn has come.
"""

import logging
import sys
from abc import ABC, abstractmethod
from functools import partial

from websockets.frames import CloseCode

from wartable_protocol.encoding import BadMessageError, Encoding
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.requests import AnyRequest
from wartable_server.hub.footprint import UNCOUNTED_SHARE_BYTES, footprint
from wartable_server.hub.hub import Hub
from wartable_server.hub.link import Outgoing
from wartable_server.hub.quota import AddressQuota, RateLimit
from wartable_server.hub.session import Rejected, Session

log = logging.getLogger(__name__)

# A line that hangs for a moment delivers what it held all at once.
_BURST_S = 4
# How many bursts a client may go on sending, all refused, before it is a flood.
_FLOOD_BURSTS = 2
_PAID_AHEAD = 7  # Messages, so that most need not read the clock.

RESTARTING = (CloseCode.SERVICE_RESTART, "reconnect now")
MAKING_WAY = (CloseCode.TRY_AGAIN_LATER, "too many connections, so this one made way")


class ClientLink(ABC):
    """A `Link`. It is a base class, and not a part, because a flip pays for every call."""

    __slots__ = (
        *("_burst", "_encoding", "_flow", "_held_at", "_hub", "_is_held", "_is_open", "_messages"),
        *("_outside_s", "_paid_for", "_quota", "_session", "_turns", "_unread"),
        *("_was_held", "arrived_at", "is_lost"),
    )

    def __init__(self, hub: Hub, quota: AddressQuota, encoding: Encoding) -> None:
        per_s = hub.config.limits.max_messages_per_s
        self._hub = hub
        self._quota = quota
        self._encoding = encoding
        self._session: Session | None = None
        self._burst = per_s * _BURST_S
        self._messages = RateLimit(self._burst, per_s)
        self._paid_for = 0
        self._is_open = True
        self._outside_s = 0.0
        self._turns = hub.turns
        self._unread = bytearray()
        self._is_held = False  # Some of that is ready, and it is we who keep it waiting.
        self._held_at = 0.0
        self._was_held = False  # Since the last tick.
        self.is_lost = False
        self.arrived_at = hub.clock.now()

    @property
    def session(self) -> Session | None:
        return self._session

    @abstractmethod
    def make_way(self) -> None:
        """Says why, and gives up its place under every limit without waiting for the client."""

    @abstractmethod
    def send(self, outgoing: Outgoing) -> None: ...

    @abstractmethod
    def abort(self) -> None: ...

    @abstractmethod
    def bytes_taken(self) -> int: ...

    def drop(self) -> None:
        self._unread.clear()
        self.abort()

    @abstractmethod
    def _other_bytes_held(self) -> int:
        """Besides `_unread`."""

    def _note_held(self) -> None:
        if self._is_held or not self.is_lost:
            self._quota.holdings.note(self, sys.getsizeof(self._unread) + self._other_bytes_held())

    @abstractmethod
    def _can_read(self) -> bool:
        """Whether `_unread` has enough for `_read_one`."""

    @abstractmethod
    def _read_one(self) -> None:
        """Takes at most one message from `_unread`, and gives it to `_receive`."""

    @abstractmethod
    def _ask_for_more(self) -> None:
        """All that could be read has been."""

    def _needs_session(self) -> bool:
        """Whether what is next may be a request, which must wait for the one before it."""
        return True

    @abstractmethod
    def _throw_out(self, reason: str) -> None:
        """Ends the session, and tells the client that it has broken a limit."""

    def _begin_session(self) -> None:
        self._hub.meter.connections += 1
        self._session = self._hub.new_session(self, self._quota)
        self._flow = self._session.flow

    def _end_session(self) -> None:
        session, self._session = self._session, None
        if session:
            self._is_open = False
            self._hub.meter.connections -= 1
            self._quota.documents.forget(self)
            session.close()

    def _lose_line(self) -> None:
        """What was sent before it went is still carried out, `leave` above all."""
        self._is_open, self.is_lost = False, True
        if not self._is_held:
            self._let_go()

    def _let_go(self) -> None:
        """Only now is its place free, so an address cannot pile up the bytes of closed lines."""
        self._end_session()
        self._quota.connections -= 1
        self._quota.holdings.forget(self)

    def _read(self) -> None:
        """Reads as far as it may. Whatever holds it up will have it go on."""
        self._is_held = True  # Reading may end the line, which must not let go of it twice.
        while self._can_read():
            if self._is_session_in_the_way() or not self._turns.is_free:
                self._hold()
                self._note_held()
                return
            self._turns.run(self._flow, self._read_one_safely)
        self._is_held, self._flow.run = False, 0
        if self.is_lost:
            self._let_go()
        else:
            self._ask_for_more()
            self._note_held()

    def _is_session_in_the_way(self) -> bool:
        return self._session is not None and self._session.is_busy and self._needs_session()

    def _hold(self) -> None:
        self._held_at = self._hub.clock.now()
        if self._session and self._is_session_in_the_way():
            self._session.on_free = self._go_on
        else:
            self._turns.queue(self._flow, partial(self._go_on, is_its_turn=True))

    def _go_on(self, *, is_its_turn: bool = False) -> None:
        # What it sent meanwhile will arrive all at once, which is no flood.
        held_s, self._was_held = self._hub.clock.now() - self._held_at, True
        self._messages.size += held_s * self._hub.config.limits.max_messages_per_s
        if is_its_turn and self._can_read():
            self._read_one_safely()
        self._read()

    def _read_one_safely(self) -> None:
        self._flow.run += 1
        try:
            self._read_one()
        except Exception:
            log.exception("What a client sent could not be read")
            self._unread.clear()
            self.abort()

    def _receive(self, payload: bytes | None) -> None:
        """None stands for a text message where binary was agreed, or the other way round."""
        if self._paid_for:
            self._paid_for -= 1
            is_allowed = True
        else:
            is_allowed = self._pay()
        session, encoding = self._session, self._encoding
        if session is None or self._hub.services.is_stopping:
            return
        request: AnyRequest | Rejected
        if not is_allowed:
            wait_ms = self._messages.wait_ms(self._hub.clock.now())
            refusal = RefusalError(Reason.TOO_FAST, retry_after_ms=wait_ms)
            request = Rejected(refusal, encoding.id_in(payload or b""))
        elif payload is None:
            kind = "text" if encoding.is_text else "binary"
            request = Rejected(BadMessageError(f"{encoding.subprotocol} takes {kind} frames"), None)
        else:
            try:
                request = encoding.decode_request(payload)
            except BadMessageError as error:
                request = Rejected(error, error.id)
        session.receive(request)

    def _pay(self) -> bool:
        """For one frame, of any kind. Says whether it is within the limit, and ends a flood."""
        clock, messages = self._hub.clock, self._messages
        credit = messages.spend(now := clock.now())
        if credit >= _PAID_AHEAD and not self._paid_for:
            self._paid_for = _PAID_AHEAD
            messages.spend(now, _PAID_AHEAD)
        elif credit < 0 and clock.resumed_within(1):  # It was we who held these up.
            credit = messages.spend(now, credit)
        elif credit < -_FLOOD_BURSTS * self._burst:
            self._throw_out("too many messages")
        return credit >= 0

    def _forget_old_holds(self) -> None:
        """At each tick. Once it has had time to catch up, its bursts are the usual size again."""
        if not (self._was_held or self._is_held):
            self._messages.size = self._burst
        self._was_held = False

    def _weigh_document(self) -> None:
        """It stays in memory for as long as anyone is in it, so they share its weight."""
        channel, share = self._session.channel if self._session else None, 0
        if channel and channel.document:
            share = footprint(channel.document) // max(1, len(channel.audience.members))
        self._quota.documents.note(self, share - UNCOUNTED_SHARE_BYTES)

    def _count_time_outside(self, seconds: float) -> None:
        if self._session and not self._is_held:
            self._outside_s = 0 if self._session.channel else self._outside_s + seconds
            if self._outside_s > self._hub.config.limits.max_unjoined_s:
                self._throw_out("in no room for too long")
