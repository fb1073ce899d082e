"""A body ready to send, and the choice between its plain, gzipped and "not modified" forms."""

import gzip
import hashlib
import re
from dataclasses import dataclass
from http import HTTPStatus
from typing import NamedTuple, Self

from websockets.datastructures import Headers

_ZERO_QUALITY = re.compile(r"q=0(\.0*)?")


class Reply(NamedTuple):
    """A response, short of the headers that every response gets."""

    status: HTTPStatus
    headers: dict[str, str]
    body: bytes = b""

    @classmethod
    def sentence(cls, status: HTTPStatus, text: str, **headers: str) -> Self:
        """A line of text about this moment or this request, so never to be cached."""
        headers |= {"Content-Type": "text/plain; charset=utf-8", "Cache-Control": "no-store"}
        return cls(status, headers, f"{text}\n".encode(errors="replace"))


@dataclass(frozen=True, slots=True)
class Document:
    content_type: str
    body: bytes
    gzipped: bytes | None  # None where it would be no shorter, as for a PNG
    etag: str

    @classmethod
    def of(cls, content_type: str, body: bytes) -> Self:
        gzipped = gzip.compress(body, mtime=0)
        # A hash of the content, so that all the servers behind a load balancer agree on it.
        etag = f'"{hashlib.sha256(body).hexdigest()[:24]}"'
        return cls(content_type, body, gzipped if len(gzipped) < len(body) else None, etag)

    def reply_to(self, request_headers: Headers) -> Reply:
        headers = {
            "ETag": f"W/{self.etag}",  # weak, because it stands for both encodings
            # Files keep their names across versions, so a browser must ask before each reuse.
            "Cache-Control": "no-cache",
            "Vary": "Accept-Encoding",
        }
        known = {tag.removeprefix("W/") for tag in _items(request_headers, "If-None-Match")}
        if self.etag in known or "*" in known:
            return Reply(HTTPStatus.NOT_MODIFIED, headers)
        headers["Content-Type"] = self.content_type
        if self.gzipped and _accepts_gzip(request_headers):
            return Reply(HTTPStatus.OK, headers | {"Content-Encoding": "gzip"}, self.gzipped)
        return Reply(HTTPStatus.OK, headers, self.body)


def _items(headers: Headers, name: str) -> list[str]:
    return [item.strip() for line in headers.get_all(name) for item in line.split(",")]


def _accepts_gzip(headers: Headers) -> bool:
    for item in _items(headers, "Accept-Encoding"):
        coding, _, quality = item.lower().partition(";")
        if coding.strip() == "gzip":
            return not _ZERO_QUALITY.fullmatch(quality.strip())
    return False
