"""Where a server and a room are, from whatever a person typed or pasted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Self
from urllib.parse import parse_qsl, urlsplit

from wartable_protocol.fields import CODE_LENGTH, tidy_code, tidy_pasted

DEFAULT_SERVER = "http://localhost:8765/"
_PAGE_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}
# What a sentence puts around an address. Not square brackets, which an IPv6 address has.
_WRAPPING = "\"'`<>().,;!*“”„«»「」『』【】。、\u2018\u2019"
# An address and its query, in the middle of whatever else was copied with them.
_LINK = re.compile(
    r"((?:https?|wss?)://[^\s?#]+|(?<!\S)(?!\S*://)[^\s?#]+)\?([^\s#]*=[^#]*)", re.IGNORECASE
)
_WORD = re.compile(r"[?&]word=([a-z]+(?:-[a-z]+)*)", re.IGNORECASE)
_AFTER_FIRST_WORD = re.compile(r"[^A-Za-z0-9-].*", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Address:
    page_url: str  # It ends in a slash.

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Takes the address of the page or of its socket, or host:port. Raises ValueError."""
        text = tidy_pasted(typed).strip().strip(_WRAPPING)
        complaint = f"{typed!r} is not a server's address, such as {DEFAULT_SERVER}"
        try:
            url = urlsplit(text if "://" in text else f"http://{text}")
            is_located = bool(url.hostname) and url.port != 0
        except ValueError:
            raise ValueError(complaint) from None
        if (
            not is_located
            or url.scheme not in _PAGE_SCHEMES
            or " " in text
            or not text.isprintable()
        ):
            raise ValueError(complaint)
        if "@" in url.netloc:
            raise ValueError("A server's address cannot hold a password: invites would show it.")
        folder = url.path.removesuffix("/ws" if url.scheme.startswith("ws") else "/index.html")
        return cls(f"{_PAGE_SCHEMES[url.scheme]}://{url.netloc.lower()}{folder.rstrip('/')}/")

    @property
    def socket_url(self) -> str:
        return f"ws{self.page_url.removeprefix('http')}ws"

    @property
    def is_loopback(self) -> bool:
        host = urlsplit(self.page_url).hostname or ""
        try:
            return ip_address(host).is_loopback
        except ValueError:
            return host == "localhost"

    def invite_link(self, code: str) -> str:
        return f"{self.page_url}?room={code}"

    def watch_link(self, code: str) -> str:
        return f"{self.page_url}?watch={code}"

    def tournament_link(self, code: str) -> str:
        return f"{self.page_url}?tournament={code}"

    def lesson_link(self, code: str, word: str) -> str:
        return f"{self.tournament_link(code)}&word={word}"


def word_in(link: str) -> str | None:
    """The word in a lesson's link, or None."""
    found = _WORD.search(tidy_pasted(link))
    return found[1] if found else None


def locate(
    room: str, server: str, fields: Sequence[str] = ("room", "watch")
) -> tuple[Address, str]:
    """A server and a code. A link names its own, in one of `fields`. Raises ValueError."""
    if link := _LINK.search(tidy_pasted(room)):
        query = dict(parse_qsl(link[2]))
        value = tidy_pasted(next((query[name] for name in fields if name in query), ""))
        if code := tidy_code(value) or tidy_code(_AFTER_FIRST_WORD.sub("", value)):
            return Address.parse(link[1]), code
        if "tournament" in query.keys() - fields:
            raise ValueError(
                "That link is for a tournament or a class, not a room. Open it in a browser."
            )
    if code := tidy_code(room):
        return Address.parse(server), code
    raise ValueError(
        f"{room!r} is not an invite link, or a room's code of {CODE_LENGTH} consonants."
    )
