"""Whether a client gets a session, by WebSocket or by polling: its page, and the limits."""

import logging
from http import HTTPStatus
from typing import NamedTuple

from starlette.datastructures import Headers

from wartable_server.advice import Advice
from wartable_server.hub.hub import Hub
from wartable_server.hub.quota import AddressQuota
from wartable_server.net.client import Address, Client, client_of, origin_is_allowed
from wartable_server.net.proxy_advice import ProxyAdvice
from wartable_server.net.registry import Registry, capacity

log = logging.getLogger(__name__)


class Refused(NamedTuple):
    status: HTTPStatus
    sentence: str


_FULL = Refused(HTTPStatus.SERVICE_UNAVAILABLE, "This server is full.")
_POLLS_A_SESSION = 2  # A receive and a send.


class Admission:
    def __init__(self, hub: Hub, registry: Registry, proxy_advice: ProxyAdvice) -> None:
        self._hub = hub
        self._registry = registry
        self._proxy_advice = proxy_advice
        self._full = Advice(log)
        self._out_of_files = Advice(log)
        self._crowded_address = Advice(log)

    def identify(self, peer: Address, headers: Headers) -> Client | Refused:
        config = self._hub.config
        self._proxy_advice.check_forwarding(peer, headers)
        client = client_of(peer, headers, config)
        # Browsers name the page that asks. Other clients name none, and are welcome.
        for origin in headers.getlist("Origin"):
            if not origin_is_allowed(origin, client.host, config):
                self._proxy_advice.note_refused_origin(origin, client.host)
                return Refused(HTTPStatus.FORBIDDEN, "That page may not use this server.")
        return client

    def admit(self, client: Client) -> AddressQuota | Refused:
        if self._hub.is_stopping:
            return Refused(HTTPStatus.SERVICE_UNAVAILABLE, "This server is stopping.")
        quota, registry = self._registry.quota_of(client.address), self._registry
        # A polling session needs a socket, even if it holds none at this moment.
        polls = max(len(registry.polling_links), len(registry.held_polls))
        limits, now = self._hub.config.limits, self._hub.clock.now()
        # A place that is freed at the address is one on the server, too.
        neighbours = registry.crowds.get(quota)
        if neighbours and (refused := self._refusal_by_address(len(neighbours.links))):
            has_room = neighbours.make_room(limits.max_connections_per_address, now)
            return quota if has_room else refused
        connections = self._hub.meter.connections
        if refused := self._refusal_by_total(connections) or self._refusal_by_files(polls):
            return quota if registry.everyone.make_room(connections, now) else refused
        return quota

    def refusal_to_relay(self, polls_of_address: int) -> Refused | None:
        """A poll for another worker keeps a socket here, where its session is not counted."""
        polls = len(self._registry.held_polls)
        return (
            self._refusal_by_total((len(self._registry.websockets) + polls) // _POLLS_A_SESSION)
            or self._refusal_by_files(polls)
            or self._refusal_by_address(polls_of_address // _POLLS_A_SESSION)
        )

    def _refusal_by_total(self, connections: int) -> Refused | None:
        most = self._hub.config.limits.max_connections
        if connections < most:
            return None
        self._full.give(
            "Players are being turned away, with %d connected. Raise --max-connections.", most
        )
        return _FULL

    def _refusal_by_files(self, polls: int) -> Refused | None:
        fits = capacity(self._hub.config)
        if len(self._registry.websockets) + polls < fits.websockets:
            return None
        self._out_of_files.give(
            "Players are being turned away: a limit of %d open files leaves room for %d. "
            "Raise it (ulimit -n, or LimitNOFILE in systemd).",
            *(fits.file_limit, fits.websockets),
        )
        return _FULL

    def _refusal_by_address(self, connections: int) -> Refused | None:
        most = self._hub.config.limits.max_connections_per_address
        if connections < most:
            return None
        self._crowded_address.give(
            "Players are being turned away at an address that has %d connected. "
            "If that is a school or the like, raise --max-connections-per-address.",
            most,
        )
        sentence = "There are too many connections from your address."
        return Refused(HTTPStatus.TOO_MANY_REQUESTS, sentence)
