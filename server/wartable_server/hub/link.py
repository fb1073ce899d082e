"""A client as the hub sees it: the line to it, and the session that it has in a channel."""

from typing import Protocol

from msgspec import Struct

from wartable_protocol.messages import AnyMessage
from wartable_server.hub.quota import AddressQuota
from wartable_server.hub.shares import Flow


class Outgoing(Struct, gc=False):
    """A message on its way to any number of links. The first to encode it leaves it here."""

    message: AnyMessage
    binary_frame: bytes = b""
    text_frame: bytes = b""
    json: bytes | None = None  # With no frame around it, for polls.


class Link(Protocol):
    """A transport."""

    def send(self, outgoing: Outgoing) -> None:
        """What is sent in one turn of the loop shares a write. It never calls the session back."""

    def make_way(self) -> None:
        """Closes it for a newcomer's sake. This ends its session at once."""


class Member(Protocol):
    """A session, as a channel sees it."""

    key: bytes | None  # The hash of the one that it entered with. A watcher has none.
    link: Link
    quota: AddressQuota
    flow: Flow

    def say(self, message: AnyMessage) -> None:
        """To it alone, behind whatever its channel has yet to tell it."""

    def finish(self, outcome: object = None) -> None:
        """Ends the request in hand: with an error if `outcome` is a refusal, or else with `ok`."""

    def fail(self, error: Exception) -> None:
        """The same, for a refusal or a bug that was raised."""

    def put_out(self) -> None:
        """It is now in no channel."""
