"""The arguments and replies of sync.lua."""

from collections.abc import Sequence
from hashlib import sha1
from importlib.resources import files
from typing import Any

from wartable_server.store.contract import NO_COMMIT, Reply, Snapshot, Sync, Verdict
from wartable_server.store.format import FORMAT, UNREADABLE, snapshot_of

_SOURCE = files(__package__).joinpath("sync.lua").read_bytes()
BY_HASH = ("EVALSHA", sha1(_SOURCE, usedforsecurity=False).hexdigest())
# For a Redis that answers NOSCRIPT. It ran nothing then, so the call is safe to repeat.
IN_FULL = ("EVAL", _SOURCE)

_NO_WRITE = (b"",) * 6


def room_key(code: str) -> str:
    return f"wartable:room:{{{code}}}"


def arguments(syncs: Sequence[Sync]) -> list[str | bytes | int]:
    values: list[str | bytes | int] = [len(syncs), *[room_key(s.code) for s in syncs], FORMAT]
    for sync in syncs:
        values.append(sync.commit_id)
        if w := sync.write:
            values += (w.commit_id, w.table, w.play, w.ttl_s, " ".join(w.peers), w.updates)
        else:
            values += _NO_WRITE
    return values


def replies(count: int, exceptions: Any) -> list[Reply]:
    result: list[Reply] = [Verdict.CURRENT] * count
    for position, *stored in exceptions:
        if not stored:
            result[position - 1] = UNREADABLE
        elif not any(stored):
            result[position - 1] = Snapshot(NO_COMMIT, None, None)
        else:
            result[position - 1] = snapshot_of(*stored)
    return result
