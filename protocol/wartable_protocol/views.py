"""A room and a game as anyone may see them: counts, and the cards already turned up.

Phases, reasons and rule names are plain strings, so that a client survives new ones. A later
field has a default, so that a program which builds a view keeps working.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct


class View(Struct, frozen=True, gc=False):
    """Views are trees of plain values, so the cycle collector need not track them."""


class KeyView(View, frozen=True):
    id: str
    trial: bool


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
    total: int = 0
    regular: bool = False
    cards_left: bool = False
    keys: Sequence[KeyView] = ()
    person: int = 0  # Tells its holder from anyone else who has had this seat.
    emote: str | None = None  # What they left with their cards.


class ClaimView(View, frozen=True):
    """A spectator who says that an away seat is theirs."""

    seat: int
    name: str
    ticket: str
    pictures: Sequence[str] = ()  # Faces, to be compared between the asker's screen and a player's.


class WaiterView(View, frozen=True):
    """Someone who has a place in the next game, or waits at the door for one."""

    name: str
    face: str
    admitted: bool = True


class GoneView(View, frozen=True):
    """Someone who left or was removed, and can be brought back."""

    id: int
    name: str
    face: str
    banned: bool


class TournamentLink(View, frozen=True):
    """Which of a tournament's tables a room is."""

    code: str
    round: int
    table: int
    friendly: bool
    lesson: bool = False  # Of a class: `round` is the lesson's number, and answers are counted.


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
    owner: int | None = None
    absent_owner: int | None = None  # Whom `owner` stands in for, until she comes again.
    unattended: bool = False  # So a newcomer has to wait at the door.
    gone: Sequence[GoneView] = ()
    keep_days: int | None = None


class ShownCard(View, frozen=True, omit_defaults=True):
    """What a seat turned up, and how many cards went face down beneath it."""

    seat: int
    card: str
    down: int
    cards: Sequence[str] = ()  # If it turned up several: in the order drawn, from `card` on.

    @property
    def face_up(self) -> tuple[str, ...]:
        """Each of its face-up cards, also when there is only one."""
        return tuple(self.cards) or (self.card,)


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
    person: int | None = None  # None in a game from before version 2.0, as is the next.
    in_person: bool | None = None


class PastResult(View, frozen=True):
    """A game that counted towards the score."""

    game: int
    players: Sequence[FinalHand]
    winners: Sequence[int]
    reason: str
    battles: int
    ended_at: int | None = None
