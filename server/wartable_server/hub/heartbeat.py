"""The heartbeat: it tells other servers that this one lives, and this one whether Redis works.

Hosted Redis is paid for by the command, so a server that nobody is using beats slowly. Its
workers take turns at that, and tell each other whenever the answer changes.
"""

import asyncio
import logging
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Protocol

from wartable_server.advice import Advice
from wartable_server.config import Worker
from wartable_server.hub.clock import Clock
from wartable_server.store.contract import RefusedError, Store, StoreError

log = logging.getLogger(__name__)

HEARTBEAT_TTL_S = 6
BEAT_EVERY_S = 1
IDLE_BEAT_EVERY_S = 10
_LOOK_EVERY_S = 0.25  # Whether an idle worker's turn has come.
# An idle heartbeat goes on vouching for a server until its first player's arrival shortens it.
_IDLE_BEATS_TO_LIVE = 6


class Server(Protocol):
    @property
    def is_idle(self) -> bool: ...

    def store_has_failed(self) -> None: ...

    def store_is_back(self) -> None: ...


class Heartbeat:
    def __init__(
        self, store: Store, clock: Clock, server_id: str, worker: Worker, server: Server
    ) -> None:
        self.is_healthy = True
        self.on_change: Callable[[bool], None] = lambda is_healthy: None
        self._store = store
        self._clock = clock
        self._server_id = server_id
        self._worker = worker
        self._server = server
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
        if is_healthy == self.is_healthy:
            return
        if not is_healthy:
            self._store.doubt()
            self.is_healthy = not self._server.is_idle  # A worker in use pauses no game on hearsay.
        self.hurry()

    async def beat(self) -> None:
        was_idle, self._was_idle = self._was_idle, self._server.is_idle
        ttl_ms = 1000 * (
            self._round_s * _IDLE_BEATS_TO_LIVE if self._server.is_idle else HEARTBEAT_TTL_S
        )
        self._is_wanted.clear()
        try:
            if was_idle and self._server.is_idle:
                # Workers that follow each other are one turn apart, and so try different things.
                turn = self._round() + self._worker.index
                await self._store.beat_idly(self._server_id, ttl_ms, turn)
            else:
                await self._store.beat(self._server_id, ttl_ms)
        except Exception as error:
            self._fail(error)
        else:
            self._succeed()

    def _round(self) -> int:
        """Goes up when it is this worker's turn. All workers read one machine's clock."""
        now = self._clock.loop.time()
        return int((now - self._worker.index * IDLE_BEAT_EVERY_S) // self._round_s)

    async def wait(self) -> None:
        # To knock where nobody answers costs nothing.
        is_slow = self._was_idle and not self._is_unreachable
        this_round = self._round()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY_S if is_slow else BEAT_EVERY_S):
                    await self._is_wanted.wait()
            is_due = not is_slow or self._round() > this_round
            if is_due or self._is_wanted.is_set() or not self._server.is_idle:
                return

    def _fail(self, error: Exception) -> None:
        self._is_unreachable = not isinstance(error, RefusedError)
        if self._outage.give("Redis is not available, so games are paused: %s", error):
            self._has_logged_outage = True
            if not isinstance(error, StoreError):
                log.error("The heartbeat failed", exc_info=error)
        if self.is_healthy:
            self.is_healthy = False
            self.on_change(False)
            self._server.store_has_failed()

    def _succeed(self) -> None:
        self._is_unreachable = False
        if self._has_logged_outage:
            self._has_logged_outage = False
            log.warning("Redis is back, and games go on")
        if not self.is_healthy:
            self.is_healthy = True
            self.on_change(True)
            self._server.store_is_back()


class Peers:
    """Which other servers are alive. A dead server's players must not stay "connected"."""

    def __init__(self, store: Store, clock: Clock, server_id: str) -> None:
        self._store = store
        self._clock = clock
        self._server_id = server_id
        self._known: set[str] = set()

    def keep_an_eye_on(self, servers: Iterable[str]) -> None:
        self._known.update(servers)

    def forget_all(self) -> None:
        self._known.clear()

    async def dead_among_strangers(self, servers: Iterable[str]) -> Collection[str]:
        strangers = set(servers) - self._known - {self._server_id}
        self._known |= strangers
        return await self._dead_among(strangers)

    async def newly_dead(self) -> Collection[str]:
        return await self._dead_among(set(self._known))

    async def _dead_among(self, servers: set[str]) -> set[str]:
        # After an outage every heartbeat has run out. Give the others time to come back too.
        if not servers or self._clock.resumed_within(HEARTBEAT_TTL_S):
            return set()
        try:
            dead = servers - set(await self._store.beating(sorted(servers)))
        except StoreError:
            return set()
        except Exception:
            log.exception("Heartbeats could not be read")
            return set()
        # Death is not remembered: a frozen server may wake up, and say again who is with it.
        self._known -= dead
        return dead
