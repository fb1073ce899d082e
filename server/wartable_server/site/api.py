"""The answers under /api/: what the page asks so that it need hold no rules, and the doctor's."""

from collections.abc import Mapping
from functools import lru_cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, Literal

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import Request

from wartable_engine import MAX_SEATS, MIN_SEATS, RULE_OPTIONS, RuleError, Rules, typical_length
from wartable_protocol.people import ADJECTIVES, FACES
from wartable_protocol.presets import PRESETS
from wartable_protocol.requests import EMOTES
from wartable_protocol.settings import SETTING_OPTIONS
from wartable_server.config import Config, ShareLink
from wartable_server.net.client import is_trusted, origin_is_allowed
from wartable_server.net.proxy_advice import is_forwarded
from wartable_server.site.files import Resource

Tunnel = Literal["none", "udp", "tcp", "down"]


@lru_cache(maxsize=4)
def info(
    page: str, public_url: str | None, network_url: str | None, tunnel_crowded: bool | None
) -> Resource:
    return _json(
        {
            "version": version("wartable"),
            "page": page,
            "invite_url": public_url or network_url,
            "public": public_url is not None,
            "tunnel_crowded": tunnel_crowded,
            "rules": RULE_OPTIONS,
            "settings": SETTING_OPTIONS,
            "presets": PRESETS,
            "emotes": EMOTES,
            "faces": FACES,
            "adjectives": ADJECTIVES,
        }
    )


def length(query: Mapping[str, str]) -> Resource:
    players = query.get("players", "")
    if players not in [str(count) for count in range(MIN_SEATS, MAX_SEATS + 1)]:
        raise _bad_query(f"players must be a number from {MIN_SEATS} to {MAX_SEATS}.")
    try:
        rules = Rules().changed(msgspec.json.decode(query.get("rules", "{}"), type=dict[str, Any]))
    except RuleError as error:
        raise _bad_query(str(error)) from None
    except (msgspec.DecodeError, RecursionError):
        raise _bad_query("rules must be a JSON object.") from None
    return _json(typical_length(rules, int(players))._asdict())


def _bad_query(sentence: str) -> HTTPException:
    return HTTPException(HTTPStatus.BAD_REQUEST, sentence)


def _json(value: object) -> Resource:
    return Resource.of("application/json", msgspec.json.encode(value))


class Diagnosis(msgspec.Struct, frozen=True):
    """How a request looked when it got here, which the doctor cannot see from outside."""

    address: str  # that the request's limits are counted against
    host: str
    origin_allowed: bool
    forwarded: bool  # whether a proxy said whom it forwards, in a way that we can use if trusted
    trusted: bool
    tunnel: Tunnel
    wsl_nat: bool


def diagnosis(request: Request, config: Config) -> Resource:
    client, headers = request.state.client, request.headers
    trusted = is_trusted(request.state.peer, config)
    seen = Diagnosis(
        address=str(client.address),
        host=client.host,
        origin_allowed=origin_is_allowed(headers.get("Origin", ""), client.host, config),
        forwarded="X-Forwarded-For" in headers if trusted else is_forwarded(headers),
        trusted=trusted,
        tunnel=_tunnel(config),
        wsl_nat=config.is_behind_wsl_nat,
    )
    return _json(seen)


def _tunnel(config: Config) -> Tunnel:
    if not config.share_link_file:
        return "none"
    link = ShareLink.read(config.share_link_file)
    return "down" if not link.url else "tcp" if link.is_udp_blocked else "udp"
