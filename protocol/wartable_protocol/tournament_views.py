"""A tournament as anyone may see it. docs/protocol.md says what each field means."""

from collections.abc import Sequence
from typing import Any

from wartable_protocol.views import View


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
    late: bool = False  # They joined a knockout after its first draw, so `place` means nothing.


class TournamentTable(View, frozen=True):
    """`winners` and `cards` are None until its game has ended."""

    room: str
    players: Sequence[int]
    friendly: bool
    winners: Sequence[int] | None
    cards: Sequence[int] | None
    drawn: bool = False  # `winners` cannot show a draw with Walter, who is never in it.
    written_off: bool = False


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
