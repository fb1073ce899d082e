"""A tournament as anyone may see it. docs/protocol.md says what each field means."""

from collections.abc import Sequence
from typing import Any

from wartable_protocol.views import KeyView, View


class Entrant(View, frozen=True):
    """A person who plays in a tournament, and how they stand."""

    id: int
    name: str
    face: str
    connected: bool
    wins: int
    cards: int
    out: bool
    place: int
    late: bool = False  # They came too late for any game that counts, so `place` means nothing.
    # In a class, for the organiser alone.
    level: dict[str, Any] | None = None  # Their rules, where those differ from the class's.
    held: bool = False  # Some device has taken their place.


class Removed(View, frozen=True):
    """Someone whom the organiser can bring back, or erase."""

    id: int
    name: str
    face: str
    left: bool  # Of their own accord.


class LessonView(View, frozen=True):
    word: str
    time_left_ms: int
    date: str
    commitment: str
    salt: str


class PastLesson(View, frozen=True):
    """What every deal of the last lesson followed from."""

    commitment: str
    salt: str
    secret: str


class TournamentTable(View, frozen=True):
    """`winners` and `cards` are None until its game has ended."""

    room: str
    players: Sequence[int]
    friendly: bool
    winners: Sequence[int] | None
    cards: Sequence[int] | None
    drawn: bool = False  # `winners` cannot show a draw with Walter, who is never in it.
    written_off: bool = False
    walter: bool = False  # He had a seat of his own.
    gone: int = 0  # How many of its people have since left or been removed.
    unplayed: bool = False  # No person flipped, so nobody won or lost.


class TournamentView(View, frozen=True):
    code: str
    format: str
    rounds: int | None
    table_size: int
    rules: dict[str, Any]
    settings: dict[str, Any]
    phase: str
    round: int
    players: Sequence[Entrant]
    tables: Sequence[TournamentTable]
    winners: Sequence[int] | None
    commitment: str
    keep_days: int | None = None
    lesson: LessonView | None = None  # For whoever has its word.
    last_lesson: PastLesson | None = None
    # For the organiser alone.
    keys: Sequence[KeyView] = ()
    removed: Sequence[Removed] = ()
    # For everyone, during a lesson.
    word_length: int | None = None


class SeatFigures(View, frozen=True):
    """`player` is None for Walter. `waiting` is true of a person who has yet to flip by hand."""

    player: int | None
    cards: int
    connected: bool
    covered: bool
    waiting: bool


class TableFigures(View, frozen=True):
    room: str
    battle: int
    war: bool
    ended: bool
    waited_s: int
    seats: Sequence[SeatFigures]


class ChildFigures(View, frozen=True):
    """One child's answers in the lesson so far."""

    player: int
    answered: int
    right: int
    wrong_in_a_row: int


class DayReport(View, frozen=True):
    date: str
    compare: str
    answered: int
    right: int


class MissedFact(View, frozen=True):
    compare: str
    cards: Sequence[int]
    times: int


class ChildReport(View, frozen=True):
    player: int
    name: str
    rules: dict[str, Any]
    days: Sequence[DayReport]
    missed: Sequence[MissedFact]
