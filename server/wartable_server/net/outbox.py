"""All that a client is told in one turn of the loop leaves in one write, at the end of that turn.

So an update shares a write with the `ok` after it, and a batch's writes are made together.
"""

import asyncio
import logging
from typing import Protocol

log = logging.getLogger(__name__)


class HasUnsent(Protocol):
    def write_unsent(self) -> None: ...


class Outbox:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: list[HasUnsent] = []

    def add(self, connection: HasUnsent) -> None:
        if not self._waiting:
            self._loop.call_soon(self._write_all)
        self._waiting.append(connection)

    def _write_all(self) -> None:
        waiting, self._waiting = self._waiting, []
        for connection in waiting:
            try:
                connection.write_unsent()
            except Exception:
                log.exception("A write failed")
