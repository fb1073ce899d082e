"""What a replica asks its shell to do, in the order in which it must be done."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct

from wartable_protocol.errors import RefusalError
from wartable_protocol.messages import Update
from wartable_server.store.contract import Document

D = TypeVar("D")


class Announce(Struct, Generic[D]):
    """This change is stored, so everyone may hear of it."""

    document: D
    updates: Sequence[Update]
    is_ours: bool  # Else another server made it.


class Answer(Struct, Generic[D]):
    """`result` is the document just after the command, or why that was refused."""

    requester: Any
    command: Any
    result: D | RefusalError


class Confirm(Struct):
    """The copy is what the store holds. Without `is_told`, updates have not said it all."""

    is_told: bool


class Vanish(Struct):
    """The document is no more. It has expired, or something else has its code."""

    successor: Document | None


class Pause(Struct):
    """The store has failed. A `Confirm` will end this."""


class SetAside(Struct):
    """What is stored cannot be read. A `Confirm` will follow if it is mended."""

    refusal: RefusalError


class ReportBug(Struct):
    """Applying this command raised something other than a refusal."""

    command: Any
    error: Exception
    has_requester: bool


class RetryLater(Struct):
    after_s: float


Effect = Announce[D] | Answer[D] | Confirm | Vanish | Pause | SetAside | ReportBug | RetryLater
