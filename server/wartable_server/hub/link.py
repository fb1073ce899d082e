"""The line to a client, as the hub sees it."""

from typing import Protocol

from wartable_protocol.encoding import Encoding
from wartable_protocol.messages import AnyMessage


class Outgoing:
    """A message on its way to any number of links. The first to encode it leaves it here."""

    __slots__ = ("frames", "message")

    def __init__(self, message: AnyMessage) -> None:
        self.message = message
        self.frames: dict[Encoding, bytes] = {}


class Link(Protocol):
    """None of these calls back into the session before it returns."""

    def send(self, outgoing: Outgoing) -> None: ...

    def cork(self) -> None:
        """Keeps what is sent until `uncork`, which writes it all at once."""

    def uncork(self) -> None: ...

    def pause_reading(self) -> None: ...

    def resume_reading(self) -> None: ...
