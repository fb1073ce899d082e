"""The heartbeat: it tells other servers that this one lives, and this one whether Redis works.

Hosted Redis is paid for by the command, so a server that nobody is using beats slowly. Its
workers take turns at that, and tell each other whenever the answer changes.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from wartable_server.advice import Advice
from wartable_server.hub.peers import HEARTBEAT_TTL_S
from wartable_server.store.contract import RefusedError, StoreError

if TYPE_CHECKING:
    from wartable_server.hub.hub import Hub

log = logging.getLogger(__name__)

BEAT_EVERY_S = 1
IDLE_BEAT_EVERY_S = 10
_LOOK_EVERY_S = 0.25  # Whether an idle worker's turn has come.
# An idle heartbeat goes on vouching for a server until its first player's arrival shortens it.
_IDLE_BEATS_TO_LIVE = 6


class Pulse:
    def __init__(self, hub: "Hub") -> None:
        self.tell_other_workers: Callable[[bool], None] = lambda is_healthy: None
        self._hub = hub
        self._worker = hub.config.worker
        self._round_s = IDLE_BEAT_EVERY_S * self._worker.count
        self._was_idle = False
        self._is_unreachable = False
        self._is_wanted = asyncio.Event()
        self._outage = Advice(log)
        self._has_logged_outage = False

    def hurry(self) -> None:
        """Ends an idle server's wait for its next beat."""
        if self._was_idle:
            self._is_wanted.set()

    def hear_from_other_worker(self, is_healthy: bool) -> None:
        """Bad news counts at once, for a frozen Redis is slow to confirm it. Both are checked."""
        hub = self._hub
        if is_healthy == hub.is_healthy:
            return
        if not is_healthy:
            hub.store.doubt()
            hub.is_healthy = not hub.is_idle  # A worker in use pauses no game on hearsay.
        self.hurry()

    async def keep_beating(self) -> None:
        hub = self._hub
        while not hub.is_drained:
            await self._wait()
            await self.beat()
            if not hub.lives:
                hub.peers.forget_all()
            elif hub.is_healthy and (dead := await hub.peers.newly_dead()):
                for live in list(hub.lives.values()):
                    live.forget_servers(dead)

    async def beat(self) -> None:
        hub = self._hub
        was_idle, self._was_idle = self._was_idle, hub.is_idle
        ttl_ms = 1000 * (self._round_s * _IDLE_BEATS_TO_LIVE if hub.is_idle else HEARTBEAT_TTL_S)
        self._is_wanted.clear()
        try:
            if was_idle and hub.is_idle:
                # Workers that follow each other are one turn apart, and so try different things.
                turn = self._round() + self._worker.index
                await hub.store.beat_idly(hub.server_id, ttl_ms, turn)
            else:
                await hub.store.beat(hub.server_id, ttl_ms)
        except Exception as error:
            self._fail(error)
        else:
            self._succeed()

    def _round(self) -> int:
        """Goes up when it is this worker's turn. All workers read one machine's clock."""
        now = self._hub.clock.loop.time()
        return int((now - self._worker.index * IDLE_BEAT_EVERY_S) // self._round_s)

    async def _wait(self) -> None:
        # To knock where nobody answers costs nothing.
        is_slow = self._was_idle and not self._is_unreachable
        this_round = self._round()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY_S if is_slow else BEAT_EVERY_S):
                    await self._is_wanted.wait()
            is_due = not is_slow or self._round() > this_round
            if is_due or self._is_wanted.is_set() or not self._hub.is_idle:
                return

    def _fail(self, error: Exception) -> None:
        hub = self._hub
        self._is_unreachable = not isinstance(error, RefusedError)
        if self._outage.give("Redis is not available, so games are paused: %s", error):
            self._has_logged_outage = True
            if not isinstance(error, StoreError):
                log.error("The heartbeat failed", exc_info=error)
        if hub.is_healthy:
            hub.is_healthy = False
            self.tell_other_workers(False)
            for live in list(hub.lives.values()):
                live.pause()

    def _succeed(self) -> None:
        hub = self._hub
        self._is_unreachable = False
        if self._has_logged_outage:
            self._has_logged_outage = False
            log.warning("Redis is back, and games go on")
        if not hub.is_healthy:
            hub.is_healthy = True
            self.tell_other_workers(True)
            hub.clock.start_over()
            for live in list(hub.lives.values()):
                hub.peers.keep_an_eye_on(live.peers)
                live.check()
