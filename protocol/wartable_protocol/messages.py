"""What a server may send."""

from collections.abc import Sequence
from typing import Any, Self

from msgspec import Struct

from wartable_protocol.errors import RefusalError
from wartable_protocol.events import AnyEvent
from wartable_protocol.tournament_views import (
    ChildFigures,
    ChildReport,
    TableFigures,
    TournamentTable,
    TournamentView,
)
from wartable_protocol.views import BiggestWar, GameView, PastResult, RoomView


class Message(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="type"):
    pass


class Welcome(Message, frozen=True, tag="welcome"):
    """The whole picture. It may come again at any time."""

    seat: int | None
    seq: int
    room: RoomView
    game: GameView | None


class Update(Message, frozen=True, tag="update"):
    """A stored change. `room` and `game` are whole, and present whenever they changed."""

    seq: int
    events: Sequence[AnyEvent]
    room: RoomView | None = None
    game: GameView | None = None


class Left(Message, frozen=True, tag="left"):
    reason: str


class Ok(Message, frozen=True, tag="ok"):
    id: int


class Error(Message, frozen=True, tag="error"):
    code: str
    message: str
    id: int | None = None
    retry_after_ms: int | None = None
    reason: str | None = None
    ticket: str | None = None  # What a teacher needs to let this key into a locked lesson.

    @classmethod
    def of(cls, refusal: RefusalError, request_id: int | None = None) -> Self:
        wait_ms, reason = refusal.retry_after_ms, refusal.reason.word
        return cls(refusal.code, refusal.message, request_id, wait_ms, reason, refusal.ticket)


class Paused(Message, frozen=True, tag="paused"):
    """Moves cannot be stored just now. The next welcome ends it."""


class Pong(Message, frozen=True, tag="pong"):
    pass


class Spectators(Message, frozen=True, tag="spectators"):
    count: int


class Emoted(Message, frozen=True, tag="emote"):
    seat: int
    emote: str


class GameHistory(Message, frozen=True, tag="history"):
    """`counts[n]` is the cards that each of `seats` held after battle n; 0 is the deal."""

    game: int
    step: int
    seats: Sequence[int]
    counts: Sequence[Sequence[int]]
    biggest_war: BiggestWar | None


class GameRecord(Message, frozen=True, tag="record"):
    game: int
    record: dict[str, Any]


class PastResults(Message, frozen=True, tag="results"):
    results: Sequence[PastResult]


class Queued(Message, frozen=True, tag="queued"):
    """The name and face under which the asker has a place."""

    name: str
    face: str


class Peeked(Message, frozen=True, tag="peek"):
    """A room as a key sees it from outside. With no `seat`, the key is waiting for one."""

    room: RoomView
    seat: int | None
    face: str


class TournamentPicture(Message, frozen=True, tag="tournament"):
    """A whole tournament, as stored. `you` is the receiver's id, if they are a player."""

    seq: int
    you: int | None
    organiser: bool
    tournament: TournamentView


class Overview(Message, frozen=True, tag="overview"):
    """How the tables of a round stand just now, for the organiser and watchers."""

    round: int
    tables: Sequence[TableFigures]
    # In a class.
    answered: int | None = None
    right: int | None = None
    players: Sequence[ChildFigures] | None = None


class ClassReport(Message, frozen=True, tag="report"):
    report: Sequence[ChildReport]


class RoundReport(Message, frozen=True, tag="round_tables"):
    """One round of a tournament. `secret` is None until it has ended."""

    round: int
    tables: Sequence[TournamentTable]
    commitment: str
    salt: str
    secret: str | None


AnyMessage = (
    Welcome
    | Update
    | Left
    | Ok
    | Error
    | Paused
    | Pong
    | Spectators
    | Emoted
    | GameHistory
    | GameRecord
    | PastResults
    | Queued
    | Peeked
    | TournamentPicture
    | Overview
    | RoundReport
    | ClassReport
)
