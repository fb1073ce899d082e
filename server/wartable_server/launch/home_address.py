"""This machine's address on the home network, which the router may change at any time."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from wartable_server.launch.addresses import Endpoint

log = logging.getLogger(__name__)

_FRESH_S = 2


class HomeAddress:
    """Each worker gets a copy, which reads the interfaces for itself when it is asked."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._url: str | None = None
        self._stale_at = float("-inf")

    def __call__(self) -> str | None:
        if (now := time.monotonic()) >= self._stale_at:
            self._url, self._stale_at = self._endpoint.network_url(), now + _FRESH_S
        return self._url


@contextmanager
def changes_logged(endpoint: Endpoint) -> Iterator[None]:
    done = threading.Event()

    def watch(known: str | None) -> None:
        while not done.wait(_FRESH_S):
            if (url := endpoint.network_url()) == known:
                continue
            if known := url:
                log.info("This machine has a new address. Players on your network open %s", url)
            else:
                log.info("This machine has lost its network address, so invites leave it out.")

    watcher = threading.Thread(target=watch, args=[endpoint.network_url()], daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
