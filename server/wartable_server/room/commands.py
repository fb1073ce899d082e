"""All that can be done to a room, as data. A `key` is the hash of the sender's.

A command may be applied more than once, to a newer room each time, until one commit succeeds. So
it carries its dice already rolled and its clock already read.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable_engine import Rules
from wartable_protocol.settings import Settings
from wartable_server.room.state import Member, Seat, TournamentSlot, Value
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
    face: str | None = None


class OpenEmpty(Value, frozen=True):
    code: str
    server: str
    rules: Rules
    settings: Settings
    secret: str


class Join(Value, frozen=True):
    name: str
    key: bytes
    server: str
    face: str | None = None


class Resume(Value, frozen=True):
    key: bytes
    server: str
    take_back: bool = True


class Watch(Value, frozen=True):
    server: str
    max_spectators: int


class Attend(Value, frozen=True):
    """A server says who is connected through it."""

    server: str
    keys: Sequence[bytes] = ()
    spectators: int = 0
    askers: Sequence[bytes] = ()  # The keys that its spectators have claimed seats with.


class ForgetServer(Value, frozen=True):
    """Its heartbeat has stopped, so nobody is connected through it."""

    server: str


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
    ban: bool = False


class Configure(Value, frozen=True):
    key: bytes
    rules: Mapping[str, Any]
    settings: Mapping[str, Any]


class Start(Value, frozen=True):
    key: bytes
    salt: str
    next_secret: str
    without: Sequence[int] = ()


class Finish(Value, frozen=True):
    key: bytes
    game: int | None = None


class Claim(Value, frozen=True):
    seat: int
    name: str
    key: bytes
    server: str


class AnswerClaim(Value, frozen=True):
    key: bytes
    seat: int
    ticket: str
    allow: bool


class UndoClaim(Value, frozen=True):
    key: bytes
    seat: int
    ban: bool = False


class SetProfile(Value, frozen=True):
    key: bytes
    name: str | None = None
    face: str | None = None
    seat: int | None = None


class Enqueue(Value, frozen=True):
    name: str
    key: bytes
    face: str | None = None


class GiveUpPlace(Value, frozen=True):
    key: bytes


class TurnAway(Value, frozen=True):
    key: bytes
    name: str
    ban: bool = False


class ResetScore(Value, frozen=True):
    key: bytes


class TableSpec(Value, frozen=True):
    """What a tournament says that its table should be. It deals the table, if there is none."""

    code: str
    slot: TournamentSlot
    rules: Rules
    settings: Settings
    secret: str
    salt: str
    seats: tuple[Seat | None, ...]  # By number, with None for a player who has gone.
    members: tuple[Member, ...]  # Their faces.
    must_end: bool


NotAMove = (
    Open
    | OpenEmpty
    | Join
    | Resume
    | Watch
    | Attend
    | ForgetServer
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
    | UndoClaim
    | SetProfile
    | Enqueue
    | GiveUpPlace
    | TurnAway
    | ResetScore
    | TableSpec
)
Command = Flip | EndWait | NotAMove
