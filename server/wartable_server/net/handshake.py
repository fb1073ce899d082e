"""Whether a request gets its WebSocket, and in which encoding."""

import logging
from collections.abc import Sequence
from http import HTTPStatus
from typing import NamedTuple

from websockets.datastructures import Headers
from websockets.exceptions import InvalidHeaderValue
from websockets.http11 import Request
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from wartable_protocol.encoding import ENCODINGS, MSGPACK, Encoding
from wartable_protocol.steering import REDIAL_HEADER
from wartable_server.advice import Advice
from wartable_server.hub.hub import Hub
from wartable_server.hub.quota import AddressQuota
from wartable_server.net.client import Address, Client, client_of, origin_is_allowed
from wartable_server.net.connection import websockets_log
from wartable_server.net.http_connection import Upgrade
from wartable_server.net.proxy_advice import ProxyAdvice
from wartable_server.net.registry import Registry, capacity

log = logging.getLogger(__name__)

_FULL = "This server is full."


class Accepted(NamedTuple):
    response: bytes
    encoding: Encoding
    quota: AddressQuota


class Refused(NamedTuple):
    status: HTTPStatus
    sentence: str


class Handshake:
    def __init__(self, hub: Hub, registry: Registry, proxy_advice: ProxyAdvice) -> None:
        self._hub = hub
        self._registry = registry
        self._proxy_advice = proxy_advice
        self._full = Advice(log)
        self._out_of_files = Advice(log)
        self._crowded_address = Advice(log)

    def answer(self, peer: Address, upgrade: Upgrade) -> Accepted | Refused:
        config = self._hub.config
        if (upgrade.method, upgrade.target.partition("?")[0]) != ("GET", "/ws"):
            return Refused(HTTPStatus.NOT_FOUND, "The WebSocket is at /ws, by GET.")
        self._proxy_advice.check_forwarding(peer, upgrade.headers)
        client = client_of(peer, upgrade.headers, config)
        # Browsers name the page that opens a socket. Other clients name none, and are welcome.
        for origin in upgrade.headers.getlist("Origin"):
            if not origin_is_allowed(origin, client.host, config):
                self._proxy_advice.note_refused_origin(origin, client.host)
                return Refused(HTTPStatus.FORBIDDEN, "That page may not use this server.")
        quota = self._registry.quota_of(client.address)
        return self._refusal_by_limits(quota) or _negotiate(upgrade, client, quota)

    def _refusal_by_limits(self, quota: AddressQuota) -> Refused | None:
        hub, limits = self._hub, self._hub.config.limits
        if hub.is_stopping:
            return Refused(HTTPStatus.SERVICE_UNAVAILABLE, "This server is stopping.")
        if hub.meter.connections >= limits.max_connections:
            self._full.give(
                "Players are being turned away, with %d connected. Raise --max-connections.",
                limits.max_connections,
            )
            return Refused(HTTPStatus.SERVICE_UNAVAILABLE, _FULL)
        fits = capacity(hub.config)
        if len(self._registry.websockets) >= fits.websockets:
            self._out_of_files.give(
                "Players are being turned away: a limit of %d open files leaves room for %d. "
                "Raise it (ulimit -n, or LimitNOFILE in systemd).",
                *(fits.file_limit, fits.websockets),
            )
            return Refused(HTTPStatus.SERVICE_UNAVAILABLE, _FULL)
        if quota.connections >= limits.max_connections_per_address:
            self._crowded_address.give(
                "Players are being turned away at an address that has %d connected. "
                "If that is a school or the like, raise --max-connections-per-address.",
                limits.max_connections_per_address,
            )
            sentence = "There are too many connections from your address."
            return Refused(HTTPStatus.TOO_MANY_REQUESTS, sentence)
        return None


def _negotiate(upgrade: Upgrade, client: Client, quota: AddressQuota) -> Accepted | Refused:
    protocol = ServerProtocol(select_subprotocol=_select_subprotocol, logger=websockets_log)
    try:
        response = protocol.accept(Request(upgrade.target, Headers(upgrade.headers.items())))
    except InvalidHeaderValue:
        return Refused(HTTPStatus.BAD_REQUEST, "A header holds a control character.")
    if response.status_code != HTTPStatus.SWITCHING_PROTOCOLS:
        return Refused(HTTPStatus(response.status_code), response.body.decode().strip())
    if client.is_load_balanced:
        response.headers[REDIAL_HEADER] = "1"
    encoding = ENCODINGS.get(protocol.subprotocol or "", MSGPACK)
    return Accepted(response.serialize(), encoding, quota)


def _select_subprotocol(_: ServerProtocol, offered: Sequence[Subprotocol]) -> Subprotocol | None:
    return next((name for name in offered if name in ENCODINGS), None)
