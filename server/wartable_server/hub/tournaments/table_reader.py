"""Reads one table from the store, in the committer's batches. It never writes, and is not there."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from wartable_server.hub.replica import Turn
from wartable_server.room.state import Room
from wartable_server.store.contract import NO_COMMIT, Damaged, Reply, Snapshot, Sync, Verdict
from wartable_server.tournament.tables import Absence, Sighting


class TableReader:
    peers: Sequence[str] = ()  # It has nobody here, so it shares the table with no server.

    def __init__(
        self, code: str, on_read: Callable[[str, Sighting | None, Collection[str]], None]
    ) -> None:
        """`on_read` gets the code, what is there or None for no answer, and any dead servers."""
        self.code = code
        self._on_read = on_read
        self._commit_id = NO_COMMIT
        self._sighting: Sighting = Absence.MISSING  # As of that commit.

    def begin(self) -> Turn[Any, Any]:
        known = self._sighting if isinstance(self._sighting, Room) else None
        return Turn(Sync(self.code, self._commit_id, known=known), [], [], [], ())

    def settle(self, turn: Turn[Any, Any], reply: Reply, dead_servers: Collection[str]) -> None:
        sighting: Sighting | None = self._sighting
        if isinstance(reply, Snapshot):
            absence = Absence.MISSING if reply.document is None else Absence.TAKEN
            sighting = reply.document if isinstance(reply.document, Room) else absence
            self._commit_id, self._sighting = reply.commit_id, sighting
        elif isinstance(reply, Damaged):
            sighting = Absence.DAMAGED
            self._commit_id, self._sighting = NO_COMMIT, Absence.MISSING
        elif reply is not Verdict.CURRENT:
            sighting = None
        self._on_read(self.code, sighting, dead_servers)
