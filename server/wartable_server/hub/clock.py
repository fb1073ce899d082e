"""Local, monotonic time that knows when play was last interrupted, and the date."""

import asyncio
from collections.abc import Callable

_TICK_S = 0.5
_STALL_S = 1.5


class Clock:
    def __init__(self, calendar: Callable[[], float]) -> None:
        self._calendar = calendar
        self.date = int(calendar())  # In Unix seconds, to within a tick.
        self.loop = asyncio.get_running_loop()
        # When the latest stall or outage ended. Waits start over from here.
        self.resumed_at = float("-inf")
        self._read_at = self.loop.time()

    def now(self) -> float:
        now = self.loop.time()
        if now - self._read_at > _STALL_S:
            self.resumed_at = now
        self._read_at = now
        return now

    def start_over(self) -> None:
        self.resumed_at = self.now()

    def resumed_within(self, seconds: float) -> bool:
        return self.now() - self.resumed_at < seconds

    async def run(self) -> None:
        """Reads the time so often that a long gap can only mean a frozen process."""
        while True:
            await asyncio.sleep(_TICK_S)
            self.now()
            self.date = int(self._calendar())
