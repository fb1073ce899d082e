"""Keeps a claim through a lost connection, for a client that will not make it again.

A client of version 1.0 redials, watches, and takes a missing claim for a no. Its `watch` has no key
to know it by, so the claim passes to the next such spectator, and goes when they do.
"""

from asyncio import AbstractEventLoop, TimerHandle
from collections.abc import Callable

HOLD_S = 3  # The released SDK has tried eight times by then.


class HeldClaims:
    __slots__ = ("_loop", "_on_lapse", "keys")

    def __init__(self, loop: AbstractEventLoop, on_lapse: Callable[[], None]) -> None:
        self._loop = loop
        self._on_lapse = on_lapse
        self.keys: dict[bytes, TimerHandle] = {}

    def hold(self, key: bytes) -> None:
        if key not in self.keys:
            self.keys[key] = self._loop.call_later(HOLD_S, self._lapse, key)

    def take(self) -> bytes:
        key, timer = self.keys.popitem()
        timer.cancel()
        return key

    def _lapse(self, key: bytes) -> None:
        del self.keys[key]
        self._on_lapse()
