"""Changing a document from outside the hub, by the same compare-and-set."""

import os
from collections.abc import Sequence

from msgspec.structs import replace

from wartable_server.room import view
from wartable_server.room.state import Room
from wartable_server.store.contract import COMMIT_ID_BYTES, Snapshot, Write
from wartable_server.store.format import write_of
from wartable_server.tournament.state import Tournament


def amendment(stored: Snapshot, after: Room | Tournament, peers: Sequence[str]) -> Write:
    """`peers` are the servers that have people there, who are told as of any other change."""
    before, updates = stored.document, []
    if isinstance(after, Tournament):
        after = replace(after, seq=after.seq + 1)
    elif isinstance(before, Room) and (update := view.update(before, after, ())):
        after, updates = replace(after, seq=update.seq), [update]
    commit_id = os.urandom(COMMIT_ID_BYTES)
    return write_of(before, after, commit_id, peers, updates, stored.is_lifted)
