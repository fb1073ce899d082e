"""The formats of what is stored under a code, and reading any of them.

What a release has stored must open for ever: tests/server/store holds a sample of each format. A
new field needs a default, and no new format. A new format is for what older servers must refuse.
"""

from collections.abc import Sequence

from wartable_protocol.errors import Reason
from wartable_server.store import room_format, tournament_format
from wartable_server.store.contract import COMMIT_ID_BYTES, Closed, Damaged, Document, Snapshot

CLOSED = 3
NEWEST = tournament_format.FORMAT

UNREADABLE = Damaged(Reason.ROOM_UNREADABLE)
TOO_NEW = Damaged(Reason.ROOM_TOO_NEW)


def snapshot_of(
    known: Document | None,
    commit_id: bytes,
    version: bytes,
    table: bytes,
    extras: bytes | None,
    play: bytes,
    log: Sequence[bytes] | None,
) -> Snapshot | Damaged:
    """`extras` is None if they are those of `known`."""
    number = int(version[:9]) if version.isdigit() else 0
    if number > NEWEST:
        return TOO_NEW
    if len(commit_id) != COMMIT_ID_BYTES:
        return UNREADABLE
    try:
        if number in (room_format.ORDINARY, room_format.WITH_NEW_RULES):
            room = room_format.room_of(known, table, extras, play)
            return Snapshot(commit_id, room, room_format.updates_in(log, room))
        if number == tournament_format.FORMAT:
            # Its people are always sent the whole picture, so they have no updates to miss.
            tournament = tournament_format.tournament_of(known, table, extras, play)
            return Snapshot(commit_id, tournament, ())
    except (ValueError, RecursionError, OverflowError):
        return UNREADABLE
    return Snapshot(commit_id, Closed(), None) if number == CLOSED else UNREADABLE
