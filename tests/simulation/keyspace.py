"""What sync.lua does, in Python. test_keyspace.py holds the two together."""

from collections import defaultdict
from typing import NamedTuple

from wartable_server.store.contract import NO_COMMIT, Snapshot, Verdict
from wartable_server.store.script import snapshot_of

LOG_LENGTH = 32
RESERVED_S = 1


class Stored(NamedTuple):
    commit_id: bytes
    kind: bytes
    table: bytes
    archive: bytes
    archive_id: bytes  # The commit that last wrote it.
    play: bytes
    log: dict  # From a commit's id to the id and the updates of the next, oldest first.

    def snapshot(self, since=NO_COMMIT, known=None):
        """For a caller who has `known`, as of the commit `since`."""
        missed = _missed(self, since)
        has_archive = since and missed is not None and self.archive_id not in missed
        archive = None if has_archive else self.archive
        updates = None if missed is None else list(missed.values())
        return snapshot_of(
            known, self.commit_id, self.kind, self.table, archive, self.play, updates
        )


_NOTHING = Stored(NO_COMMIT, b"", b"", b"", NO_COMMIT, b"", {})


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
                replies.append(stored.snapshot(sync.commit_id, sync.known))
        return replies, hints

    def is_current(self, sync, stored):
        return sync.commit_id == stored.commit_id

    def _write(self, sync, stored):
        write, log = sync.write, {}
        if write.peers and write.updates:
            entries = [*stored.log.items(), (sync.commit_id, (write.commit_id, write.updates))]
            log = dict(entries[-LOG_LENGTH:])
        after = stored._replace(commit_id=write.commit_id, play=write.play, log=log)
        if write.table:
            after = after._replace(kind=write.kind.encode(), table=write.table)
        if write.archive:
            after = after._replace(archive=write.archive, archive_id=write.commit_id)
        self._on_write(sync.code, self.rooms.get(sync.code), after)
        self.rooms[sync.code] = after


def _missed(stored, commit_id):
    """The updates of each later commit, by its id."""
    missed = {}
    while commit_id != stored.commit_id:
        if commit_id not in stored.log:
            return None
        commit_id, updates = stored.log[commit_id]
        missed[commit_id] = updates
    return missed
