"""What sync.lua does, in Python. test_keyspace.py holds the two together."""

from collections import defaultdict
from typing import NamedTuple

from wartable_server.store.contract import NO_COMMIT, Snapshot, Verdict
from wartable_server.store.format import snapshot_of

LOG_LENGTH = 32
RESERVED_S = 1


class Stored(NamedTuple):
    commit_id: bytes
    format: int
    table: bytes
    extras: bytes
    play: bytes
    log: dict  # From a commit's id to the id and the updates of the next, oldest first.

    def snapshot(self, missed=None):
        version = b"%d" % self.format
        return snapshot_of(
            None, self.commit_id, version, self.table, self.extras, self.play, missed
        )


_NOTHING = Stored(NO_COMMIT, 0, b"", b"", b"", {})


class Keyspace:
    def __init__(self, on_write=lambda code, before, after: None, now=lambda: 0):
        self.rooms = {}
        self._reservations = {}  # By code: until when, and for which server.
        self._on_write = on_write
        self._now = now

    def sync(self, syncs):
        """Returns the replies, and for each server the codes that it is to be sent as a hint."""
        replies, hints = [], defaultdict(list)
        for sync in syncs:
            stored, write = self.rooms.get(sync.code, _NOTHING), sync.write
            until, holder = self._reservations.get(sync.code, (0, None))
            holder = holder if until > self._now() and stored is not _NOTHING else None
            if self.is_current(sync, stored) and holder not in (None, sync.reserve_for):
                replies.append(Verdict.RESERVED if write else Verdict.CURRENT)
            elif self.is_current(sync, stored):
                self._reservations.pop(sync.code, None)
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
                if sync.reserve_for and not holder:
                    self._reservations[sync.code] = self._now() + RESERVED_S, sync.reserve_for
                replies.append(stored.snapshot(_missed(stored, sync.commit_id)))
        return replies, hints

    def is_current(self, sync, stored):
        return sync.commit_id == stored.commit_id

    def _write(self, sync, stored):
        write, log = sync.write, {}
        if write.peers:
            entries = [*stored.log.items(), (sync.commit_id, (write.commit_id, write.updates))]
            log = dict(entries[-LOG_LENGTH:])
        version, table = (write.format, write.table) if write.table else stored[1:3]
        after = Stored(
            write.commit_id, version, table, write.extras or stored.extras, write.play, log
        )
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
