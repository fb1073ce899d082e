"""A line of long polls through the whole fleet, as behind a proxy that is not sticky."""

import asyncio
from types import SimpleNamespace

from tests.support.polling import LOST, PollingSocket

ONE_IN = 3  # So many people for each who polls.


class FleetSocket(PollingSocket):
    @classmethod
    async def open_on(cls, servers, dice, timeout_s=2):
        """Any server may hold the session, and the others take turns to relay its requests."""
        async with asyncio.timeout(timeout_s):
            return await cls.open([server.url for server in dice.sample(servers, len(servers))])

    @property
    def transport(self):
        """So that it is cut as a WebSocket is."""
        return SimpleNamespace(abort=lambda: self._end(LOST))


def is_polled_move(wire, kind, answer):
    is_move = kind in ("flip", "answer") and answer["type"] == "ok"
    return is_move and isinstance(wire.socket, FleetSocket)
