"""All that can be done to a room, as data. A `key` is the hash of the sender's.

A command may be applied more than once, to a newer room each time, until one commit succeeds. So
it carries its dice already rolled and its clock already read.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable_engine import Rules
from wartable_protocol.settings import Settings
from wartable_server.room.state import Seat, TournamentSlot, Value
from wartable_server.room.waits import Wait


class Flip(Value, frozen=True):
    key: bytes
    step: int
    elapsed_ms: int  # How long the step has been open.
    game: int | None = None


class EndWait(Value, frozen=True):
    wait: Wait
    elapsed_ms: int


class Open(Value, frozen=True):
    code: str
    name: str
    key: bytes
    server: str
    rules: Rules
    settings: Settings
    secret: str


class Join(Value, frozen=True):
    name: str
    key: bytes
    server: str


class Resume(Value, frozen=True):
    key: bytes
    server: str
    take_back: bool = True


class Watch(Value, frozen=True):
    server: str
    max_spectators: int


class Attend(Value, frozen=True):
    """A server says who is connected through it. Of a dead server, the others say "nobody"."""

    server: str
    keys: Sequence[bytes] = ()
    spectators: int = 0


class Look(Value, frozen=True):
    """Changes nothing. Its answer is the room, confirmed against the store."""


class SetAuto(Value, frozen=True):
    key: bytes
    on: bool


class Cover(Value, frozen=True):
    key: bytes
    seat: int
    game: int | None = None
    step: int | None = None


class Leave(Value, frozen=True):
    key: bytes


class AddWalter(Value, frozen=True):
    key: bytes


class Remove(Value, frozen=True):
    key: bytes
    seat: int


class Configure(Value, frozen=True):
    key: bytes
    rules: Mapping[str, Any]
    settings: Mapping[str, Any]


class Start(Value, frozen=True):
    key: bytes
    salt: str
    next_secret: str


class Finish(Value, frozen=True):
    key: bytes
    game: int | None = None


class Claim(Value, frozen=True):
    seat: int
    name: str
    key: bytes


class AnswerClaim(Value, frozen=True):
    key: bytes
    seat: int
    ticket: str
    allow: bool


class TableSpec(Value, frozen=True):
    """What a tournament says that its table should be. It deals the table, if there is none."""

    code: str
    slot: TournamentSlot
    rules: Rules
    settings: Settings
    secret: str
    salt: str
    seats: tuple[Seat | None, ...]  # By number, with None for a player who has gone.
    must_end: bool


Command = (
    Flip
    | EndWait
    | Open
    | Join
    | Resume
    | Watch
    | Attend
    | Look
    | SetAuto
    | Cover
    | Leave
    | AddWalter
    | Remove
    | Configure
    | Start
    | Finish
    | Claim
    | AnswerClaim
    | TableSpec
)
