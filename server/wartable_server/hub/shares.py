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
_MOST_CODES = 2048  # A table for every two children in a school, and as many again.
_TRIFLE_S = 0.0002  # About what a move costs.
# A person sends one thing, or a few together. More without a gap is a backlog.
_LONGEST_SPARSE_RUN = 3
_GAP_S = 0.25  # Any less may only be the time that we took to read more.

# Someone who is on their way in sends a ping and a request, and may have to try again.
_MOST_ASKED_OUTSIDE = 4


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


class Lane(Account):
    """Among lanes that are all busy, one at twice the price gets half the time."""

    __slots__ = ("price",)

    def __init__(self, price: float) -> None:
        super().__init__()
        self.price = price


class Share:
    """An address's lanes. New sockets cost nothing to make, so they have one to themselves.

    A child needs a new one for each table, though. So those that name a place where somebody at
    the address has been, or has been sent, are expected, and wait apart from the rest.
    """

    __slots__ = ("backlogged", "codes", "expected", "seated", "unseated")

    def __init__(self) -> None:
        self.seated, self.expected = Lane(price=1), Lane(price=1)
        self.unseated, self.backlogged = Lane(price=2), Lane(price=8)
        self.codes: dict[str, None] = {}  # Of those places, the latest last.

    def expect(self, code: str) -> None:
        self.codes.pop(code, None)
        self.codes[code] = None
        if len(self.codes) > _MOST_CODES:
            del self.codes[next(iter(self.codes))]


class Flow(Account):
    """One connection's account."""

    __slots__ = (
        *("_backlogged_until", "asked_outside", "came_at"),
        *("is_expected", "is_seated", "run", "share"),
    )

    def __init__(self, share: Share, code: str = "", came_at: float = math.inf) -> None:
        """`code` is the place that it says it has come for."""
        super().__init__()
        self.share = share
        self.is_expected = code in share.codes
        self.came_at = came_at  # Only while it is new, and on its way in.
        self.is_seated = False  # It is in a room or a tournament, with a key.
        self.run = 0  # The pieces of work done for it since it last had none waiting.
        self.asked_outside = 0  # Its requests since it was last let into a room or a tournament.
        self._backlogged_until = -math.inf

    @property
    def is_loitering(self) -> bool:
        return self.asked_outside > _MOST_ASKED_OUTSIDE

    @property
    def party(self) -> Lane:
        """An address's players are one, and its strangers another."""
        return self.share.seated if self.is_seated else self.share.unseated

    def lane(self, now: float) -> Lane:
        if self.run > _LONGEST_SPARSE_RUN or now < self._backlogged_until or self.is_loitering:
            return self.share.backlogged
        if self.is_seated:
            return self.share.seated
        return self.share.expected if self.is_expected else self.share.unseated

    def rank_in(self, lane: Lane, now: float) -> float:
        """Getting in takes several turns, and a newcomer queues only once for them all."""
        rank = self.rank(now)
        return rank if lane is self.share.backlogged else min(rank, self.came_at)

    def follow_on_from(self, dial: "Flow") -> None:
        self.is_expected, self.came_at = dial.is_expected, dial.came_at

    def note_entry(self, *, has_key: bool) -> None:
        self.is_seated, self.asked_outside, self.came_at = has_key, 0, math.inf

    def charge(self, lane: Lane, now: float, seconds: float) -> None:
        """`lane` is the one that it waited in, which the work may have moved it out of."""
        self.add(now, seconds)
        lane.add(now, seconds * lane.price)
        if self.run > _LONGEST_SPARSE_RUN:
            self._backlogged_until = now + _GAP_S


class FairQueue(Generic[T]):
    def __init__(self) -> None:
        self._lanes: dict[Lane, list[tuple[float, int, Flow, T]]] = {}  # Each is a heap.
        self._order: list[tuple[float, int, Lane]] = []  # So is this.
        self._unranked: Lane | None = None  # Served last, and ranked again once it has paid.
        self._arrivals = count()

    def __bool__(self) -> bool:
        return bool(self._lanes)

    def push(self, flow: Flow, item: T, now: float) -> None:
        lane, arrival = flow.lane(now), next(self._arrivals)
        if lane not in self._lanes:
            self._lanes[lane] = []
            if lane is not self._unranked:
                heappush(self._order, (lane.rank(now), arrival, lane))
        heappush(self._lanes[lane], (flow.rank_in(lane, now), arrival, flow, item))

    def pop(self, now: float) -> tuple[Lane, Flow, T]:
        """The caller does the work, and charges the flow for it."""
        if (last := self._unranked) and last in self._lanes:
            heappush(self._order, (last.rank(now), next(self._arrivals), last))
        self._unranked = lane = heappop(self._order)[-1]
        _, _, flow, item = heappop(self._lanes[lane])
        if not self._lanes[lane]:
            del self._lanes[lane]
        return lane, flow, item
