"""How often something may be done: token buckets, and those that one address shares."""

import math

from wartable_protocol.errors import Reason, RefusalError
from wartable_server.config import Limits
from wartable_server.hub.shares import Share

# Less than a room, so that one address can hold the biggest tournaments all day.
_ROOMS_FOR_A_TABLE = 1 / 8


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
        "new_rooms",
        "replayed_steps",
        "share",
        "timed_steps",
        "wrong_codes",
    )

    def __init__(self, limits: Limits) -> None:
        self.connections = 0
        self.share = Share()
        self.new_rooms = RateLimit(limits.max_rooms_per_hour, limits.max_rooms_per_hour / 3600)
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

    def pay_for_room(self, now: float) -> None:
        if not self.new_rooms.allows(now):
            raise RefusalError(Reason.TOO_MANY_ROOMS, retry_after_ms=self.new_rooms.wait_ms(now))

    def pay_for_tables(self, count: int, now: float) -> None:
        """Afterwards, so that a class is not stopped half way."""
        self.new_rooms.spend(now, count * _ROOMS_FOR_A_TABLE)

    def refuse_if_deep_in_debt(self, now: float) -> None:
        if wait_ms := self.new_rooms.wait_ms(now, tokens=-self.new_rooms.size):
            raise RefusalError(Reason.TOO_MANY_ROOMS, retry_after_ms=wait_ms)

    def is_as_new(self, now: float) -> bool:
        limits = (self.new_rooms, self.wrong_codes, self.replayed_steps)
        return not self.connections and all(limit.is_full(now) for limit in limits)
