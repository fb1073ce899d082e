"""Who goes next, when more want something done than can have it at once.

One rule is applied twice: whoever has lately cost least goes first. It picks a lane of an address,
and then a connection in that lane. So thousands of sockets weigh no more than one against another
address, and hardly more against a neighbour who behaves differently from them.
"""

import math
from heapq import heappop, heappush
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")

_HALF_LIFE_S = 1
_TRIFLE_S = 0.0002  # About what a move costs.
# A person sends one thing, or a few together. More without a gap is a backlog.
_LONGEST_SPARSE_RUN = 3
_GAP_S = 0.25  # Any less may only be the time that we took to read more.


class Account:
    """The time lately spent on someone while others were waiting."""

    __slots__ = ("_at", "_cost_s")

    def __init__(self) -> None:
        self._cost_s = 0.0
        self._at = -math.inf

    def add(self, now: float, seconds: float) -> None:
        self._cost_s = self._cost_s * 0.5 ** ((now - self._at) / _HALF_LIFE_S) + seconds
        self._at = now

    def rank(self, now: float) -> float:
        """When its cost will have faded. A newcomer ranks as `now`, so nobody waits for ever."""
        self.add(now, 0)
        return now + _HALF_LIFE_S * math.log2(1 + self._cost_s / _TRIFLE_S)


class Share:
    """An address's lanes. New sockets cost nothing to make, so they have one to themselves."""

    __slots__ = ("backlogged", "seated", "unseated")

    def __init__(self) -> None:
        self.seated, self.unseated, self.backlogged = Account(), Account(), Account()


class Flow(Account):
    """One connection's account."""

    __slots__ = ("_backlogged_until", "is_seated", "run", "share")

    def __init__(self, share: Share) -> None:
        super().__init__()
        self.share = share
        self.is_seated = False  # It is in a room or a tournament, with a key.
        self.run = 0  # The pieces of work done for it since it last had none waiting.
        self._backlogged_until = -math.inf

    def lane(self, now: float) -> Account:
        if self.run > _LONGEST_SPARSE_RUN or now < self._backlogged_until:
            return self.share.backlogged
        return self.share.seated if self.is_seated else self.share.unseated

    def charge(self, lane: Account, now: float, seconds: float) -> None:
        """`lane` is the one that it waited in, which the work may have moved it out of."""
        self.add(now, seconds)
        lane.add(now, seconds)
        if self.run > _LONGEST_SPARSE_RUN:
            self._backlogged_until = now + _GAP_S


class FairQueue(Generic[T]):
    def __init__(self) -> None:
        self._lanes: dict[Account, list[tuple[float, int, Flow, T]]] = {}  # Each is a heap.
        self._order: list[tuple[float, int, Account]] = []  # So is this.
        self._unranked: Account | None = None  # Served last, and ranked again once it has paid.
        self._arrivals = count()

    def __bool__(self) -> bool:
        return bool(self._lanes)

    def push(self, flow: Flow, item: T, now: float) -> None:
        lane, arrival = flow.lane(now), next(self._arrivals)
        if lane not in self._lanes:
            self._lanes[lane] = []
            if lane is not self._unranked:
                heappush(self._order, (lane.rank(now), arrival, lane))
        heappush(self._lanes[lane], (flow.rank(now), arrival, flow, item))

    def pop(self, now: float) -> tuple[Account, Flow, T]:
        """The caller does the work, and charges the flow for it."""
        if (last := self._unranked) and last in self._lanes:
            heappush(self._order, (last.rank(now), next(self._arrivals), last))
        self._unranked = lane = heappop(self._order)[-1]
        _, _, flow, item = heappop(self._lanes[lane])
        if not self._lanes[lane]:
            del self._lanes[lane]
        return lane, flow, item
