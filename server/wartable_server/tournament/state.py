"""All that there is to know about a tournament. The field names are also the stored format.

Phase, scores and winners are worked out from the tables' results, each of which has one slot. So
a result that is reported twice cannot count twice.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from msgspec.structs import replace

from wartable_engine import Rules
from wartable_protocol.errors import Reason, RefusalError
from wartable_protocol.requests import Format
from wartable_protocol.settings import Settings
from wartable_server.document import UNDEALT_DAYS, Kept, Value
from wartable_server.presence import Everyone, servers_in

MAX_PLAYERS = 256
ORGANISER = 0  # Her id among those who are connected. Players count from 1.
# Draws can keep a knockout going, and the document must not grow for ever.
MAX_KNOCKOUT_ROUNDS = 50
_KEPT_PARTINGS = MAX_PLAYERS  # All may go in one commit, and each is told why.

Level = tuple[tuple[str, str | int | bool | None], ...]


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    BETWEEN = "between"
    OVER = "over"


class Hold(StrEnum):
    """Only a loose place is given up with a flood. The others were taken from one."""

    LOOSE = "loose"
    EARLY = "early"
    PATIENT = "patient"


class Player(Value, frozen=True):
    id: int
    name: str
    face: str
    keys: tuple[bytes, ...] = ()  # Their hashes. A child whose place nobody has taken has none.
    # Replaces them once their table takes it, so that nobody is sent to a seat that is shut.
    pending_key: bytes | None = None
    out_in: int | None = None  # The round that knocked them out, or 0 for a latecomer.
    typed_name: str = ""  # Kept while `given_names` hides it.
    vetoed: tuple[bytes, ...] = ()  # The hashes of the names that the organiser has replaced.
    joined_at: int = 0  # The date, if they joined by themselves.
    hold: Hold = Hold.LOOSE
    # In a class.
    level: Level = ()  # Rules, over the class's own.
    holding: int = 0  # A new number each time that their place is taken.
    last_partner: int | None = None
    is_idle: bool = False  # They never flipped in their last game, so no child should wait on them.
    put_out: tuple[bytes, ...] = ()  # The latest keys that she has freed it of, in this lesson.
    ticket: str = ""  # That of the device which she has said may take the place.


class Gone(Value, frozen=True):
    player: Player
    has_left: bool  # Else they were removed.


class Result(Value, frozen=True, array_like=True):
    winners: tuple[int, ...]  # Players' ids.
    cards: tuple[int, ...]  # By seat.
    walter_won: bool = False  # Alone or in a draw, from a seat that was never a player's.
    written_off: bool = False
    was_unplayed: bool = False  # No person flipped.


class Pairing(Value, frozen=True, array_like=True):
    """One table of a round."""

    code: str
    players: tuple[int, ...]  # By seat. Some may have gone since.
    friendly: bool = False
    result: Result | None = None


class Round(Value, frozen=True):
    """What is settled when a round is drawn. Every table's deal follows from it."""

    number: int
    rules: Rules
    settings: Settings
    secret: str
    salt: str
    tables: tuple[Pairing, ...]
    is_open: bool = False  # Every table exists. Until then, nobody is told of the round.
    is_ending: bool = False  # The organiser wants every table stopped.

    @property
    def has_ended(self) -> bool:
        return self.is_open and all(table.result or table.friendly for table in self.tables)


class Plan(Value, frozen=True):
    """What the organiser has chosen."""

    format: Format
    rounds: int
    table_size: int
    rules: Rules
    settings: Settings


class Lesson(Value, frozen=True):
    number: int
    word: str
    date: str  # The teacher's own.
    ends_at: int
    secret: str
    salt: str
    tables_dealt: int = 0


class ClassTable(Value, frozen=True):
    """One game of a lesson, from its pairing until it has been counted and deleted."""

    code: str
    lesson: int
    number: int
    date: str
    players: tuple[int, ...]  # By seat.
    rules: Rules
    secret: str
    salt: str
    pending: tuple[int, ...]  # Those whose keys, or whose going, the table has yet to take in.
    version: int = 0  # Rises with each such change.
    free: tuple[int, ...] = ()  # Those who have finished there, or are withdrawn.
    withdrawn: tuple[int, ...] = ()  # Those who have lost their seats to Walter.
    is_counted: bool = False
    is_abandoned: bool = False


Fact = tuple[str, tuple[int, ...]]  # A way to compare, and the numbers on the cards.


class Sum(Value, frozen=True, array_like=True):
    """One holder's answers of one kind in one lesson, until they are moved into `Progress`."""

    lesson: int
    date: str
    player: int
    holding: int
    compare: str
    answered: int
    right: int
    wrong_in_a_row: int
    missed: tuple[tuple[tuple[int, ...], int], ...]


class Progress(Value, frozen=True, array_like=True):
    """One child's sums over all past lessons. No game is kept, so that a year stays small."""

    player: int
    days: tuple[tuple[str, str, int, int], ...] = ()  # Date, compare, answered and right.
    missed: tuple[tuple[Fact, int], ...] = ()  # Most often first.


class Classroom(Value, frozen=True):
    lessons: int = 0
    lesson: Lesson | None = None
    last_lesson: Lesson | None = None
    tables: tuple[ClassTable, ...] = ()
    sums: tuple[Sum, ...] = ()
    last_holding: int = 0
    discarded: tuple[int, ...] = ()  # Holdings whose answers do not count.
    batches: tuple[str | int, ...] = ()  # The latest of `add_players`.

    def is_over(self, table: ClassTable) -> bool:
        return table.is_abandoned or self.lesson is None or table.lesson != self.lesson.number


@lru_cache(maxsize=1024)
def _rules_at(rules: Rules, level: Level) -> Rules:
    """Checking them costs more than all the rest of pairing."""
    return rules.changed(dict(level))


class Tournament(Value, frozen=True):
    code: str
    organiser: tuple[bytes, ...]  # The hashes of her keys, oldest first.
    plan: Plan
    next_secret: str
    seq: int = 0
    players: tuple[Player, ...] = ()
    last_id: int = 0
    gone: tuple[Gone, ...] = ()  # Oldest first.
    banned: tuple[bytes, ...] = ()
    partings: tuple[tuple[bytes, str], ...] = ()  # The latest keys to stop, each with why.
    # Tables that may have a name which must go or return, each with the `seq` at which that arose.
    outdated: tuple[tuple[str, int], ...] = ()
    is_ended: bool = False  # By the organiser, before its time.
    classroom: Classroom | None = None
    progress: tuple[Progress, ...] = ()
    presence: Everyone = ()
    rounds: tuple[Round, ...] = ()
    kept: Kept = Kept(UNDEALT_DAYS)
    is_erasing: bool = False  # Its tables go first, so that a crash leaves none behind.

    @property
    def servers(self) -> Sequence[str]:
        return servers_in(self.presence)

    @property
    def open_rounds(self) -> tuple[Round, ...]:
        return self.rounds if not self.rounds or self.rounds[-1].is_open else self.rounds[:-1]

    @property
    def phase(self) -> Phase:
        played = self.open_rounds
        if self.classroom:
            return Phase.PLAYING if self.classroom.lesson else Phase.BETWEEN
        if not played:
            return Phase.OVER if self.is_ended and not self.rounds else Phase.LOBBY
        if not played[-1].has_ended:
            return Phase.PLAYING
        if len(played) < len(self.rounds):
            return Phase.BETWEEN
        if self.plan.format == "rounds":
            is_over = len(played) >= self.plan.rounds
        else:
            is_over = len(self.still_in) <= 1 or len(played) >= MAX_KNOCKOUT_ROUNDS
        return Phase.OVER if is_over or self.is_ended else Phase.BETWEEN

    @property
    def still_in(self) -> list[int]:
        return [player.id for player in self.players if player.out_in is None]

    def player_of(self, key: bytes | None) -> Player | None:
        return next((p for p in self.players if key in p.keys), None)

    def player_with(self, player_id: int | None) -> Player:
        for player in self.players:
            if player.id == player_id:
                return player
        raise RefusalError(Reason.NO_SUCH_PLAYER)

    def rules_for(self, player: Player) -> Rules:
        return _rules_at(self.plan.rules, player.level) if player.level else self.plan.rules

    @property
    def table_codes(self) -> list[str]:
        """The latest first."""
        in_class = self.classroom.tables if self.classroom else ()
        in_rounds = [table for played in reversed(self.rounds) for table in played.tables]
        return [table.code for table in in_class] + [table.code for table in in_rounds]

    def parting(self, why: str, *keys: bytes) -> "Tournament":
        partings = (*self.partings, *((key, why) for key in keys))
        return replace(self, partings=partings[-_KEPT_PARTINGS:])

    def id_of(self, key: bytes | None) -> int | None:
        player = self.player_of(key)
        return ORGANISER if key in self.organiser else player.id if player else None

    def with_presence(self, everyone: Everyone) -> "Tournament":
        return self if everyone is self.presence else replace(self, presence=everyone)

    def with_player(self, player: Player) -> "Tournament":
        players = tuple(player if other.id == player.id else other for other in self.players)
        return replace(self, players=players)

    def with_round(self, changed: Round) -> "Tournament":
        rounds = tuple(changed if r.number == changed.number else r for r in self.rounds)
        return replace(self, rounds=rounds)
