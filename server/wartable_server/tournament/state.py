"""All that there is to know about a tournament. The field names are also the stored format.

Phase, scores and winners are worked out from the tables' results, each of which has one slot. So
a result that is reported twice cannot count twice.
"""

from collections.abc import Sequence
from enum import StrEnum

from msgspec.structs import replace

from wartable_engine import Rules
from wartable_protocol.requests import Format
from wartable_protocol.settings import Settings
from wartable_server.document import UNDEALT_DAYS, Kept, Value
from wartable_server.presence import Everyone, servers_in

MAX_PLAYERS = 256
ORGANISER = 0  # Her id among those who are connected. Players count from 1.
# Draws can keep a knockout going, and the document must not grow for ever.
MAX_KNOCKOUT_ROUNDS = 50


class Phase(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    BETWEEN = "between"
    OVER = "over"


class Player(Value, frozen=True):
    id: int
    name: str
    face: str
    key: bytes  # A hash, as are the next two.
    spare_key: bytes | None = None  # The latest that the organiser let in.
    # Becomes the spare key once their table takes it, so nobody is sent to a seat that is shut.
    pending_key: bytes | None = None
    out_in: int | None = None  # The round that knocked them out, or 0 for a latecomer.


class Result(Value, frozen=True, array_like=True):
    winners: tuple[int, ...]  # Players' ids.
    cards: tuple[int, ...]  # By seat.
    walter_won: bool = False  # Alone or in a draw, from a seat that was never a player's.
    written_off: bool = False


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


class Tournament(Value, frozen=True):
    code: str
    organiser: tuple[bytes, ...]  # The hashes of her keys, oldest first.
    plan: Plan
    next_secret: str
    seq: int = 0
    players: tuple[Player, ...] = ()
    last_id: int = 0
    banned: tuple[bytes, ...] = ()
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
        if not played:
            return Phase.LOBBY
        if not played[-1].has_ended:
            return Phase.PLAYING
        if len(played) < len(self.rounds):
            return Phase.BETWEEN
        if self.plan.format == "rounds":
            is_over = len(played) >= self.plan.rounds
        else:
            is_over = len(self.still_in) <= 1 or len(played) >= MAX_KNOCKOUT_ROUNDS
        return Phase.OVER if is_over else Phase.BETWEEN

    @property
    def still_in(self) -> list[int]:
        return [player.id for player in self.players if player.out_in is None]

    def player_of(self, key: bytes | None) -> Player | None:
        return next((p for p in self.players if key and key in (p.key, p.spare_key)), None)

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
