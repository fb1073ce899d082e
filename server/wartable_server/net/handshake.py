"""Whether a request gets its WebSocket, and in which encoding."""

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
from wartable_server.hub.quota import AddressQuota
from wartable_server.net.admission import Admission, Refused
from wartable_server.net.client import Address, Client
from wartable_server.net.connection import websockets_log
from wartable_server.net.http_connection import Upgrade

# The headers that `websockets` parses, slowly. A browser's come to about 100 bytes.
_NEGOTIATED = ("connection", "upgrade", "sec-websocket-")
_MOST_NEGOTIATED_BYTES = 1024


class Accepted(NamedTuple):
    response: bytes
    encoding: Encoding
    quota: AddressQuota


def shake_hands(admission: Admission, peer: Address, upgrade: Upgrade) -> Accepted | Refused:
    if (upgrade.method, upgrade.target.partition("?")[0]) != ("GET", "/ws"):
        return Refused(HTTPStatus.NOT_FOUND, "The WebSocket is at /ws, by GET.")
    client = admission.identify(peer, upgrade.headers)
    if isinstance(client, Refused):
        return client
    quota = admission.admit(client)
    return quota if isinstance(quota, Refused) else _negotiate(upgrade, client, quota)


def _negotiate(upgrade: Upgrade, client: Client, quota: AddressQuota) -> Accepted | Refused:
    headers = upgrade.headers.items()
    negotiated = sum(len(name + value) for name, value in headers if name.startswith(_NEGOTIATED))
    if negotiated > _MOST_NEGOTIATED_BYTES:
        return Refused(HTTPStatus.BAD_REQUEST, "The headers of the handshake are too long.")
    protocol = ServerProtocol(select_subprotocol=_select_subprotocol, logger=websockets_log)
    try:
        response = protocol.accept(Request(upgrade.target, Headers(headers)))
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
