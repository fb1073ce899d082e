"""A tournament as it is stored: `extras` has the rounds, `play` who is here, `table` the rest.

So the part that grows is written only for a round or a result, and a reconnect writes little.
"""

from collections.abc import Sequence

from msgspec import msgpack
from msgspec.structs import replace

from wartable_protocol.messages import Update
from wartable_server.room.state import ALL_KNOWN, Unknown
from wartable_server.store.contract import Document, Write
from wartable_server.store.room_format import TTL_S, UNDEALT_TTL_S
from wartable_server.store.unknown_fields import carried_over, unless_understood
from wartable_server.tournament.state import Presence, Round, Tournament

FORMAT = 4

_encode = msgpack.Encoder().encode
_decode_table = msgpack.Decoder(Tournament).decode
_decode_rounds = msgpack.Decoder(tuple[Round, ...]).decode
_decode_play = msgpack.Decoder(tuple[int, tuple[Presence, ...]]).decode


def write_of(
    before: Tournament | None,
    after: Tournament,
    commit_id: bytes,
    peers: Sequence[str] = (),
    updates: Sequence[Update] = (),
) -> Write:
    unknown, table, rounds = after.unknown, b"", b""
    if before is None or _table_of(after) != _table_of(before):
        table = carried_over(_encode(_table_of(after)), unknown.table, _decode_table)
    if after.rounds and (before is None or after.rounds is not before.rounds):
        rounds = carried_over(_encode(after.rounds), unknown.extras, _decode_rounds)
    play = carried_over(_encode((after.seq, after.presence)), unknown.play, _decode_play)
    ttl_s = TTL_S if after.rounds else UNDEALT_TTL_S
    return Write(commit_id, FORMAT, table, rounds, play, ttl_s, peers, b"")


def tournament_of(
    known: Document | None, table: bytes, extras: bytes | None, play: bytes
) -> Tournament:
    """Raises ValueError. `extras` is None if they are those of `known`."""
    stored, (seq, presence) = _decode_table(table), _decode_play(play)
    if extras is None and isinstance(known, Tournament):
        rounds, unknown_rounds = known.rounds, known.unknown.extras
    else:
        rounds = _decode_rounds(extras) if extras else ()
        unknown_rounds = unless_understood(extras or b"", rounds)
        _check(rounds)
    unknown = Unknown(
        unless_understood(table, stored), unknown_rounds, unless_understood(play, (seq, presence))
    )
    return replace(stored, seq=seq, presence=presence, rounds=rounds, unknown=unknown)


def _table_of(tournament: Tournament) -> Tournament:
    return replace(tournament, seq=0, presence=(), rounds=(), unknown=ALL_KNOWN)


def _check(rounds: Sequence[Round]) -> None:
    if [played.number for played in rounds] != list(range(1, len(rounds) + 1)):
        raise ValueError("A round is missing")
    for table in (table for played in rounds for table in played.tables):
        if table.result and len(table.result.cards) != len(table.players):
            raise ValueError("A result is not its table's")
