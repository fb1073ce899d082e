"""The files of the page, and nothing outside their folder, each kept ready to send."""

import errno
import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from importlib.util import find_spec
from pathlib import Path
from stat import S_ISREG
from typing import Self

from starlette.datastructures import Headers
from starlette.responses import Response

from wartable_server.site.header_lists import items_of, wishes_of

# Values of Cache-Control.
NEVER_STORED = "no-store"
REVALIDATED = "no-cache"
IMMUTABLE = "public, max-age=31536000, immutable"

# Our own table: `mimetypes` reads the machine's, and one that has ".js" wrong breaks the page.
_CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
# No part starts with a dot, which rules out ".." and hidden files alike.
_PLAIN_PATH = re.compile(r"(/\w[\w.-]*)+", re.ASCII)
_LONGEST_PATH = 200  # Resolving one asks the system about each of its parts.
_NO_SUCH_FILE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG, errno.EINVAL)


@dataclass(frozen=True, slots=True)
class Resource:
    """A body, and the choice between its plain, gzipped and "not modified" forms.

    It is compressed once. Middleware would do so for every request, on the loop that games share.
    """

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
        tags = items_of(_list(request_headers, "If-None-Match"))
        known = {tag.removeprefix("W/") for tag in tags}
        if etag in known or "*" in known:
            return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
        headers["Content-Type"] = self.content_type
        if self.gzipped and "gzip" in wishes_of(_list(request_headers, "Accept-Encoding")):
            return Response(self.gzipped, headers=headers | {"Content-Encoding": "gzip"})
        return Response(self.body, headers=headers)


def _list(headers: Headers, name: str) -> str:
    return ",".join(headers.getlist(name))


def installed_web_folder() -> Path:
    """Where the client package keeps the page. Finding a package does not import it."""
    spec = find_spec("wartable_client")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("wartable_client, which holds the page, is not installed")
    return Path(spec.origin).parent / "web"


class WebFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()

    def get(self, url_path: str) -> Resource | None:
        """The file at a decoded URL path, as it is on disk now. Raises OSError if unreadable."""
        if len(url_path) > _LONGEST_PATH or not _PLAIN_PATH.fullmatch(url_path):
            return None
        try:
            path = (self._folder / url_path[1:]).resolve()
            status = path.stat()
            if not path.is_relative_to(self._folder) or not S_ISREG(status.st_mode):
                return None
            return _read(path, (status.st_ino, status.st_mtime_ns, status.st_size))
        except RuntimeError:  # a loop of links, before Python 3.13
            return None
        except OSError as error:
            if error.errno in _NO_SUCH_FILE:
                return None
            raise


@lru_cache(maxsize=512)
def _read(path: Path, _version: tuple[int, ...]) -> Resource:
    """The version is only a part of the cache's key: a file that has changed is read again."""
    content_type = _CONTENT_TYPES.get(path.suffix, "application/octet-stream")
    return Resource.of(content_type, path.read_bytes())
