"""How many sockets this process can hold. Each is an open file, and those are limited."""

import sys
from typing import NamedTuple

from wartable_server.config import UNLIMITED, Config

# Never given to clients: for the event loop, for connections to Redis, for starting the private
# Redis again, and for reading the page's files.
_SPARE_FILES = 56
# Never given to players, so that a full server can still show the page and say that it is full.
_HTTP_ONLY_FILES = 24


class Capacity(NamedTuple):
    file_limit: int
    sockets: int  # of every kind
    websockets: int  # as far as files go


def capacity(config: Config) -> Capacity:
    """Asks the system each time, so that `prlimit` can raise the limit of a running server."""
    file_limit = _file_limit()
    # A server that may open more files may also have more Cluster nodes and pages to serve.
    share = file_limit // 100
    inboxes = 2 * (config.worker.count - 1)
    for_clients = max(2, file_limit - _SPARE_FILES - share - inboxes)
    return Capacity(
        file_limit,
        sockets=min(for_clients, 2 * config.limits.max_connections + 100),
        websockets=max(1, for_clients - _HTTP_ONLY_FILES - share),
    )


def _file_limit() -> int:
    if sys.platform == "win32":
        return UNLIMITED
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return UNLIMITED if soft == resource.RLIM_INFINITY else soft
