"""The kinds of value that flags take, each checked and put in one spelling."""

import re
from collections.abc import Callable
from ipaddress import ip_network
from typing import Any, TypeVar
from urllib.parse import urlsplit

import click

from wartable_server import redis_url

Value = TypeVar("Value")

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_.-]+|\[[0-9a-f:.]+\]")
_PATH = re.compile(r"[\w.~%/@:+,=-]*", re.ASCII)


class _Parsed(click.ParamType[Value]):
    """If `parse` raises ValueError, it says `expected`, since the value may hold a password."""

    def __init__(self, name: str, parse: Callable[[str], Value], expected: str) -> None:
        self.name, self._parse, self._expected = name, parse, expected

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> Value:
        try:
            return self._parse(value.strip())
        except ValueError:
            self.fail(f"expected {self._expected}.", param, ctx)


def public_url(text: str) -> str:
    origin, path = _origin_and_path(text)
    return f"{origin}{path}/"


def _redis_url(text: str) -> str:
    redis_url.parse(text)
    return text


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _origin(text: str) -> str:
    origin, path = _origin_and_path(text)
    if path:
        raise ValueError
    return origin


def _origin_and_path(text: str) -> tuple[str, str]:
    """The origin as a browser would send it, and the path without its last slash."""
    url = urlsplit(text)
    name = url.hostname or ""
    host = f"[{name}]" if ":" in name else name.encode("idna").decode()
    if url.scheme not in _DEFAULT_PORTS or url.query or url.fragment or "@" in url.netloc:
        raise ValueError
    if not (_HOST.fullmatch(host) and _PATH.fullmatch(url.path)):
        raise ValueError
    port = "" if url.port in (None, _DEFAULT_PORTS[url.scheme]) else f":{url.port}"
    return f"{url.scheme}://{host}{port}", url.path.rstrip("/")


PUBLIC_URL = _Parsed(
    "url", public_url, "an address like https://example.org/war/, with no query or password"
)
ORIGINS = _Parsed(
    "origin",
    lambda text: [item if item == "*" else _origin(item) for item in _items(text)],
    "an origin like https://example.org, with no path, or *",
)
NETWORKS = _Parsed(
    "network",
    lambda text: [ip_network(item, strict=False) for item in _items(text)],
    "an IP address or a network, like 127.0.0.1 or 10.0.0.0/8",
)
REDIS_URL = _Parsed("url", _redis_url, redis_url.FORMS)
