"""Which other servers are alive. A dead server's players must not stay "connected"."""

import logging
from collections.abc import Collection, Iterable

from wartable_server.hub.clock import Clock
from wartable_server.store.contract import Store, StoreError

log = logging.getLogger(__name__)

HEARTBEAT_TTL_S = 6


class Peers:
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
