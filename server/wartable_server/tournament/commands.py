"""Everything that can happen to a tournament, as data. Keys are hashes, and dice are rolled."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct

from wartable_protocol.requests import Format
from wartable_server.tournament.state import Result, Tournament


class _Command(Struct, frozen=True):
    pass


# From anyone.


class Create(_Command, frozen=True):
    tournament: Tournament
    server: str


class Join(_Command, frozen=True):
    key: bytes
    name: str | None
    face: str | None
    server: str


class Resume(_Command, frozen=True):
    key: bytes
    server: str


class Watch(_Command, frozen=True):
    server: str
    most_watchers: int


class Leave(_Command, frozen=True):
    key: bytes


class Look(_Command, frozen=True):
    """Changes nothing, so that its answer is the tournament as the store has confirmed it."""


# From the organiser.


class ByOrganiser(_Command, frozen=True):
    by: bytes  # The sender's key.


class NextRound(ByOrganiser, frozen=True):
    round: int
    salt: str
    codes: tuple[str, ...]  # Enough for any number of tables.
    next_secret: str


class EndRound(ByOrganiser, frozen=True):
    round: int


class RemovePlayer(ByOrganiser, frozen=True):
    player: int


class RenamePlayer(ByOrganiser, frozen=True):
    player: int
    name: str | None


class HandBack(ByOrganiser, frozen=True):
    player: int
    to: int | bytes  # A newcomer's id, or a key.


class Configure(ByOrganiser, frozen=True):
    """The values were checked when they arrived."""

    format: Format | None = None
    rounds: int | None = None
    table_size: int | None = None
    rules: Mapping[str, Any] = {}
    settings: Mapping[str, Any] = {}


# From a server, about its connections.


class Attend(_Command, frozen=True):
    """Who is connected through it now. For a server that has died, that is nobody."""

    server: str
    keys: Collection[bytes] = ()
    watchers: int = 0


# From a server, about what it has seen at the tables. Any number of servers may say the same.


class MoveTable(_Command, frozen=True):
    """Something else has the code that this table was to have."""

    round: int
    code: str
    new_code: str


class OpenRound(_Command, frozen=True):
    """Every table of this round exists."""

    round: int


class RecordResult(_Command, frozen=True):
    round: int
    code: str
    result: Result | None  # None writes off a table that cannot be read.


class AdmitKey(_Command, frozen=True):
    """The player's table, if they have one in this round, now takes their pending key."""

    round: int
    player: int
    key: bytes


Command = (
    Create
    | Join
    | Resume
    | Watch
    | Leave
    | Look
    | NextRound
    | EndRound
    | RemovePlayer
    | RenamePlayer
    | HandBack
    | Configure
    | Attend
    | MoveTable
    | OpenRound
    | RecordResult
    | AdmitKey
)
