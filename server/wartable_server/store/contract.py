"""What the hub asks of a store. Redis provides it, and so does the simulation."""

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from enum import Enum, auto
from typing import Protocol

from msgspec import Struct

from wartable_protocol.errors import Reason
from wartable_protocol.messages import Update
from wartable_server.document import Document

NO_COMMIT = b""  # The commit id of a document that does not exist.
COMMIT_ID_BYTES = 8
SAME_TTL, NO_TTL = 0, -1


class StoreError(Exception):
    """The store did not answer, or would not. What it was asked to do may yet have been done."""


class RefusedError(StoreError):
    """The store answered, and said no. It will say so again until somebody changes something."""


class Write(Struct, frozen=True, gc=False):
    """A document in three parts, so that a commit need send only those that it has changed."""

    commit_id: bytes
    kind: str
    table: bytes  # Empty if unchanged.
    archive: bytes  # Likewise.
    play: bytes
    ttl_s: int  # Or SAME_TTL, or NO_TTL.
    peers: Sequence[str]  # Other servers with people there, which are sent a hint.
    updates: bytes  # For those peers to pass on. If empty, the earlier ones are deleted too.


class Sync(Struct, frozen=True, gc=False):
    """Is the document still at this commit? If so, and there is a write, make it. Atomically."""

    code: str
    commit_id: bytes
    write: Write | None = None
    # A server that has lost a race names itself. If it loses again, the next turn is kept for it.
    reserve_for: str = ""
    known: Document | None = None  # As of that commit, if any. An unchanged part is taken from it.


class Snapshot(Struct, frozen=True, gc=False):
    """The document has moved on, so nothing was written. This is where it stands."""

    commit_id: bytes
    document: Document | None
    missed: Sequence[Update] | None  # Every update since the caller's commit, if those are known.
    is_lifted: bool = False  # From an older format, so that the next write must bring every part.


class Damaged(Struct, frozen=True, gc=False):
    reason: Reason


UNREADABLE = Damaged(Reason.ROOM_UNREADABLE)
TOO_NEW = Damaged(Reason.ROOM_TOO_NEW)


class Verdict(Enum):
    CURRENT = auto()  # The document was at that commit, and any write is stored.
    RESERVED = auto()  # Nothing was written: another server has the next turn, for up to a second.
    UNKNOWN = auto()  # No answer came. Any write may have been stored, or may still be.


Reply = Verdict | Snapshot | Damaged


class Listening(Struct, frozen=True):
    """A subscription has begun. Anything sent before it is lost."""


class Changed(Struct, frozen=True):
    codes: Sequence[str]


class EmoteNotice(Struct, frozen=True):
    code: str
    seat: int
    emote: str


class Parcel(Struct, frozen=True):
    """Polls and their answers, from one server's transport to another's."""

    sender: str
    content: bytes


Notice = Listening | Changed | EmoteNotice | Parcel


class Store(Protocol):
    """Every call ends within a few seconds, and raises nothing but StoreError."""

    def shard_of(self, code: str) -> str:
        """Rooms of one shard can share a round trip, and tend to fail together."""

    async def sync(self, syncs: Sequence[Sync]) -> Sequence[Reply]:
        """For rooms of one shard, and one call at a time for each shard."""

    async def beat(self, server: str, ttl_ms: int) -> None:
        """Fails whenever a write would."""

    async def beat_idly(self, server: str, ttl_ms: int, turn: int) -> None:
        """The same for the price of one command, but only one turn in four is sure to renew it."""

    def doubt(self) -> None:
        """Has the next beat make sure of all that a commit needs, as it does after a failure."""

    async def retire(self, server: str) -> None: ...

    async def beating(self, servers: Collection[str]) -> Collection[str]:
        """Those of these servers whose heartbeat has not run out."""

    async def tell(self, servers: Collection[str], notice: EmoteNotice) -> None: ...

    async def send_parcel(self, server: str, parcel: Parcel) -> bool:
        """False if it is sure that nobody heard. True promises nothing."""

    def listen(self, server: str, is_needed: Callable[[], bool]) -> AsyncIterator[Notice]:
        """Yields until the subscription breaks, and then raises StoreError.

        It makes sure that a quiet subscription is alive only while that `is_needed`.
        """
