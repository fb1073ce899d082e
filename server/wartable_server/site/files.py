"""The files of the web table, and nothing outside their folder."""

import errno
import re
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from stat import S_ISREG

from wartable_server.site.document import Document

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
_NO_SUCH_FILE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG, errno.EINVAL)


def installed_web_folder() -> Path:
    """Where the client package keeps the web table. Finding a package does not import it."""
    spec = find_spec("wartable_client")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("wartable_client, which holds the web table, is not installed")
    return Path(spec.origin).parent / "web"


class WebFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()

    def get(self, url_path: str) -> Document | None:
        """The file at a decoded URL path, as it is on disk now. Raises OSError if unreadable."""
        if not _PLAIN_PATH.fullmatch(url_path):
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
def _read(path: Path, _version: tuple[int, ...]) -> Document:
    """The version is only a part of the cache's key: a file that has changed is read again."""
    content_type = _CONTENT_TYPES.get(path.suffix, "application/octet-stream")
    return Document.of(content_type, path.read_bytes())
