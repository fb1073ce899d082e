"""A room as it is stored: `table` changes seldom, and `play` with every flip.

Released rooms must open for ever. A new field needs a default; any other change needs a new
FORMAT and a migration here. tests/server/store holds rooms of each format.
"""

from collections.abc import Sequence

from msgspec import Struct, msgpack
from msgspec.structs import asdict

from wartable_engine import Game, Hand, Play, Result, seed_of
from wartable_engine.cards import pack_of
from wartable_protocol.errors import Reason
from wartable_protocol.messages import Update
from wartable_server.room.state import Deal, Match, Room, Table
from wartable_server.store.contract import COMMIT_ID_BYTES, Damaged, Snapshot, Write

FORMAT = 1
_DAY_S = 24 * 60 * 60
TTL_S = 90 * _DAY_S
UNDEALT_TTL_S = 7 * _DAY_S

UNREADABLE = Damaged(Reason.ROOM_UNREADABLE)
TOO_NEW = Damaged(Reason.ROOM_TOO_NEW)


class _StoredTable(Table, frozen=True):
    deal: Deal | None = None


class _Position(Struct, array_like=True, gc=False):
    hands: tuple[Hand, ...]
    pot: bytes
    aside: bytes
    table: tuple[Play, ...]
    fighting: tuple[int, ...]
    battles: int
    steps: int
    result: Result | None
    flipped: tuple[int, ...]
    played_ms: int
    finishing: bool


_encode = msgpack.Encoder().encode
_decode_table = msgpack.Decoder(_StoredTable).decode
_decode_play = msgpack.Decoder(tuple[int, _Position | None]).decode
_decode_updates = msgpack.Decoder(list[Update]).decode


def write_of(
    before: Room | None,
    after: Room,
    commit_id: bytes,
    peers: Sequence[str] = (),
    updates: Sequence[Update] = (),
) -> Write:
    table, position = b"", None
    match = after.match
    # A deal always comes with a new table, whose secret it has used up.
    if before is None or after.table is not before.table:
        table = _encode(_StoredTable(**asdict(after.table), deal=match.deal if match else None))
    if match:
        game = match.game
        position = _Position(
            game.hands,
            game.pot,
            game.aside,
            game.table,
            game.fighting,
            game.battles,
            game.steps,
            game.result,
            match.flipped,
            match.played_ms,
            match.finishing,
        )
    play = _encode((after.seq, position))
    ttl_s = TTL_S if match else UNDEALT_TTL_S
    return Write(commit_id, table, play, ttl_s, peers, _encode(updates) if peers else b"")


def snapshot_of(
    commit_id: bytes, version: bytes, table: bytes, play: bytes, log: Sequence[bytes] | None
) -> Snapshot | Damaged:
    if version != b"%d" % FORMAT:
        return TOO_NEW if version.isdigit() and int(version[:9]) > FORMAT else UNREADABLE
    if len(commit_id) != COMMIT_ID_BYTES:
        return UNREADABLE
    try:
        room = _room_of(table, play)
    except (ValueError, RecursionError):
        return UNREADABLE
    try:
        missed = None if log is None else [u for entry in log for u in _decode_updates(entry)]
    except (ValueError, RecursionError):  # A newer server's events, say. A welcome will do.
        missed = None
    return Snapshot(commit_id, room, missed)


def _room_of(stored_table: bytes, stored_play: bytes) -> Room:
    fields = asdict(_decode_table(stored_table))
    deal = fields.pop("deal")
    seq, position = _decode_play(stored_play)
    if (deal is None) != (position is None):
        raise ValueError("Half of the game is missing")
    return Room(seq, Table(**fields), _match_of(deal, position) if position else None)


def _match_of(deal: Deal, at: _Position) -> Match:
    cards = b"".join([at.pot, at.aside, *(hand.deck + hand.won for hand in at.hands)])
    if bytes(sorted(cards)) != pack_of(deal.rules):
        raise ValueError("The cards are not a pack")
    if [hand.seat for hand in at.hands] != [seat for seat, _ in deal.players]:
        raise ValueError("The hands are not the players'")
    game = Game(
        rules=deal.rules,
        seed=seed_of(deal.secret, deal.salt),
        hands=at.hands,
        pot=at.pot,
        aside=at.aside,
        table=at.table,
        fighting=at.fighting,
        battles=at.battles,
        steps=at.steps,
        result=at.result,
    )
    return Match(deal, game, deal.first_step + at.steps, at.flipped, at.played_ms, at.finishing)
