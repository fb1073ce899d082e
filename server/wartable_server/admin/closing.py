"""Ending a room or a tournament, and telling the servers that have people in it."""

import os
from contextlib import suppress
from importlib.resources import files

from wartable_server.admin.listing import Stored, read
from wartable_server.document import Closed, Document
from wartable_server.room.state import Room
from wartable_server.store import StoreError
from wartable_server.store.contract import COMMIT_ID_BYTES, Damaged, Snapshot
from wartable_server.store.failure import answered
from wartable_server.store.format import FORMAT, write_of
from wartable_server.store.inbox import changed_text
from wartable_server.store.redis_store import RedisStore
from wartable_server.store.script import room_key, snapshot_of_hash
from wartable_server.tournament.state import Tournament

_SCRIPT = files(__package__).joinpath("close.lua").read_bytes()


async def close(store: RedisStore, code: str, stored: Stored) -> list[str]:
    """Closes it, and then any tables of its own. Returns all of their codes. Safe to repeat."""
    if isinstance(stored, Closed):
        tables = list(stored.tables)
    else:
        # The marker lists them, so that a command which is cut short can be run again.
        tables = _tables_of(await _close_one(store, code, _tables_of(stored)))
    closed = [code]
    for table in tables:
        [found] = await read(store, [table])
        # Even one that is missing, which a server may be about to deal.
        if found is None or isinstance(found, Damaged) or tournament_of(found) == code:
            await _close_one(store, table, [])
        closed.append(table)
    return closed


def tournament_of(stored: Stored) -> str | None:
    """The code of the tournament whose table this is."""
    slot = stored.table.tournament if isinstance(stored, Room) else None
    return slot.code if slot else None


def _tables_of(stored: Stored | None) -> list[str]:
    return stored.table_codes if isinstance(stored, Tournament) else []


async def _close_one(store: RedisStore, code: str, tables: list[str]) -> Document | None:
    """Returns what was there at that very moment, if it could be read."""
    write = write_of(None, Closed(tuple(tables)), os.urandom(COMMIT_ID_BYTES))
    marker = ("format", FORMAT, "id", write.commit_id, "kind", write.kind, "table", write.table)
    close_it = ("EVAL", _SCRIPT, 1, room_key(code), write.ttl_s, *marker)
    [held] = await answered(store.run_each([close_it]))
    before = snapshot_of_hash(held)
    if not isinstance(before, Snapshot) or before.document is None:
        return None
    for server in before.document.servers:
        with suppress(StoreError):  # Only a hint: a server also looks for itself now and then.
            await store.publish(server, changed_text([code]))
    return before.document
