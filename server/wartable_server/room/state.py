"""All that there is to know about a room. The field names are also the stored format."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable_engine import Game, Rules, deal, seed_of
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.events import AnyEvent
from wartable_protocol.settings import Settings
from wartable_server.document import Context, Value
from wartable_server.presence import Everyone, servers_in, watchers_in

_KEPT_BANS = 256


class Seat(Value, frozen=True):
    number: int
    name: str
    face: str
    key: bytes | None  # The hash of its player's key. Walter has none.
    # The key of the latest claim to be allowed. The first still works, so that no player can use
    # a claim to lock another out.
    spare_key: bytes | None = None
    wins: int = 0
    is_champion: bool = False
    covered: bool = False
    auto: bool = False
    vacated: bool = False  # Left during a game: Walter plays it out, and then it is free.

    @property
    def keys(self) -> tuple[bytes, ...]:
        return tuple(key for key in (self.key, self.spare_key) if key)


class Claim(Value, frozen=True):
    seat: int
    name: str
    key: bytes
    server: str  # The asker's. The claim lasts as long as that server vouches for it.
    pictures: tuple[str, ...]


class Waiter(Value, frozen=True):
    """Someone who has a place in the next game."""

    key: bytes
    name: str
    face: str


class Salt(Value, frozen=True):
    """A player's, for a deal that the server will make by itself."""

    text: str
    given_at: int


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
    seats: tuple[Seat, ...] = ()
    host: int | None = None
    creator: int | None = None
    awaits_creator: bool = False  # Opened from a screen that took no seat.
    # The keys of hosts whose servers stopped, earliest first. They get the role back.
    interrupted_hosts: tuple[bytes, ...] = ()
    presence: Everyone = ()
    claims: tuple[Claim, ...] = ()
    queue: tuple[Waiter, ...] = ()
    banned: tuple[bytes, ...] = ()
    quitters: tuple[bytes, ...] = ()  # The latest keys to leave of their own accord.
    leavers: tuple[int, ...] = ()  # The seats of those who left during the latest game.
    played: int = 0
    is_decided: bool = False  # The last game made a champion, so the next starts the score again.
    next_salt: Salt | None = None
    next_deal_ms: int | None = None  # What was left of the countdown at the latest change.
    tournament: TournamentSlot | None = None

    def seat_at(self, number: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seat_of(self, key: bytes | None) -> Seat | None:
        if key:
            for seat in self.seats:
                if seat.key == key or seat.spare_key == key:
                    return seat
        return None

    def waiter_of(self, key: bytes) -> Waiter | None:
        return next((waiter for waiter in self.queue if waiter.key == key), None)

    def is_connected(self, number: int) -> bool:
        return any(number in entry.people for entry in self.presence)

    @property
    def has_people(self) -> bool:
        return any(seat.key for seat in self.seats)

    @property
    def has_company(self) -> bool:
        """Whether any player is connected."""
        return any(entry.people for entry in self.presence)

    @property
    def spectators(self) -> int:
        return watchers_in(self.presence)

    def with_seat(self, seat: Seat) -> "Table":
        others = [other for other in self.seats if other.number != seat.number]
        return replace(self, seats=tuple(sorted([*others, seat], key=lambda s: s.number)))

    def without_seat(self, number: int) -> "Table":
        return replace(self, seats=tuple(seat for seat in self.seats if seat.number != number))

    def without_waiter(self, key: bytes) -> "Table":
        return replace(self, queue=tuple(waiter for waiter in self.queue if waiter.key != key))

    def banning(self, *keys: bytes) -> "Table":
        return replace(self, banned=(*self.banned, *keys)[-_KEPT_BANS:])


class Deal(Value, frozen=True):
    """What is settled when the cards are dealt. The whole game follows from it."""

    number: int
    rules: Rules
    players: tuple[tuple[int, str], ...]
    secret: str
    salt: str

    def includes(self, number: int) -> bool:
        return any(seat == number for seat, _ in self.players)

    def dealt(self) -> Game:
        seats = [seat for seat, _ in self.players]
        return deal(self.rules, seats, seed_of(self.secret, self.salt))


class Match(Value, frozen=True):
    """The running game or, until the next deal, the one that has just ended."""

    deal: Deal
    game: Game
    step: int  # The one now open. It never restarts in a room.
    flipped: tuple[int, ...] = ()
    played_ms: int = 0
    finishing: bool = False  # To be stopped when this battle is over.


class Tally(Value, frozen=True):
    """How a game that counted came out."""

    faces: tuple[str, ...]  # In the order of the deal's players. Empty for one who had left.
    cards: tuple[int, ...]  # Likewise: what each held at the end.
    winners: tuple[int, ...]
    reason: str
    battles: int


class PastGame(Value, frozen=True):
    deal: Deal
    stopped: tuple[int, str] | None  # After which battle it was cut short, and why.
    tally: Tally | None = None  # None if it counted for nobody.


class Room(Value, frozen=True):
    seq: int
    table: Table
    match: Match | None = None
    past: tuple[PastGame, ...] = ()  # Newest first.

    @property
    def running(self) -> Match | None:
        match = self.match
        return match if match and match.game.result is None else None

    @property
    def phase(self) -> str:
        return "playing" if self.running else "over" if self.match else "lobby"

    @property
    def servers(self) -> Sequence[str]:
        return servers_in(self.table.presence)

    def with_table(self, table: Table) -> "Room":
        """The very same room if nothing differs, so that nothing is written."""
        return self if table == self.table else replace(self, table=table)

    def with_seat(self, seat: Seat) -> "Room":
        return self.with_table(self.table.with_seat(seat))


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


def player(room: Room, context: Context) -> Seat:
    if seat := room.table.seat_of(context.key):
        return seat
    raise RefusalError(Reason.NOT_A_PLAYER)


def host(room: Room, context: Context) -> Seat:
    seat = player(room, context)
    if seat.number != room.table.host:
        raise RefusalError(Reason.NOT_HOST)
    return seat


def require_spectator(context: Context) -> None:
    if context.key:
        raise RefusalError(Reason.ALREADY_SEATED)


def require_not_banned(table: Table, key: bytes) -> None:
    if key in table.banned:
        raise RefusalError(Reason.BANNED)


def running(room: Room) -> Match:
    if match := room.running:
        return match
    raise RefusalError(Reason.NO_GAME_RUNNING)


def require_no_game(room: Room) -> None:
    if room.running:
        raise RefusalError(Reason.ONLY_BETWEEN_GAMES)
