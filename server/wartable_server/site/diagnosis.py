"""How a request looked when it got here, which `wartable-admin doctor` cannot see from outside."""

from typing import Literal

import msgspec
from starlette.requests import Request

from wartable_server import share_link
from wartable_server.config import Config
from wartable_server.net.client import is_trusted
from wartable_server.net.origin import origin_is_allowed
from wartable_server.net.proxy_advice import is_forwarded

Tunnel = Literal["none", "udp", "tcp", "down"]


class Diagnosis(msgspec.Struct, frozen=True):
    address: str  # that the request's limits are counted against
    host: str
    origin_allowed: bool
    forwarded: bool  # whether a proxy said whom it forwards, in a way that we can use if trusted
    trusted: bool
    tunnel: Tunnel
    wsl_nat: bool


def diagnose(request: Request, config: Config) -> Diagnosis:
    client, headers = request.state.client, request.headers
    trusted = is_trusted(request.state.peer, config)
    return Diagnosis(
        address=str(client.address),
        host=client.host,
        origin_allowed=origin_is_allowed(headers.get("Origin", ""), client.host, config),
        forwarded="X-Forwarded-For" in headers if trusted else is_forwarded(headers),
        trusted=trusted,
        tunnel=_tunnel(config),
        wsl_nat=config.is_behind_wsl_nat,
    )


def _tunnel(config: Config) -> Tunnel:
    if not config.share_link_file:
        return "none"
    link = share_link.read(config.share_link_file)
    return "down" if not link.url else "tcp" if link.is_udp_blocked else "udp"
