"""Who is calling, and from which page. Headers are believed only from a proxy that was named."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.datastructures import Headers

from wartable_server.config import Config

Address = IPv4Address | IPv6Address


class Caller(NamedTuple):
    address: Address
    scheme: str
    host: str


def parse_address(text: str) -> Address:
    """Raises ValueError. Some proxies add a port."""
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:
        text = urlsplit(f"//{text}").hostname or ""
    address = ip_address(text.partition("%")[0])
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def household_of(address: Address) -> str:
    """What limits count as one address. An IPv6 customer has a whole /64 to pick from."""
    return str(address if address.version == 4 else ip_network((address, 64), strict=False))


def is_trusted(address: Address, config: Config) -> bool:
    return any(address in network for network in config.trusted_proxies)


def caller_of(peer: Address, headers: Headers, config: Config) -> Caller:
    host = _first(headers, "Host")
    if not is_trusted(peer, config):
        return Caller(peer, "http", host)
    # Each proxy appends whom it heard from. Further left than our own, anyone may have written it.
    address = peer
    for hop in reversed(",".join(headers.get_all("X-Forwarded-For")).split(",")):
        try:
            address = parse_address(hop)
        except ValueError:
            break
        if not is_trusted(address, config):
            break
    scheme = _first(headers, "X-Forwarded-Proto") or "http"
    return Caller(address, scheme, _first(headers, "X-Forwarded-Host") or host)


def origin_is_allowed(headers: Headers, caller: Caller, config: Config) -> bool:
    """Browsers name the page that opens a socket. Other clients name none, and are welcome."""
    ours = [*config.allowed_origins, *filter(None, [config.public_url, config.network_url])]
    if "*" in ours:
        return True
    allowed = {_site_of(url) for url in ours}
    # The scheme is left open here, because a proxy in front of us may have ended TLS.
    allowed |= {_site_of(f"{scheme}://{caller.host}") for scheme in ("http", "https")}
    return all(_site_of(origin) in allowed - {None} for origin in headers.get_all("Origin"))


def _site_of(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url)
        port = parts.port or (443 if parts.scheme == "https" else 80)
    except ValueError:
        return None
    return (parts.scheme, parts.hostname, port) if parts.hostname else None


def _first(headers: Headers, name: str) -> str:
    return ",".join(headers.get_all(name)).partition(",")[0].strip()
