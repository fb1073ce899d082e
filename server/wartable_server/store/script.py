"""The arguments and replies of sync.lua."""

import logging
import zlib
from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any

from wartable_server.document import Document
from wartable_server.store.contract import (
    COMMIT_ID_BYTES,
    NO_COMMIT,
    TOO_NEW,
    UNREADABLE,
    Damaged,
    Reply,
    Snapshot,
    Sync,
    Verdict,
)
from wartable_server.store.format import FORMAT, document_of, updates_in
from wartable_server.store.old_formats import lift

log = logging.getLogger(__name__)

_SOURCE = files(__package__).joinpath("sync.lua").read_bytes()
BY_HASH = ("EVALSHA", sha1(_SOURCE, usedforsecurity=False).hexdigest())
# For a Redis that answers NOSCRIPT. It ran nothing then, so the call is safe to repeat.
IN_FULL = ("EVAL", _SOURCE)

_DAMAGE = (ValueError, LookupError, TypeError, RecursionError, OverflowError, zlib.error)


def room_key(code: str) -> str:
    return f"wartable:room:{{{code}}}"


def arguments(syncs: Sequence[Sync], *, hints: bool = True) -> list[str | bytes | int]:
    values: list[str | bytes | int] = [len(syncs), *[room_key(s.code) for s in syncs]]
    values += (FORMAT, int(hints))
    for sync in syncs:
        # Packing costs by the value, so a move has only one. The rest say how many follow.
        known, w = sync.commit_id, sync.write
        if w is None:
            values += (b"2", known, sync.reserve_for)
        elif known and not (w.table or w.archive or w.peers or w.ttl_s or sync.reserve_for):
            values.append(known + w.commit_id + w.play)
        else:
            values += (b"10", known, sync.reserve_for, w.commit_id, w.play, w.ttl_s)
            values += (w.kind, w.table, w.archive, " ".join(w.peers), w.updates)
    return values


def replies(syncs: Sequence[Sync], exceptions: Any) -> list[Reply]:
    result: list[Reply] = [Verdict.CURRENT] * len(syncs)
    for position, kind, *stored in exceptions:
        index = position - 1
        match kind:
            case b"moved":
                result[index] = snapshot_of(syncs[index].known, *stored)
            case b"whole":
                result[index] = snapshot_of_hash(*stored)
            case b"gone":
                result[index] = Snapshot(NO_COMMIT, None, None)
            case b"reserved":
                result[index] = Verdict.RESERVED
            case _:
                result[index] = UNREADABLE
    return result


def snapshot_of(
    known: Document | None,
    commit_id: bytes,
    kind: bytes,
    table: bytes,
    archive: bytes | None,
    play: bytes,
    missed: Sequence[bytes] | None,
) -> Snapshot | Damaged:
    """Of a document in today's format. `archive` is None if it is that of `known`."""
    try:
        document = document_of(known, kind, table, archive, play)
    except Exception as error:
        return _damaged(error)
    # A tournament's people are always sent the whole picture, so they have no updates to miss.
    updates = () if kind == b"tournament" else updates_in(missed)
    return Snapshot(commit_id, document, updates) if _is_commit_id(commit_id) else UNREADABLE


def snapshot_of_hash(names_and_values: Sequence[bytes]) -> Snapshot | Damaged:
    """Of a document in any format, as HGETALL gives it."""
    fields = dict(zip(names_and_values[::2], names_and_values[1::2], strict=True))
    version, commit_id = fields.get(b"format", b""), fields.get(b"id", b"")
    number = int(version[:9]) if version.isdigit() else 0
    if number > FORMAT:
        return TOO_NEW
    if number == FORMAT:
        kind, table, archive, play = (
            fields.get(n, b"") for n in (b"kind", b"table", b"archive", b"play")
        )
        return snapshot_of(None, commit_id, kind, table, archive, play, None)
    if not number or not _is_commit_id(commit_id):
        return UNREADABLE
    try:
        return Snapshot(commit_id, lift(number, fields), None, is_lifted=True)
    except Exception as error:
        return _damaged(error)


def _is_commit_id(value: bytes) -> bool:
    return len(value) == COMMIT_ID_BYTES


def _damaged(error: Exception) -> Damaged:
    """A bug that one document brings out must not fail the others of its batch."""
    if not isinstance(error, _DAMAGE):
        log.error("A document could not be read", exc_info=error)
    return UNREADABLE
