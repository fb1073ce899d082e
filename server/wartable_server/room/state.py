"""All that there is to know about a room. The field names are also the stored format."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wartable_engine import Game, Rules, deal, seed_of
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.events import AnyEvent
from wartable_protocol.settings import Settings


class Value(Struct, frozen=True, gc=False, omit_defaults=True):
    """Immutable and free of cycles, so the cycle collector need not track it."""


class Seat(Value, frozen=True):
    number: int
    name: str
    key: bytes | None  # The hash of its player's key. Walter has none.
    covered: bool = False
    auto: bool = False
    vacated: bool = False  # Left during a game: Walter plays it out, and then it is free.
    # The key of the latest claim to be allowed. The first still works, so that no player can use
    # a claim to lock another out.
    spare_key: bytes | None = None

    @property
    def keys(self) -> tuple[bytes, ...]:
        return tuple(key for key in (self.key, self.spare_key) if key)


class Presence(Value, frozen=True):
    """Who is connected through one server. That server's heartbeat vouches for them."""

    server: str
    seats: tuple[int, ...] = ()
    spectators: int = 0


class Claim(Value, frozen=True):
    seat: int
    name: str
    key: bytes
    # The first release stores neither of these.
    server: str = ""  # The asker's. The claim lasts as long as that server vouches for it.
    pictures: tuple[str, ...] = ()


class Deal(Value, frozen=True):
    """What is settled when the cards are dealt. The whole game follows from it."""

    number: int
    rules: Rules
    players: tuple[tuple[int, str], ...]
    secret: str
    commitment: str
    salt: str
    first_step: int

    def includes(self, number: int) -> bool:
        return any(seat == number for seat, _ in self.players)

    def dealt(self) -> Game:
        seats = [seat for seat, _ in self.players]
        return deal(self.rules, seats, seed_of(self.secret, self.salt))


class PastGame(Value, frozen=True):
    deal: Deal
    stopped: tuple[int, str] | None  # After which battle it was cut short, and why.


class Member(Value, frozen=True):
    """A seat's face and score. They hold only while that seat has this first key."""

    number: int
    key: bytes | None
    face: str
    wins: int = 0
    is_champion: bool = False


class Waiter(Value, frozen=True):
    """Someone who has a place in the next game."""

    key: bytes
    name: str
    face: str


class CountedGame(Value, frozen=True):
    number: int
    past: PastGame
    faces: tuple[str, ...]  # In the order of the deal's players. Empty for one who had left.
    cards: tuple[int, ...]  # Likewise: what each held at the end.
    winners: tuple[int, ...]
    reason: str
    battles: int


class Extras(Value, frozen=True):
    """What the first release knows nothing of, stored apart so that it cannot erase it.

    That release may play on in the room meanwhile, so all of this can be a little stale.
    """

    leavers: tuple[tuple[int, int], ...] = ()  # (game, seat) of those who left the latest game.
    members: tuple[Member, ...] = ()
    queue: tuple[Waiter, ...] = ()
    banned: tuple[bytes, ...] = ()
    counted: int | None = None  # The last game that the score has dealt with.
    played: int = 0
    deciding_game: int | None = None  # It made a champion, so the next starts the score again.
    results: tuple[CountedGame, ...] = ()  # Newest first.
    awaits_creator: bool = False  # Opened from a screen that took no seat.
    # The keys of hosts whose servers stopped, earliest first. They get the role back.
    interrupted_hosts: tuple[bytes, ...] = ()


NO_EXTRAS = Extras()


class Unknown(Value, frozen=True):
    """The stored parts that had fields which we do not know, for the store to write back."""

    table: bytes = b""
    extras: bytes = b""
    play: bytes = b""
    game: int = 0  # The one that `play` is of.


ALL_KNOWN = Unknown()


class TournamentSlot(Value, frozen=True):
    """Which of a tournament's tables a room is."""

    code: str
    round: int
    table: int
    friendly: bool
    revision: int  # The tournament's `seq` that its seats were last brought into line with.


class Table(Value, frozen=True):
    """The part of a room that a flip leaves alone, and so need not store again."""

    code: str
    rules: Rules
    settings: Settings
    next_secret: str
    seats: tuple[Seat, ...]
    host: int | None
    creator: int | None
    presence: tuple[Presence, ...] = ()
    claims: tuple[Claim, ...] = ()
    quitters: tuple[bytes, ...] = ()  # The latest keys to leave of their own accord.
    previous: PastGame | None = None
    tournament: TournamentSlot | None = None
    extras: Extras = NO_EXTRAS
    unknown: Unknown = ALL_KNOWN

    def seat_at(self, number: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seat_of(self, key: bytes) -> Seat | None:
        for seat in self.seats:
            if seat.key == key or seat.spare_key == key:
                return seat
        return None

    def waiter_of(self, key: bytes) -> Waiter | None:
        return next((waiter for waiter in self.extras.queue if waiter.key == key), None)

    def is_connected(self, number: int) -> bool:
        return any(number in presence.seats for presence in self.presence)

    @property
    def has_people(self) -> bool:
        return any(seat.key for seat in self.seats)

    @property
    def spectators(self) -> int:
        return sum(presence.spectators for presence in self.presence)

    def with_seat(self, seat: Seat) -> "Table":
        others = [other for other in self.seats if other.number != seat.number]
        return replace(self, seats=tuple(sorted([*others, seat], key=lambda s: s.number)))

    def without_seat(self, number: int) -> "Table":
        return replace(self, seats=tuple(seat for seat in self.seats if seat.number != number))

    def with_extras(self, **changes: Any) -> "Table":
        return replace(self, extras=replace(self.extras, **changes))


class Match(Value, frozen=True):
    """The running game or, until the next deal, the one that has just ended."""

    deal: Deal
    game: Game
    step: int  # The one now open. It never restarts in a room.
    flipped: tuple[int, ...] = ()
    played_ms: int = 0
    finishing: bool = False  # To be stopped when this battle is over.


class Room(Value, frozen=True):
    seq: int
    table: Table
    match: Match | None = None

    @property
    def running(self) -> Match | None:
        match = self.match
        return match if match and match.game.result is None else None

    @property
    def phase(self) -> str:
        return "playing" if self.running else "over" if self.match else "lobby"

    @property
    def servers(self) -> list[str]:
        return [presence.server for presence in self.table.presence]


Outcome = tuple[Room, tuple[AnyEvent, ...]]


def awaited(table: Table, match: Match) -> list[int]:
    """The seats whose people have yet to flip by hand. Walter keeps nobody waiting."""
    numbers, flipped, fighting = [], match.flipped, match.game.fighting
    for seat in table.seats:
        number = seat.number
        if number in flipped or number not in fighting or seat.covered or not seat.key:
            continue
        if not (seat.auto and table.is_connected(number)):
            numbers.append(number)
    return numbers


def player(room: Room, key: bytes) -> Seat:
    if seat := room.table.seat_of(key):
        return seat
    raise RefusalError(Reason.NOT_A_PLAYER)


def host(room: Room, key: bytes) -> Seat:
    seat = player(room, key)
    if seat.number != room.table.host:
        raise RefusalError(Reason.NOT_HOST)
    return seat


def running(room: Room) -> Match:
    if match := room.running:
        return match
    raise RefusalError(Reason.NO_GAME_RUNNING)


def require_no_game(room: Room) -> None:
    if room.running:
        raise RefusalError(Reason.ONLY_BETWEEN_GAMES)
