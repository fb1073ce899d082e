"""What one HTTP connection holds, as it counts among its address's holdings."""

import asyncio
from collections.abc import Callable

from wartable_server.hub.holdings import Holdings

# The socket's own objects. A held poll is a player's, and a proxy's socket is nobody's.
_SOCKET_BYTES = 12 * 1024
# A head is kept parsed, and a body both in its pieces and whole.
_COPIES_OF_A_REQUEST = 2


class HttpHolding:
    """The page's files do not count, because all who are sent one share the same bytes."""

    __slots__ = (
        *("_answer", "_holdings", "_holdings_now", "_is_closed", "_is_proxy", "_is_waiting"),
        *("_last_request", "_request", "_stuck", "_transport"),
    )

    def __init__(
        self, transport: asyncio.Transport, holdings_now: Callable[[], Holdings], *, is_proxy: bool
    ) -> None:
        """Behind a proxy, `holdings_now` changes with each request."""
        self._transport = transport
        self._holdings_now = holdings_now
        self._holdings = holdings_now()
        self._is_proxy = is_proxy
        self._is_waiting = self._is_closed = False
        self._request = self._last_request = self._answer = self._stuck = 0
        self._note()

    def received(self, size: int) -> None:
        self._request += size
        self._note()

    def set_waiting(self, is_waiting: bool) -> None:
        """Whether it holds a poll."""
        self._is_waiting, self._last_request = is_waiting, 0
        self._note()

    def will_answer(self, size: int) -> None:
        """With bytes that were made for it alone."""
        self._answer = size
        self._note()

    def answered(self, unread: int, *, is_stuck: bool) -> None:
        self._last_request, self._request = self._request - unread, unread
        self._stuck, self._answer = self._stuck + self._answer if is_stuck else 0, 0
        self._note()

    def drained(self) -> None:
        self._stuck = 0
        self._note()

    def close(self) -> None:
        self._is_closed = True
        self._holdings.forget(self)

    def bytes_taken(self) -> int:
        return -self._transport.get_write_buffer_size()

    def drop(self) -> None:
        self._transport.abort()

    def _note(self) -> None:
        # One that is closing is counted as it was, until it has gone.
        if self._is_closed or self._transport.is_closing():
            return
        if (holdings := self._holdings_now()) is not self._holdings:
            self._holdings.forget(self)
            self._holdings = holdings
        own = 0 if self._is_waiting or self._is_proxy else _SOCKET_BYTES
        requests = (self._request + self._last_request) * _COPIES_OF_A_REQUEST
        holdings.note(self, own + requests + self._answer + self._stuck)
