"""Who sent a request, and from which page. Only a proxy that was named is believed."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from wartable_server.config import Config

Address = IPv4Address | IPv6Address

_MOST_HOPS = 16
_LONGEST_ADDRESS = 100
_LONGEST_ORIGIN = 300  # A scheme, the longest name in DNS, and a port.


class Client(NamedTuple):
    """`scheme` and `host` are what the client says that it used, and may be anything."""

    address: Address
    scheme: str
    host: str
    is_load_balanced: bool = False  # as it may be behind any proxy but our own tunnel


def parse_address(text: str) -> Address:
    """Raises ValueError. Some proxies add a port."""
    if len(text) > _LONGEST_ADDRESS:
        raise ValueError("That is too long for an address.")
    return _address_in(text.strip())


@lru_cache(maxsize=4096)  # A player who polls is asked this at every step.
def _address_in(text: str) -> Address:
    if text.startswith("[") or text.count(":") == 1:
        text = urlsplit(f"//{text}").hostname or ""
    address = ip_address(text.partition("%")[0])
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


@lru_cache(maxsize=4096)
def limit_key(address: Address) -> str:
    """What limits count as one address. An IPv6 customer has a whole /64 to pick from."""
    return str(address if address.version == 4 else ip_network((address, 64), strict=False))


def is_trusted(address: Address, config: Config) -> bool:
    return any(address in network for network in config.trusted_proxies)


def client_of(peer: Address, headers: Headers, config: Config) -> Client:
    host = _first(headers, "Host")
    if not is_trusted(peer, config):
        return Client(peer, "http", host)
    address = forwarded_address(peer, headers.getlist("X-Forwarded-For"), config)
    scheme = _first(headers, "X-Forwarded-Proto") or "http"
    is_load_balanced = "X-Forwarded-For" in headers and not config.share_link_file
    return Client(address, scheme, _first(headers, "X-Forwarded-Host") or host, is_load_balanced)


def forwarded_address(proxy: Address, forwarded_for: Iterable[str], config: Config) -> Address:
    """Each proxy appends whom it heard from. Left of our own, anyone may have written it."""
    address = proxy
    for hop in reversed(",".join(forwarded_for).rsplit(",", _MOST_HOPS)[-_MOST_HOPS:]):
        try:
            address = parse_address(hop)
        except ValueError:
            break
        if not is_trusted(address, config):
            break
    return address


def _first(headers: Headers, name: str) -> str:
    return headers.get(name, "").partition(",")[0].strip()


def origin_is_allowed(origin: str, host: str, config: Config) -> bool:
    """Our own page may, under the `host` of the request or any address that we give out."""
    if "*" in config.allowed_origins:
        return True
    if max(len(origin), len(host)) > _LONGEST_ORIGIN:
        return False
    named = (config.current_public_url(), config.network_url, *config.allowed_origins)
    return _is_among(origin, host, named)


@lru_cache(maxsize=256)
def _is_among(origin: str, host: str, named: tuple[str | None, ...]) -> bool:
    # The scheme is left open here, because a proxy in front of us may have ended TLS.
    allowed = {_site_of(url) for url in (f"http://{host}", f"https://{host}", *named) if url}
    return _site_of(origin) in allowed - {None}


def _site_of(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return None
    return (parts.scheme, parts.hostname, port) if parts.hostname else None
