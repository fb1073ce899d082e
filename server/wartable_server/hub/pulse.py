"""The heartbeat: it tells other servers that this one lives, and this one whether Redis works.

Hosted Redis is paid for by the command, so a server that nobody is using beats slowly.
"""

import asyncio
import logging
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
# An idle heartbeat goes on vouching for a server until its first player's arrival shortens it.
_IDLE_BEATS_TO_LIVE = 6


class Pulse:
    def __init__(self, hub: "Hub") -> None:
        self._hub = hub
        self._idle_every_s = IDLE_BEAT_EVERY_S * hub.config.worker.count
        self._was_idle = False
        self._is_unreachable = False
        self._is_wanted = asyncio.Event()
        self._outage = Advice(log)
        self._has_logged_outage = False

    def hurry(self) -> None:
        """Ends an idle server's wait for its next beat."""
        if self._was_idle:
            self._is_wanted.set()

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
        is_idle = hub.is_idle
        send = hub.store.beat_idly if is_idle and self._was_idle else hub.store.beat
        ttl_s = self._idle_every_s * _IDLE_BEATS_TO_LIVE if is_idle else HEARTBEAT_TTL_S
        self._was_idle = is_idle
        self._is_wanted.clear()
        try:
            await send(hub.server_id, ttl_s * 1000)
        except Exception as error:
            self._fail(error)
        else:
            self._succeed()

    async def _wait(self) -> None:
        # To knock where nobody answers costs nothing.
        is_slow = self._was_idle and not self._is_unreachable
        for _ in range(self._idle_every_s // BEAT_EVERY_S if is_slow else 1):
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_EVERY_S):
                    await self._is_wanted.wait()
            if self._is_wanted.is_set() or not self._hub.is_idle:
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
            hub.clock.start_over()
            for live in list(hub.lives.values()):
                hub.peers.keep_an_eye_on(live.peers)
                live.check()
