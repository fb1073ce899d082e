"""What sync.lua does, in Python. test_keyspace.py holds the two together."""

from collections import defaultdict
from typing import NamedTuple

from wartable_server.store.contract import NO_COMMIT, Snapshot, Verdict
from wartable_server.store.format import FORMAT, snapshot_of

LOG_LENGTH = 32


class Stored(NamedTuple):
    commit_id: bytes
    table: bytes
    play: bytes
    log: dict  # From a commit's id to the id and the updates of the next, oldest first.

    def snapshot(self, missed=None):
        return snapshot_of(self.commit_id, b"%d" % FORMAT, self.table, self.play, missed)


_NOTHING = Stored(NO_COMMIT, b"", b"", {})


class Keyspace:
    def __init__(self, on_write=lambda code, before, after: None):
        self.rooms = {}
        self._on_write = on_write

    def sync(self, syncs):
        """Returns the replies, and for each server the codes that it is to be sent as a hint."""
        replies, hints = [], defaultdict(list)
        for sync in syncs:
            stored, write = self.rooms.get(sync.code, _NOTHING), sync.write
            if self.is_current(sync, stored):
                replies.append(Verdict.CURRENT)
                if write:
                    self._write(sync, stored)
                    for peer in write.peers:
                        hints[peer].append(sync.code)
            elif write and write.commit_id in (stored.commit_id, *stored.log):
                replies.append(Verdict.CURRENT)  # Sent twice, and the first one landed.
            elif stored is _NOTHING:
                replies.append(Snapshot(NO_COMMIT, None, None))
            else:
                replies.append(stored.snapshot(_missed(stored, sync.commit_id)))
        return replies, hints

    def is_current(self, sync, stored):
        return sync.commit_id == stored.commit_id

    def _write(self, sync, stored):
        write, log = sync.write, {}
        if write.peers:
            entries = [*stored.log.items(), (sync.commit_id, (write.commit_id, write.updates))]
            log = dict(entries[-LOG_LENGTH:])
        after = Stored(write.commit_id, write.table or stored.table, write.play, log)
        self._on_write(sync.code, self.rooms.get(sync.code), after)
        self.rooms[sync.code] = after


def _missed(stored, commit_id):
    missed = []
    while commit_id != stored.commit_id:
        if commit_id not in stored.log:
            return None
        commit_id, updates = stored.log[commit_id]
        missed.append(updates)
    return missed
