"""The bytes that wait for one address's connections, in either direction, and who goes for them."""

from collections.abc import Callable
from dataclasses import dataclass
from time import monotonic
from typing import Protocol

# So little is not counted. Whoever holds no more, as a player does, is never dropped.
UNCOUNTED_BYTES = 2048
# Room is made for many at once, since it takes a look at every holder.
_FULL_AFTER_CLEARING = 3 / 4
# Added to every wait, so that taking a byte now and then does not excuse holding a lot.
_LEAST_WAIT_S = 0.25


class Holder(Protocol):
    def bytes_taken(self) -> int:
        """Any figure that rises when the client takes some of what waits for it."""

    def drop(self) -> None:
        """Ends it, and lets go of all that it holds."""


@dataclass(slots=True)
class _Holding:
    size: int
    taken: int
    moved_at: float


class Holdings:
    """When they are too much, those go who have held the most for longest without reading."""

    __slots__ = ("_by_holder", "_most", "_now", "total")

    def __init__(self, most: int, now: Callable[[], float] = monotonic) -> None:
        self.total = 0
        self._most = most
        self._now = now
        self._by_holder: dict[Holder, _Holding] = {}

    def note(self, holder: Holder, held_bytes: int) -> None:
        """Says how much it holds now. That may have it dropped, or others."""
        size, holding = held_bytes - UNCOUNTED_BYTES, self._by_holder.get(holder)
        if size <= 0:
            self.forget(holder)
            return
        if holding is None:
            holding = self._by_holder[holder] = _Holding(0, holder.bytes_taken(), self._now())
        self.total += size - holding.size
        holding.size = size
        if self.total > self._most:
            self._make_room()

    def forget(self, holder: Holder) -> None:
        if holding := self._by_holder.pop(holder, None):
            self.total -= holding.size

    def _make_room(self) -> None:
        now, burdens = self._now(), {}
        for holder, holding in self._by_holder.items():
            if (taken := holder.bytes_taken()) > holding.taken:
                holding.moved_at = now
            holding.taken = taken
            burdens[holder] = holding.size * (now - holding.moved_at + _LEAST_WAIT_S)
        for holder in sorted(burdens, key=burdens.__getitem__, reverse=True):
            if self.total <= self._most * _FULL_AFTER_CLEARING:
                break
            self.forget(holder)
            holder.drop()
