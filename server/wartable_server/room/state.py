"""All that there is to know about a room. The field names are also the stored format."""

from collections.abc import Sequence

from msgspec.structs import replace

from wartable_engine import MAX_SEATS, Game, Play, Rules, deal, seed_of
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.events import AnyEvent
from wartable_protocol.settings import Settings
from wartable_server.document import UNDEALT_DAYS, Context, Kept, Value
from wartable_server.presence import Everyone, servers_in, watchers_in

_KEPT_BANS = 256
_KEPT_PARTINGS = 32
# In `Table.presence` and `Match.in_person`, a key on trial counts as its seat's number plus this.
ON_TRIAL = MAX_SEATS


class ClaimedKey(Value, frozen=True):
    """A key that was let into a seat through a claim."""

    key: bytes
    # When another key of the seat last came, or 0 if that is yet to be dated. None if not on trial.
    trial_since: int | None


class Seat(Value, frozen=True):
    number: int
    name: str
    face: str
    keys: tuple[bytes, ...] = ()  # Their hashes, oldest first. Walter has none.
    person: int = 0  # Rises with each who sits down, so the lowest has sat longest.
    claimed: tuple[ClaimedKey, ...] = ()
    is_regular: bool = False
    typed_name: str = ""  # Kept while `given_names` hides it.
    wins: int = 0
    total: int = 0
    is_champion: bool = False
    covered: bool = False
    auto: bool = False
    cards_left: bool = False
    emote: str | None = None  # Left with the cards.
    vacated: bool = False  # Left during a game: Walter plays it out, and then it is free.

    def is_on_trial(self, key: bytes | None) -> bool:
        return any(each.key == key and each.trial_since is not None for each in self.claimed)

    def id_of(self, key: bytes | None) -> int:
        return self.number + ON_TRIAL if self.claimed and self.is_on_trial(key) else self.number

    def without_key(self, key: bytes) -> "Seat":
        keys = tuple(each for each in self.keys if each != key)
        return replace(self, keys=keys, claimed=tuple(c for c in self.claimed if c.key != key))


class Gone(Value, frozen=True):
    """Someone who left or was removed, with all that it takes to bring them back."""

    id: int
    seat: Seat
    at: int
    has_left: bool = False  # Of their own accord.
    was_owner: bool = False
    regulars: tuple[int, ...] = ()  # If so, the `person` of each who was one then.
    game: int | None = None  # The one whose cards they left to Walter.
    is_key_only: bool = False  # The seat stayed, and only this key of it was banned.


class Claim(Value, frozen=True):
    seat: int
    name: str
    key: bytes
    server: str  # The asker's. The claim lasts as long as that server vouches for it.
    pictures: tuple[str, ...]


class Waiter(Value, frozen=True):
    """Someone who has a place in the next game, or waits at the door for one."""

    key: bytes
    name: str
    face: str
    is_admitted: bool = True
    typed_name: str = ""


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
    owner: int | None = None
    owner_seen_at: int = 0  # 0 if that is yet to be dated.
    acting_owner: int | None = None  # While the owner has been away for long.
    # The hosts whose servers stopped, earliest first. They get the role back.
    interrupted_hosts: tuple[int, ...] = ()
    last_id: int = 0  # Of a person, or of an entry in `gone`.
    is_shared: bool = False  # Two people have had seats.
    kept: Kept = Kept(UNDEALT_DAYS)
    presence: Everyone = ()
    claims: tuple[Claim, ...] = ()
    queue: tuple[Waiter, ...] = ()
    banned: tuple[bytes, ...] = ()
    gone: tuple[Gone, ...] = ()  # Oldest first.
    # The latest keys to go, each with its Reason's name.
    partings: tuple[tuple[bytes, str], ...] = ()
    leavers: tuple[int, ...] = ()  # The seats of those who left during the latest game.
    played: int = 0
    is_decided: bool = False  # The last game made a champion, so the next starts the score again.
    next_salt: Salt | None = None
    next_deal_ms: int | None = None  # What was left of the countdown at the latest change.
    tournament: TournamentSlot | None = None

    def seat_at(self, number: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.number == number), None)

    def seat_of(self, key: bytes | None) -> Seat | None:
        for seat in self.seats:
            if key in seat.keys:
                return seat
        return None

    def waiter_of(self, key: bytes) -> Waiter | None:
        return next((waiter for waiter in self.queue if waiter.key == key), None)

    def is_connected(self, number: int) -> bool:
        return self.is_present(number) or self.is_present(number + ON_TRIAL)

    def is_present(self, person_id: int) -> bool:
        """Given a seat's number, whether it is connected by a key that is not on trial."""
        return any(person_id in entry.people for entry in self.presence)

    def gone_with(self, key: bytes) -> Gone | None:
        latest_first = reversed(self.gone)
        return next((g for g in latest_first if key in g.seat.keys and not g.is_key_only), None)

    def why_unseated(self, key: bytes | None) -> Reason:
        """`SEAT_GONE` if the room knows nothing of that key, as after an older backup."""
        if name := dict(self.partings).get(key or b""):
            return Reason[name]
        if key and (gone := self.gone_with(key)):
            return Reason.SEAT_LEFT if gone.has_left else Reason.SEAT_REMOVED
        return Reason.SEAT_REMOVED if key in self.banned else Reason.SEAT_GONE

    @property
    def in_charge(self) -> int | None:
        """The seat that has the owner's rights."""
        return self.owner if self.acting_owner is None else self.acting_owner

    @property
    def gone_seats(self) -> tuple[Seat, ...]:
        return tuple(each.seat for each in self.gone)

    @property
    def has_people(self) -> bool:
        return any(seat.keys for seat in self.seats)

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

    def parting(self, reason: Reason, *keys: bytes) -> "Table":
        partings = (*self.without_partings(*keys).partings, *((key, reason.name) for key in keys))
        return replace(self, partings=partings[-_KEPT_PARTINGS:])

    def without_partings(self, *keys: bytes) -> "Table":
        return replace(self, partings=tuple(each for each in self.partings if each[0] not in keys))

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
    in_person: int = 0  # A bit for each who has flipped by hand or by Auto play.

    def was_in_person(self, number: int) -> bool:
        return bool(self.in_person >> number & (1 | 1 << ON_TRIAL))


class Tally(Value, frozen=True):
    """How a game that counted came out."""

    faces: tuple[str, ...]  # In the order of the deal's players. Empty for one who had left.
    cards: tuple[int, ...]  # Likewise: what each held at the end.
    winners: tuple[int, ...]
    reason: str
    battles: int
    # What a release stored has none of these.
    people: tuple[int, ...] = ()  # In the same order: each one's `person`.
    in_person: tuple[bool, ...] = ()
    ended_at: int | None = None
    is_among_guests: bool = False  # No regular flipped in person.


class PastGame(Value, frozen=True):
    deal: Deal
    stopped: tuple[int, str] | None  # After which battle it was cut short, and why.
    tally: Tally | None = None  # None if it counted for nobody.


class Sheet(Value, frozen=True, array_like=True):
    """What one holder of a seat has answered at a lesson's table."""

    seat: int
    person: int
    answered: int = 0
    right: int = 0
    wrong_in_a_row: int = 0
    missed: tuple[tuple[int, ...], ...] = ()  # The numbers on the cards, each time.


class Quiz(Value, frozen=True, array_like=True):
    """The answers at a lesson's table. No view shows them."""

    shown: tuple[Play, ...] = ()  # By the latest reveal.
    answered: tuple[int, ...] = ()  # The seats that have answered that.
    sheets: tuple[Sheet, ...] = ()
    is_closed: bool = False  # Though someone still owes an answer.


class Room(Value, frozen=True):
    seq: int
    table: Table
    match: Match | None = None
    past: tuple[PastGame, ...] = ()  # Newest first.
    quiz: Quiz | None = None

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

    def is_regular(self, seat: Seat) -> bool:
        return seat.is_regular or (self.match is None and bool(seat.keys))

    @property
    def is_unattended(self) -> bool:
        """Whether a newcomer has to wait at the door."""
        table = self.table
        regulars = [seat.number for seat in table.seats if seat.is_regular]
        return bool(self.match and regulars) and not any(map(table.is_present, regulars))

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
        if number in flipped or number not in fighting or seat.covered or not seat.keys:
            continue
        if not (seat.cards_left or (seat.auto and table.is_connected(number))):
            numbers.append(number)
    return numbers


def player(room: Room, context: Context) -> Seat:
    for seat in room.table.seats:
        if context.key in seat.keys:
            return seat
    raise RefusalError(Reason.NOT_A_PLAYER)


def host(room: Room, context: Context) -> Seat:
    seat = player(room, context)
    if seat.number != room.table.host and not is_owner(room, context):
        raise RefusalError(Reason.NOT_HOST)
    return seat


def regular(room: Room, context: Context) -> Seat:
    seat = player(room, context)
    if not room.is_regular(seat) or seat.is_on_trial(context.key):
        raise RefusalError(Reason.NOT_REGULAR)
    return seat


def is_owner(room: Room, context: Context) -> bool:
    seat = player(room, context)
    return seat.number == room.table.in_charge and not seat.is_on_trial(context.key)


def owner(room: Room, context: Context) -> Seat:
    if not is_owner(room, context):
        raise RefusalError(Reason.NOT_OWNER)
    return player(room, context)


def person_at(table: Table, number: int | None) -> Seat:
    seat = None if number is None else table.seat_at(number)
    if seat is None or not seat.keys:
        raise RefusalError(Reason.NO_SUCH_SEAT)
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
