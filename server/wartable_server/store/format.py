"""How a document is stored: in three parts, so that a commit sends only those that it changes.

`play` changes with every flip or reconnection, `table` now and then, and `archive`, the part that
grows, when a game or a round has ended. Any change to a stored field needs a new FORMAT.
"""

import zlib
from collections.abc import Sequence

from msgspec import Struct, msgpack
from msgspec.structs import replace

from wartable_engine import Game, Hand, Play, Result, seed_of
from wartable_engine.cards import pack_of
from wartable_protocol.messages import Update
from wartable_server.document import Closed, Document, Kept
from wartable_server.presence import Everyone
from wartable_server.room.state import Deal, Match, PastGame, Quiz, Room, Table
from wartable_server.store.contract import NO_TTL, SAME_TTL, Write
from wartable_server.tournament.state import Progress, Round, Tournament

FORMAT = 5

DAY_S = 24 * 60 * 60
CLOSED_TTL_S = 7 * DAY_S  # For so long, whoever comes back is told that it was closed.
BRIEF_TTL_S = 120  # Long enough to stop a server that is behind from dealing a table again.


class Position(Struct, array_like=True, gc=False):
    """A match, less what follows from its deal."""

    step: int
    flipped: tuple[int, ...]
    played_ms: int
    finishing: bool
    in_person: int
    # The fields of a Game, after its rules and seed.
    hands: tuple[Hand, ...]
    pot: bytes
    aside: bytes
    table: tuple[Play, ...]
    fighting: tuple[int, ...]
    battles: int
    steps: int
    result: Result | None


_encode = msgpack.Encoder().encode
_decode_table = msgpack.Decoder(tuple[Table, Deal | None]).decode
_decode_play = msgpack.Decoder(tuple[int, Position | None, Quiz | None]).decode
_decode_past = msgpack.Decoder(tuple[PastGame, ...]).decode
_decode_updates = msgpack.Decoder(list[Update]).decode
_decode_tournament = msgpack.Decoder(Tournament).decode
_decode_presence = msgpack.Decoder(tuple[int, Everyone, Kept]).decode
_decode_rounds = msgpack.Decoder(tuple[tuple[Round, ...], tuple[Progress, ...]]).decode


def write_of(
    before: Document | None,
    after: Document,
    commit_id: bytes,
    peers: Sequence[str] = (),
    updates: Sequence[Update] = (),
    is_whole: bool = False,
) -> Write:
    """With no `before`, or if `is_whole`, every part is written."""
    if type(after) is Room:
        if type(before) is not Room:
            before = None
        elif after.table is before.table and after.past is before.past and not (peers or is_whole):
            return Write(commit_id, "room", b"", b"", _play_of(after), SAME_TTL, (), b"")  # A move.
        parts = _room_parts(before, after, is_whole)
    elif isinstance(after, Tournament):
        parts = _tournament_parts(
            before if isinstance(before, Tournament) else None, after, is_whole
        )
    else:
        ttl_s = BRIEF_TTL_S if isinstance(after, Closed) and after.is_brief else CLOSED_TTL_S
        parts = "closed", _encode(after), _encode(()), b"", ttl_s
    is_logged = peers and not _may_hide_a_name(before, after)
    return Write(commit_id, *parts, peers, _encode(updates) if is_logged else b"")


def _may_hide_a_name(before: Document | None, after: Document) -> bool:
    """A tournament's table has one deal, which changes only when someone goes or comes back."""
    if not (isinstance(before, Room) and isinstance(after, Room) and after.table.tournament):
        return False
    return bool(before.match and after.match and before.match.deal is not after.match.deal)


def document_of(
    known: Document | None, kind: bytes, table: bytes, archive: bytes | None, play: bytes
) -> Document:
    """Raises ValueError or zlib.error. `archive` is None if it is that of `known`."""
    if kind == b"room":
        if archive is None and isinstance(known, Room):
            past = known.past
        else:
            past = _decode_past(zlib.decompress(archive or b""))
        (stored, deal), (seq, position, quiz) = _decode_table(table), _decode_play(play)
        return Room(seq, stored, match_of(deal, position), past, quiz)
    if kind == b"tournament":
        if archive is None and isinstance(known, Tournament):
            rounds, progress = known.rounds, known.progress
        else:
            rounds, progress = _decode_rounds(zlib.decompress(archive or b""))
            checked(rounds)
        seq, presence, kept = _decode_presence(play)
        return replace(
            _decode_tournament(table),
            seq=seq,
            presence=presence,
            rounds=rounds,
            progress=progress,
            kept=kept,
        )
    if kind == b"closed":
        return msgpack.decode(table, type=Closed)
    raise ValueError("No such kind of document")


def updates_in(log: Sequence[bytes] | None) -> list[Update] | None:
    """What other servers told their people. None if a welcome must do."""
    try:
        return None if log is None else [each for entry in log for each in _decode_updates(entry)]
    except (ValueError, RecursionError):
        return None


def match_of(deal: Deal | None, at: Position | None) -> Match | None:
    """Raises ValueError for one that could not be played."""
    if deal is None and at is None:
        return None
    if deal is None or at is None:
        raise ValueError("Half of the game is missing")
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
    return Match(
        deal, game, at.step, at.flipped, at.played_ms, at.finishing and not at.result, at.in_person
    )


def checked(rounds: tuple[Round, ...]) -> tuple[Round, ...]:
    if [played.number for played in rounds] != list(range(1, len(rounds) + 1)):
        raise ValueError("A round is missing")
    for table in (table for played in rounds for table in played.tables):
        if table.result and len(table.result.cards) != len(table.players):
            raise ValueError("A result is not its table's")
    return rounds


_Parts = tuple[str, bytes, bytes, bytes, int]  # The kind, the three parts, and the time to live.


def _room_parts(before: Room | None, after: Room, is_whole: bool) -> _Parts:
    match, table, archive, ttl_s = after.match, b"", b"", SAME_TTL
    # A deal always comes with a new table, whose secret it has used up.
    if before is None or is_whole or after.table is not before.table:
        table = _encode((after.table, match.deal if match else None))
        ttl_s = _ttl_s(before.table.kept if before else None, after.table.kept)
    if before is None or is_whole or after.past is not before.past:
        archive = zlib.compress(_encode(after.past))  # The same names and rules, game after game.
    return "room", table, archive, _play_of(after), ttl_s


def _play_of(room: Room) -> bytes:
    if (match := room.match) is None:
        return _encode([room.seq, None, room.quiz])
    progress = (match.step, match.flipped, match.played_ms, match.finishing, match.in_person)
    return _encode([room.seq, progress + match.game[2:], room.quiz])


def _tournament_parts(before: Tournament | None, after: Tournament, is_whole: bool) -> _Parts:
    table = archive = b""
    if before is None or is_whole or _roster_of(after) != _roster_of(before):
        table = _encode(_roster_of(after))
    is_same = before and after.rounds is before.rounds and after.progress is before.progress
    if is_whole or not is_same:
        archive = zlib.compress(_encode((after.rounds, after.progress)), level=1)
    play = _encode((after.seq, after.presence, after.kept))
    return "tournament", table, archive, play, _ttl_s(before.kept if before else None, after.kept)


def _roster_of(tournament: Tournament) -> Tournament:
    return replace(tournament, seq=0, presence=(), rounds=(), progress=(), kept=Kept(None))


def _ttl_s(before: Kept | None, after: Kept) -> int:
    """Counted from now and never from a date, so that a wrong clock deletes nothing."""
    if after is before:
        return SAME_TTL
    return NO_TTL if after.days is None else after.days * DAY_S
