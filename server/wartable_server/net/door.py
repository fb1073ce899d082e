"""Who is let in: counts connections, all told and by address, and keeps an eye on the quiet."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from http import HTTPStatus
from typing import Protocol

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from wartable_protocol.encoding import ENCODINGS
from wartable_server.hub.hub import Hub
from wartable_server.hub.quota import AddressQuota
from wartable_server.net.origin import Address, Caller, household_of, origin_is_allowed
from wartable_server.site import Site

_SWEEP_EVERY_S = 5
_FAREWELL_S = 1


class Guest(Protocol):
    """A connection, as the door sees it."""

    def age(self, seconds: float) -> None: ...

    def send_away(self) -> None: ...

    def abort(self) -> None: ...


def select_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((name for name in offered if name in ENCODINGS), None)


class Door:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.config = hub.config
        self._site = Site(hub.config, lambda: hub.is_healthy and not hub.is_stopping)
        self._guests: set[Guest] = set()
        self._allowances: dict[str, AddressQuota] = {}
        self._emptied = asyncio.Event()

    def arrive(self, guest: Guest) -> None:
        self._guests.add(guest)

    def depart(self, guest: Guest) -> None:
        self._guests.discard(guest)
        if self.hub.is_stopping and not self._guests:
            self._emptied.set()

    def allowance_of(self, address: Address) -> AddressQuota:
        household = household_of(address)
        if household not in self._allowances:
            self._allowances[household] = AddressQuota(self.config.limits)
        return self._allowances[household]

    def is_overrun(self, allowance: AddressQuota | None) -> bool:
        """So far over a limit that a new connection does not even get to hear why."""
        limits = self.config.limits
        return len(self._guests) > 2 * limits.max_connections + 100 or bool(
            allowance and allowance.connections > 2 * limits.max_connections_per_address + 100
        )

    def respond(
        self, protocol: ServerProtocol, request: Request, caller: Caller, allowance: AddressQuota
    ) -> Response:
        limits = self.config.limits
        if request.method != "GET" or request.path.partition("?")[0] != "/ws":
            return self._site.respond(request, scheme=caller.scheme, host=caller.host)
        if not origin_is_allowed(request.headers, caller, self.config):
            return protocol.reject(HTTPStatus.FORBIDDEN, "That page may not use this server.\n")
        if self.hub.is_stopping or self.hub.meter.connections >= limits.max_connections:
            return protocol.reject(HTTPStatus.SERVICE_UNAVAILABLE, "This server is full.\n")
        if allowance.connections > limits.max_connections_per_address:
            text = "There are too many connections from your address.\n"
            return protocol.reject(HTTPStatus.TOO_MANY_REQUESTS, text)
        return protocol.accept(request)

    async def keep_watch(self) -> None:
        """One sweep stands in for a timer on each connection. A stall ages nobody."""
        every_s = min(_SWEEP_EVERY_S, self.config.limits.max_unjoined_s / 2)
        while True:
            await asyncio.sleep(every_s)
            self._sweep(every_s)

    def _sweep(self, seconds: float) -> None:
        for guest in list(self._guests):
            guest.age(seconds)
        now = self.hub.clock.now()
        self._allowances = {h: a for h, a in self._allowances.items() if not a.is_as_new(now)}

    async def send_all_away(self) -> None:
        for guest in list(self._guests):
            guest.send_away()
        if self._guests:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._emptied.wait(), _FAREWELL_S)
        for guest in list(self._guests):
            guest.abort()
