"""The line to a client, as the hub sees it."""

from typing import Protocol

from msgspec import Struct, field

from wartable_protocol.encoding import Encoding
from wartable_protocol.messages import AnyMessage


class Outgoing(Struct, gc=False):
    """A message on its way to any number of links. The first to encode it leaves it here."""

    message: AnyMessage
    frames: dict[Encoding, bytes] = field(default_factory=dict)


class Link(Protocol):
    """None of these calls back into the session before it returns."""

    def send(self, outgoing: Outgoing) -> None:
        """What is sent in one turn of the loop shares a write."""

    def pause_reading(self) -> None: ...

    def resume_reading(self) -> None: ...
