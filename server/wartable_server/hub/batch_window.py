"""A busy server waits for a moment between batches, and lets the next one fill.

A round trip costs as much as several of the flips in it. A quiet server never waits.
"""

from collections.abc import Sequence

from wartable_server.store.contract import Sync

WINDOW_S = 0.005  # A flip waits for two at most: both on one server, or one on each of two.
SMALL_BATCH = 10  # Fewer rooms than this are worth a second window.
_FULL_ENOUGH = 64
# Busy means writes to this many different rooms within one period.
BUSY_ROOMS = 32
_PERIOD_S = 0.1


class BatchWindow:
    def __init__(self, busy_rooms: int = BUSY_ROOMS) -> None:
        self._busy_rooms = busy_rooms
        self._written: set[str] = set()
        self._period_ends_at = 0.0
        self._is_busy = False

    def opens_after(self, batch: Sequence[Sync], waiting: int, now: float) -> bool:
        overdue_s = now - self._period_ends_at
        if overdue_s >= 0:
            self._is_busy = len(self._written) >= self._busy_rooms and overdue_s < _PERIOD_S
            self._period_ends_at = now + _PERIOD_S
            self._written.clear()
        if len(self._written) < self._busy_rooms:
            self._written.update([sync.code for sync in batch if sync.write])
        return self._is_busy and len(batch) + waiting < _FULL_ENOUGH
