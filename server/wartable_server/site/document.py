"""A body ready to send, and the choice between its plain, gzipped and "not modified" forms.

It is compressed once, where middleware would do so for every request, on the loop that games share.
"""

import gzip
import hashlib
import re
from dataclasses import dataclass
from http import HTTPStatus
from typing import Self

from starlette.datastructures import Headers
from starlette.responses import Response

# Values of Cache-Control.
NEVER_STORED = "no-store"
REVALIDATED = "no-cache"
IMMUTABLE = "public, max-age=31536000, immutable"

_ZERO_QUALITY = re.compile(r"q=0(\.0*)?")


@dataclass(frozen=True, slots=True)
class Document:
    content_type: str
    body: bytes
    gzipped: bytes | None  # None where it would be no shorter, as for a PNG
    digest: str

    @classmethod
    def of(cls, content_type: str, body: bytes) -> Self:
        gzipped = gzip.compress(body, mtime=0)
        # A hash of the content, so that all the servers behind a load balancer agree on it.
        digest = hashlib.sha256(body).hexdigest()[:24]
        return cls(content_type, body, gzipped if len(gzipped) < len(body) else None, digest)

    def response(self, request_headers: Headers, cache_control: str) -> Response:
        etag = f'"{self.digest}"'
        headers = {
            "ETag": f"W/{etag}",  # weak, because it stands for both encodings
            "Cache-Control": cache_control,
            "Vary": "Accept-Encoding",
        }
        known = {tag.removeprefix("W/") for tag in _items(request_headers, "If-None-Match")}
        if etag in known or "*" in known:
            return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
        headers["Content-Type"] = self.content_type
        if self.gzipped and _accepts_gzip(request_headers):
            return Response(self.gzipped, headers=headers | {"Content-Encoding": "gzip"})
        return Response(self.body, headers=headers)


def _items(headers: Headers, name: str) -> list[str]:
    return [item.strip() for line in headers.getlist(name) for item in line.split(",")]


def _accepts_gzip(headers: Headers) -> bool:
    for item in _items(headers, "Accept-Encoding"):
        coding, _, quality = item.lower().partition(";")
        if coding.strip() == "gzip":
            return not _ZERO_QUALITY.fullmatch(quality.strip())
    return False
