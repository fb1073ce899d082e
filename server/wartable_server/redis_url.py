"""The address of a Redis, as an operator gives it."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

FORMS = (
    "redis://[:PASSWORD@]HOST[:PORT][/DB], rediss://... for TLS, unix:///PATH or "
    "redis+sentinel://HOST[:PORT],.../NAME, with any special character in the password "
    "percent-encoded"
)

_SCHEME = re.compile(r"(?:redis|valkey)(?P<tls>s?)(?P<sentinel>\+sentinel)?")
_SENTINEL_PORT = 26379
# A URL that is copied from another program may have these. They change what replies look like.
_IGNORED_OPTIONS = ("decode_responses", "protocol", "health_check_interval")
_SERVER_NAME = "ssl_server_name"  # Ours, and not redis-py's.


@dataclass(frozen=True, slots=True)
class RedisAddress:
    url: str = field(repr=False)  # As redis-py reads it. With Sentinels, its host is the first.
    where: str  # For messages, so without the password.
    sentinels: tuple[tuple[str, int], ...] = ()
    primary_name: str = ""
    sentinel_login: dict[str, str] = field(default_factory=dict, repr=False)
    server_name: str = ""  # What every node's certificate must bear, if not the node's own address.


def parse(text: str) -> RedisAddress:
    """Raises ValueError, whose words could quote a piece of the password."""
    name, _, rest = text.partition("://")
    # urlsplit refuses a list of hosts with an IPv6 address in it.
    authority, path, query = _parts(rest)
    has_stray_login = "@" in path + query
    server_name = dict(parse_qsl(query)).get(_SERVER_NAME, "")
    if server_name and not re.match(r"(redis|valkey)s\b", name.lower()):
        raise ValueError("Only TLS has certificates")
    not_passed_on = (*_IGNORED_OPTIONS, _SERVER_NAME)
    query = "&".join(o for o in query.split("&") if o.partition("=")[0] not in not_passed_on)
    if name.lower() == "unix" and path:
        return RedisAddress(f"unix://{authority}{path}?{query}", path)
    scheme = _SCHEME.fullmatch(name.lower())
    if not scheme or has_stray_login:
        raise ValueError("Not a Redis URL, or a piece of the password would be taken for the host")
    login, at, hosts = authority.rpartition("@")
    start = f"redis{scheme['tls']}://{login}{at}"
    if not scheme["sentinel"]:
        _host_and_port(hosts)
        return RedisAddress(
            f"{start}{hosts}{_database(path)}?{query}", hosts, server_name=server_name
        )
    primary_name, slash, database = path[1:].partition("/")
    options = dict(parse_qsl(query))
    sentinel_login = {
        word: options.pop(f"sentinel_{word}")
        for word in ("username", "password")
        if f"sentinel_{word}" in options
    }
    each = hosts.split(",")
    return RedisAddress(
        f"{start}{each[0]}{_database(slash + database)}?{urlencode(options)}",
        hosts,
        tuple((host, port or _SENTINEL_PORT) for host, port in map(_host_and_port, each)),
        unquote(primary_name),
        sentinel_login,
        server_name,
    )


def passwords_in(text: str) -> list[str]:
    address = parse(text)
    url = urlsplit(address.url)
    found = (
        unquote(url.password or ""),
        dict(parse_qsl(url.query)).get("password"),
        address.sentinel_login.get("password"),
    )
    return [password for password in found if password]


def _parts(text: str) -> tuple[str, str, str]:
    if not (parts := re.fullmatch(r"([^/?#]*)([^?#]*)\??([^#]*)#?", text)):
        raise ValueError("A Redis URL has no fragment")
    return parts[1], parts[2], parts[3]


def _host_and_port(text: str) -> tuple[str, int | None]:
    url = urlsplit(f"//{text}")
    if not url.hostname or url.port == 0:
        raise ValueError("No host, or no such port")
    return url.hostname, url.port


def _database(path: str) -> str:
    if not re.fullmatch(r"/?\d*", path):
        raise ValueError("A database is a number")
    return path
