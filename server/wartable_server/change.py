"""What comes of applying commands to a document, before any of it is stored."""

from typing import Generic, TypeVar

from msgspec import Struct

from wartable_protocol.errors import RefusalError
from wartable_protocol.messages import Update

D = TypeVar("D")


class Change(Struct, Generic[D]):
    """The document after the next few commands, and the update that tells of it."""

    document: D | None
    update: Update | None
    refusals: list[RefusalError | None]  # One for each of those commands, in their order.
