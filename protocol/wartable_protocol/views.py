"""A room and a game as anyone may see them: counts, and the cards already turned up.

Phases, reasons and rule names are plain strings, so that a client survives new ones. A later
field has a default, so that a program which builds a view keeps working.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct


class View(Struct, frozen=True, gc=False):
    """Views are trees of plain values, so the cycle collector need not track them."""


class SeatView(View, frozen=True):
    seat: int
    name: str
    walter: bool
    connected: bool
    covered: bool
    auto: bool
    face: str = ""
    wins: int = 0
    claimed: bool = False  # A key that was let in through a claim holds it too.


class ClaimView(View, frozen=True):
    """A spectator who says that an away seat is theirs."""

    seat: int
    name: str
    ticket: str
    pictures: Sequence[str] = ()  # Faces, to be compared between the asker's screen and a player's.


class WaiterView(View, frozen=True):
    """Someone who has a place in the next game."""

    name: str
    face: str


class TournamentLink(View, frozen=True):
    """Which of a tournament's tables a room is."""

    code: str
    round: int
    table: int
    friendly: bool


class RoomView(View, frozen=True):
    code: str
    phase: str
    host: int | None
    rules: dict[str, Any]
    settings: dict[str, Any]
    commitment: str
    seats: Sequence[SeatView]
    claims: Sequence[ClaimView] = ()
    played: int = 0
    queue: Sequence[WaiterView] = ()
    champion: int | None = None
    tournament: TournamentLink | None = None
    next_salt: str | None = None  # The one that a player has given for the next deal.
    next_deal_ms: int | None = None  # What is left of a party's countdown.


class ShownCard(View, frozen=True):
    """A face-up card, and how many went face down beneath it."""

    seat: int
    card: str
    down: int


class PlayerView(View, frozen=True):
    seat: int
    name: str
    deck: int
    won: int
    out: bool
    left: bool = False  # During this game, so that Walter played out the hand.


class ResultView(View, frozen=True):
    winners: Sequence[int]
    reason: str
    places: Sequence[Sequence[int]]
    secret: str


class GameView(View, frozen=True):
    number: int
    step: int
    battle: int
    waiting: Sequence[int]
    pot: int
    aside: int
    table: Sequence[ShownCard]
    players: Sequence[PlayerView]
    time_left_ms: int | None
    commitment: str
    salt: str
    result: ResultView | None
    finishing: bool = False
    fighting: Sequence[int] = ()
    awaited: Sequence[int] = ()  # Those of `waiting` whose people have to flip by hand.


class BiggestWar(View, frozen=True):
    battle: int
    seat: int
    cards: int
    wars: int
    taken: bool = True  # If not, the cards ran out in a tie, and `seat` is one of those who tied.


class FinalHand(View, frozen=True):
    seat: int
    name: str
    face: str
    cards: int


class PastResult(View, frozen=True):
    """A game that counted towards the score."""

    game: int
    players: Sequence[FinalHand]
    winners: Sequence[int]
    reason: str
    battles: int
