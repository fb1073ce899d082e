"""What every transport does for its session: the rate limit, decoding, and the count of clients."""

from abc import ABC, abstractmethod

from websockets.frames import CloseCode

from wartable_protocol.encoding import BadMessageError, Encoding
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.messages import AnyMessage
from wartable_protocol.requests import AnyRequest
from wartable_server.hub.hub import Hub
from wartable_server.hub.link import Outgoing
from wartable_server.hub.quota import AddressQuota, RateLimit
from wartable_server.hub.session import Rejected, Session

# A line that hangs for a moment delivers what it held all at once.
_BURST_S = 4
# How many bursts a client may go on sending, all refused, before it is a flood.
_FLOOD_BURSTS = 2

RESTARTING = (CloseCode.SERVICE_RESTART, "reconnect now")
MAKING_WAY = (CloseCode.TRY_AGAIN_LATER, "too many connections, so this one made way")


class ClientLink(ABC):
    """A `Link`. It is a base class, and not a part, because a flip pays for every call."""

    def __init__(self, hub: Hub, quota: AddressQuota, encoding: Encoding) -> None:
        per_s = hub.config.limits.max_messages_per_s
        self._hub = hub
        self._quota = quota
        self._encoding = encoding
        self._session: Session | None = None
        self._messages = RateLimit(per_s * _BURST_S, per_s)
        self._is_open = True
        self._outside_s = 0.0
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
    def say(self, message: AnyMessage) -> None: ...

    @abstractmethod
    def pause_reading(self) -> None: ...

    @abstractmethod
    def resume_reading(self) -> None: ...

    @abstractmethod
    def _throw_out(self, reason: str) -> None:
        """Ends the session, and tells the client that it has broken a limit."""

    def _begin_session(self) -> None:
        self._hub.meter.connections += 1
        self._session = self._hub.new_session(self, self._quota)

    def _end_session(self) -> None:
        session, self._session = self._session, None
        if session:
            self.resume_reading()
            self._is_open = False
            self._hub.meter.connections -= 1
            session.close()

    def _receive(self, payload: bytes | None) -> None:
        """None stands for a text message where binary was agreed, or the other way round."""
        credit = self._spend_credit()
        session, encoding = self._session, self._encoding
        if session is None or self._hub.services.is_stopping:
            return
        request: AnyRequest | Rejected
        if credit < 0:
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

    def _spend_credit(self) -> float:
        """Counts a frame against the rate limit. Returns the credit left, and ends a flood."""
        clock = self._hub.clock
        credit = self._messages.spend(clock.now())
        if credit < 0 and clock.resumed_within(1):  # It was we who held these up.
            return self._messages.spend(clock.now(), credit)
        if credit < -_FLOOD_BURSTS * self._messages.size:
            self._throw_out("too many messages")
        return credit

    def _count_time_outside(self, seconds: float) -> None:
        if self._session:
            self._outside_s = 0 if self._session.channel else self._outside_s + seconds
            if self._outside_s > self._hub.config.limits.max_unjoined_s:
                self._throw_out("in no room for too long")
