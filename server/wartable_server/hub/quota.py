"""How often something may be done: token buckets, and those that one address shares."""

import math
from collections import deque

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.config import Limits
from wartable_server.hub.holdings import Holdings
from wartable_server.hub.shares import Share

# So that one address can hold the biggest tournaments all day.
_TABLES_FOR_A_ROOM = 8
# By default, as many as the address has connections to keep empty ones open with.
_RESERVE_HOURS = 5


class RateLimit:
    """Refills at a steady rate, up to its size. Spending can run it into debt."""

    __slots__ = ("_at", "_per_s", "_tokens", "size")

    def __init__(self, size: float, per_s: float) -> None:
        self.size = self._tokens = size
        self._per_s = per_s
        self._at = -math.inf

    def spend(self, now: float, tokens: float = 1) -> float:
        """Returns what is left."""
        refilled = self._tokens + (now - self._at) * self._per_s
        self._at = now
        self._tokens = left = (refilled if refilled < self.size else self.size) - tokens
        return left

    def allows(self, now: float) -> bool:
        """Spends a token, if there is one."""
        is_allowed = self.spend(now, 0) >= 1
        self._tokens -= is_allowed
        return is_allowed

    def book(self, now: float, tokens: float = 1) -> float:
        """Spends them in any case, and returns the seconds until they are earned."""
        return max(0, -self.spend(now, tokens) / self._per_s)

    def wait_ms(self, now: float, tokens: float = 1) -> int:
        """How long until there are this many tokens; 0 if there are now."""
        return max(0, math.ceil((tokens - self.spend(now, 0)) / self._per_s * 1000))

    def is_full(self, now: float) -> bool:
        return self.spend(now, 0) >= self.size


class AddressQuota:
    """What all the connections from one address have between them."""

    __slots__ = (
        "connections",
        "documents",
        "from_reserve",
        "holdings",
        "new_rooms",
        "new_tables",
        "replayed_steps",
        "reserve",
        "share",
        "timed_steps",
        "wrong_codes",
        "wrong_words",
    )

    def __init__(self, limits: Limits) -> None:
        self.connections = 0
        self.holdings = Holdings(limits.max_held_bytes_per_address)
        # Its people's shares of what they keep open. Only size counts there, so its clock stands.
        self.documents = Holdings(limits.max_held_bytes_per_address // 2, lambda: 0)
        self.share = Share()
        self.new_rooms = RateLimit(limits.max_rooms_per_hour, limits.max_rooms_per_hour / 3600)
        rooms = limits.max_rooms_per_hour
        self.new_tables = RateLimit(rooms * _TABLES_FOR_A_ROOM, rooms * _TABLES_FOR_A_ROOM / 3600)
        # For classes and tournaments alone, once the rooms are used up.
        self.reserve = RateLimit(rooms * _RESERVE_HOURS, rooms / 3600)
        self.from_reserve: deque[str] = deque()  # The codes of those that may still be empty.
        self.wrong_words: dict[str, RateLimit] = {}  # By class.
        self.wrong_codes = RateLimit(
            limits.max_wrong_codes_per_minute, limits.max_wrong_codes_per_minute / 60
        )
        # With a small burst, so that rooms which fell due together are spread out.
        self.timed_steps = RateLimit(
            limits.max_timed_steps_per_s / 10, limits.max_timed_steps_per_s
        )
        self.replayed_steps = RateLimit(
            limits.max_replayed_steps_per_s * 5, limits.max_replayed_steps_per_s
        )

    def pay_for_room(self, now: float, *, is_tournament: bool) -> RateLimit:
        """Returns what it was paid from."""
        purses = (self.new_rooms, self.reserve) if is_tournament else (self.new_rooms,)
        for purse in purses:
            if purse.allows(now):
                return purse
        wait_ms = min(purse.wait_ms(now) for purse in purses)
        raise RefusalError(Reason.TOO_MANY_ROOMS, retry_after_ms=wait_ms)

    def pay_for_tables(self, count: int, now: float) -> None:
        """With what there is, since a debt would fall on the next class."""
        self.new_tables.spend(now, min(count, self.new_tables.spend(now, 0)))

    def allows_wrong_word(self, code: str, now: float) -> bool:
        if code not in self.wrong_words:
            self.wrong_words = {c: w for c, w in self.wrong_words.items() if not w.is_full(now)}
            # By the hour, or a patient guesser would get through the words in a few lessons.
            self.wrong_words[code] = RateLimit(self.wrong_codes.size, self.wrong_codes.size / 3600)
        return self.wrong_words[code].allows(now)

    def is_as_new(self, now: float) -> bool:
        limits = [self.new_rooms, self.new_tables, self.reserve, self.replayed_steps]
        limits += [self.wrong_codes, *self.wrong_words.values()]
        is_in_use = self.connections or self.holdings.total
        return not is_in_use and all(limit.is_full(now) for limit in limits)
