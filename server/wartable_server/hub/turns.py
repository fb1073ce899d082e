"""Shares the event loop between clients. Work is done at once until a turn's budget is spent.

From then on it waits, and each turn of the loop does a budget's worth in the order of `shares.py`.
So the loop keeps turning, and a newcomer is read and served within a few budgets.
"""

import asyncio
import logging
from collections.abc import Callable

from wartable_server.hub.shares import FairQueue, Flow, Share

log = logging.getLogger(__name__)

Work = Callable[[], object]

_WRITE_S = 0.00002  # To one socket.


class Turns:
    def __init__(self, budget_s: float, stopwatch: Callable[[], float]) -> None:
        self.budget_s = budget_s
        self.stopwatch = stopwatch  # The loop's own clock stands still within a turn.
        self.is_free = True  # Nobody is waiting, and the budget holds.
        self.crowds = Share()  # Telling them all weighs as one address, whoever is in them.
        self._left_s = budget_s
        self._waiting: FairQueue[Work] = FairQueue()
        self._loop = asyncio.get_running_loop()

    def run(self, flow: Flow, work: Work) -> None:
        """Does a short piece of work now if it may, and otherwise in the flow's turn."""
        if self.is_free:
            began_at = self.stopwatch()
            work()
            self.spend(self.stopwatch() - began_at)
        else:
            self.queue(flow, work)

    def queue(self, flow: Flow, work: Work) -> None:
        """Never does it before returning. A connection queues its next piece only after this."""
        self._waiting.push(flow, work, self.stopwatch())
        self._serve_soon()

    def spend_on_writes(self, sockets: int) -> None:
        """They are made after the turn, so they cannot be timed."""
        self.spend(sockets * _WRITE_S)

    async def wait(self, flow: Flow, cost_s: float) -> None:
        """For a coroutine. What it does next cannot be timed from here, so it names its cost."""
        if self.is_free:
            self.spend(cost_s)
            return
        woken, lane = asyncio.Event(), flow.lane(self.stopwatch())

        def wake() -> None:
            woken.set()
            flow.charge(lane, self.stopwatch(), cost_s)
            self.spend(cost_s)

        self.queue(flow, wake)
        await woken.wait()

    def spend(self, seconds: float) -> None:
        """Counts work that was done at once. It kept nobody waiting, so nobody is charged."""
        self._left_s -= seconds
        if self._left_s <= 0:
            self._serve_soon()

    def _serve_soon(self) -> None:
        if self.is_free:
            self.is_free = False
            self._loop.call_soon(self._serve)

    def _serve(self) -> None:
        self._left_s, now = self.budget_s, self.stopwatch()
        while self._waiting and self._left_s > 0:
            lane, flow, work = self._waiting.pop(now)
            try:
                work()
            except Exception:
                log.exception("A client's turn failed")
            began_at, now = now, self.stopwatch()
            flow.charge(lane, now, now - began_at)
            self._left_s -= now - began_at
        if self._waiting or self._left_s <= 0:
            self._loop.call_soon(self._serve)
        else:
            self.is_free = True
