"""The arguments and replies of sync.lua."""

import logging
from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any

from wartable_server.store.contract import NO_COMMIT, Reply, Snapshot, Sync, Verdict
from wartable_server.store.format import NEWEST, UNREADABLE, snapshot_of

log = logging.getLogger(__name__)

_SOURCE = files(__package__).joinpath("sync.lua").read_bytes()
BY_HASH = ("EVALSHA", sha1(_SOURCE, usedforsecurity=False).hexdigest())
# For a Redis that answers NOSCRIPT. It ran nothing then, so the call is safe to repeat.
IN_FULL = ("EVAL", _SOURCE)


def room_key(code: str) -> str:
    return f"wartable:room:{{{code}}}"


def arguments(syncs: Sequence[Sync], *, hints: bool = True) -> list[str | bytes | int]:
    values: list[str | bytes | int] = [len(syncs), *[room_key(s.code) for s in syncs]]
    values += (NEWEST, int(hints))
    for sync in syncs:
        # Each says how many values follow, so that a flip need not send the empty ones.
        known, w = sync.commit_id, sync.write
        if w is None:
            values += (b"2", known, sync.reserve_for)
        elif not (w.table or w.extras or w.peers):
            values += (b"5", known, sync.reserve_for, w.commit_id, w.play, w.ttl_s)
        else:
            values += (b"10", known, sync.reserve_for, w.commit_id, w.play, w.ttl_s)
            values += (w.format, w.table, w.extras, " ".join(w.peers), w.updates)
    return values


def replies(syncs: Sequence[Sync], exceptions: Any) -> list[Reply]:
    result: list[Reply] = [Verdict.CURRENT] * len(syncs)
    for position, kind, *stored in exceptions:
        index = position - 1
        match kind:
            case b"moved":
                result[index] = _read(syncs[index], stored)
            case b"gone":
                result[index] = Snapshot(NO_COMMIT, None, None)
            case b"reserved":
                result[index] = Verdict.RESERVED
            case _:
                result[index] = UNREADABLE
    return result


def _read(sync: Sync, stored: Sequence[Any]) -> Reply:
    """A bug that one document brings out must not fail the others of its batch."""
    try:
        return snapshot_of(sync.known, *stored)
    except Exception:
        log.exception("%s could not be read", sync.code)
        return UNREADABLE
