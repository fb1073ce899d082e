"""The three usual mistakes in a proxy's configuration, as the log and the doctor word them."""

import logging
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from wartable_server.advice import Advice
from wartable_server.config import Config
from wartable_server.net.client import Address, is_trusted

log = logging.getLogger(__name__)

PASS_THE_UPGRADE = (
    "have the proxy pass the Upgrade and Connection headers on (nginx: proxy_http_version 1.1; "
    'proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade";)'
)
PASS_THE_HOST = (
    "have the proxy pass the Host header on (nginx: proxy_set_header Host $http_host;), "
    "or give the page's address with --public-url"
)
PASS_THE_ADDRESS = (
    "have the proxy set X-Forwarded-For (nginx: proxy_set_header X-Forwarded-For $remote_addr;)"
)
_LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")


def is_forwarded(headers: Headers) -> bool:
    return any(name in headers for name in ("X-Forwarded-For", "X-Real-IP", "Forwarded"))


class ProxyAdvice:
    """Anyone can send these headers, so each line says what was seen before what to change."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._dropped_upgrade = Advice(log)
        self._refused_origin = Advice(log)
        self._shared_address = Advice(log)

    def note_dropped_upgrade(self, peer: Address) -> None:
        self._dropped_upgrade.give(
            "A WebSocket request from %s had lost its upgrade on the way, so players "
            "fall back on polling, which costs more: %s.",
            *(peer, PASS_THE_UPGRADE),
        )

    def note_refused_origin(self, origin: str, host: str) -> None:
        self._refused_origin.give(
            "The page at %.100r was refused a connection, because it asked for the host %.100r. "
            "If that is this server's page, %s. If it is another of yours, use --allow-origin.",
            *(origin, host, PASS_THE_HOST),
        )

    def check_forwarding(self, peer: Address, headers: Headers) -> None:
        if not is_trusted(peer, self._config):
            # We speak no TLS, so our own page can be on https only behind a proxy.
            if is_forwarded(headers) or headers.get("Origin") == f"https://{headers.get('Host')}":
                self._shared_address.give(
                    "Players are being forwarded by %s, and all share that address's limits. "
                    "If it is your proxy, start the server with --trusted-proxy %s.",
                    *(peer, peer),
                )
        elif "X-Forwarded-For" not in headers and _is_remote_page(headers.get("Origin", "")):
            self._shared_address.give(
                "The proxy at %s does not say whom it forwards, so all players share its "
                "address's limits: %s.",
                *(peer, PASS_THE_ADDRESS),
            )


def _is_remote_page(origin: str) -> bool:
    """The operator's own browser may come straight from the address of a trusted proxy."""
    try:
        return urlsplit(origin).hostname not in (None, *_LOCAL_NAMES)
    except ValueError:
        return False
