"""Ending a room, and telling the servers that have people in it."""

import os
from contextlib import suppress
from importlib.resources import files

from wartable_server.store import StoreError
from wartable_server.store.contract import COMMIT_ID_BYTES, Document, Snapshot
from wartable_server.store.failure import answered
from wartable_server.store.format import CLOSED, snapshot_of
from wartable_server.store.inbox import changed_text
from wartable_server.store.redis_store import RedisStore
from wartable_server.store.script import room_key

_SCRIPT = files(__package__).joinpath("close.lua").read_bytes()
_MARKER_TTL_S = 7 * 24 * 60 * 60  # For so long, whoever comes back is told that it was closed.


async def close(store: RedisStore, code: str) -> list[str]:
    """Returns the code of everything that it has closed."""
    await _close_one(store, code)
    return [code]


async def _close_one(store: RedisStore, code: str) -> Document | None:
    """Returns what was there at that very moment, if it could be read."""
    call = ("EVAL", _SCRIPT, 1, room_key(code), CLOSED, os.urandom(COMMIT_ID_BYTES), _MARKER_TTL_S)
    [parts] = await answered(store.run_each([call]))
    if not parts:
        return None
    commit_id, version, table, extras, play = (part or b"" for part in parts)
    before = snapshot_of(None, commit_id, version, table, extras, play, None)
    if not isinstance(before, Snapshot) or before.document is None:
        return None
    for server in before.document.servers:
        with suppress(StoreError):  # Only a hint: a server also looks for itself now and then.
            await store.publish(server, changed_text([code]))
    return before.document
