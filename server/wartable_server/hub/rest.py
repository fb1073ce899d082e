"""A busy server rests for a moment between batches, and lets the next one fill.

Waking up for a flip and making a round trip for it cost more than the flip itself. So the rest
blocks the event loop on purpose: what arrives meanwhile would only have waited for the next batch,
and is now read in one go. A quiet server never rests.
"""

import asyncio
import time
from collections.abc import Sequence

from wartable_server.store.contract import Sync

REST_S = 0.005  # Twice this is the most that a flip can lose, on its way through two servers.
_FULL_ENOUGH = 64
# Busy means writes to this many different rooms within the window.
_BUSY_ROOMS = 32
_WINDOW_S = 0.1


class Rest:
    def __init__(self) -> None:
        self.commits_in_flight = 0
        self._loop = asyncio.get_running_loop()
        self._lately: set[str] = set()
        self._window_ends_at = 0.0
        self._is_busy = False

    def is_due_after(self, batch: Sequence[Sync], waiting: int) -> bool:
        overdue_s = self._loop.time() - self._window_ends_at
        if overdue_s >= 0:
            self._is_busy = len(self._lately) >= _BUSY_ROOMS and overdue_s < _WINDOW_S
            self._window_ends_at += overdue_s + _WINDOW_S
            self._lately.clear()
        if len(self._lately) < _BUSY_ROOMS:
            self._lately.update([sync.code for sync in batch if sync.write])
        return self._is_busy and len(batch) + waiting < _FULL_ENOUGH

    async def take(self) -> None:
        await asyncio.sleep(0)  # The loop sends what we have said.
        if not self.commits_in_flight:  # Another shard's reply must not be kept waiting.
            time.sleep(REST_S)  # noqa: ASYNC251
            await asyncio.sleep(0)  # The loop reads what has arrived.
            await asyncio.sleep(0)
