"""Who sent a request. Forwarding headers are believed only from a proxy that was named."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from wartable_server.config import Config

Address = IPv4Address | IPv6Address


class Client(NamedTuple):
    """`scheme` and `host` are what the client says that it used, and may be anything."""

    address: Address
    scheme: str
    host: str
    is_load_balanced: bool = False  # as it may be behind any proxy but our own tunnel


def parse_address(text: str) -> Address:
    """Raises ValueError. Some proxies add a port."""
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:
        text = urlsplit(f"//{text}").hostname or ""
    address = ip_address(text.partition("%")[0])
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def limit_key(address: Address) -> str:
    """What limits count as one address. An IPv6 customer has a whole /64 to pick from."""
    return str(address if address.version == 4 else ip_network((address, 64), strict=False))


def is_trusted(address: Address, config: Config) -> bool:
    return any(address in network for network in config.trusted_proxies)


def client_of(peer: Address, headers: Headers, config: Config) -> Client:
    host = _first(headers, "Host")
    if not is_trusted(peer, config):
        return Client(peer, "http", host)
    # Each proxy appends whom it heard from. Further left than our own, anyone may have written it.
    address = peer
    for hop in reversed(",".join(headers.getlist("X-Forwarded-For")).split(",")):
        try:
            address = parse_address(hop)
        except ValueError:
            break
        if not is_trusted(address, config):
            break
    scheme = _first(headers, "X-Forwarded-Proto") or "http"
    is_load_balanced = "X-Forwarded-For" in headers and not config.share_link_file
    return Client(address, scheme, _first(headers, "X-Forwarded-Host") or host, is_load_balanced)


def _first(headers: Headers, name: str) -> str:
    return headers.get(name, "").partition(",")[0].strip()
