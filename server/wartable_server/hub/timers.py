"""Times a room's waits. No deadline is stored, so no two clocks ever have to agree."""

from asyncio import TimerHandle
from collections.abc import Callable

from wartable_server.hub.clock import Clock
from wartable_server.hub.quota import AddressQuota, RateLimit
from wartable_server.room.state import Room, Table
from wartable_server.room.waits import Wait, never_waits, waits_of

# The loop's clock counts whole milliseconds, and a wait must never end early.
_SLACK_S = 0.002


class Timers:
    __slots__ = (
        "_booked",
        "_clock",
        "_deals_at",
        "_game",
        "_never_waits",
        "_on_due",
        "_opened_at",
        "_payer",
        "_running",
        "_step",
        "_table",
        "has_time_limit",
    )

    def __init__(
        self,
        clock: Clock,
        on_due: Callable[[Wait], None],
        payer: Callable[[], AddressQuota | None],
    ) -> None:
        self._payer = payer
        self._booked: RateLimit | None = None  # The share in which a step that is due has a place.
        self._clock = clock
        self._on_due = on_due
        self._running: dict[Wait, TimerHandle] = {}
        self._game = 0
        self._step: int | None = None
        self._opened_at = 0.0
        self._table: Table | None = None  # From which the next two follow.
        self.has_time_limit = False
        self._never_waits = False
        self._deals_at: float | None = None

    def follow(self, room: Room) -> None:
        """Starts the waits that this room has, and drops those that it no longer has."""
        if (match := room.match) and (match.step != self._step or match.deal.number != self._game):
            self._game, self._step = match.deal.number, match.step
            self._opened_at = self._clock.now()
        if room.table is not self._table:  # As after every deal.
            self._table, self._never_waits = room.table, never_waits(room)
            self.has_time_limit = bool(match and match.deal.rules.time_limit)
        if self._running or not self._never_waits:
            self._run(waits_of(room))

    def elapsed_ms(self, step: int) -> int:
        """How long this step has been open, not counting a stall or what came before one."""
        if step != self._step:
            return 0
        return round((self._clock.now() - max(self._opened_at, self._clock.resumed_at)) * 1000)

    def countdown_ms(self) -> int | None:
        """What is left of a party's countdown, if one is being timed here."""
        now = self._clock.now()
        if self._deals_at is None or self._clock.resumed_within(1):
            return None
        return max(0, round((self._deals_at - now) * 1000))

    def clear(self) -> None:
        for wait in list(self._running):
            self._cancel(wait)
        self._step = None

    def _run(self, waits: list[Wait]) -> None:
        for wait in [wait for wait in self._running if wait not in waits]:
            self._cancel(wait)
        for wait in waits:
            if wait not in self._running:
                self._start(wait, self._opened_at if wait.is_pace else self._clock.now())

    def _start(self, wait: Wait, since: float) -> None:
        due = since + wait.ms / 1000 + (_SLACK_S if wait.ms else 0)
        if wait.is_countdown:
            self._deals_at = since + wait.ms / 1000
        self._running[wait] = self._clock.loop.call_at(due, self._ring, wait, since)

    def _ring(self, wait: Wait, since: float) -> None:
        now = self._clock.now()
        if self._clock.resumed_at > since:
            self._start(wait, self._clock.resumed_at)
            return
        if wait.is_pace and not self._booked and (quota := self._payer()):
            self._booked = quota.timed_steps
            if delay_s := self._booked.book(now):
                self._running[wait] = self._clock.loop.call_later(delay_s, self._ring, wait, since)
                return
        self._booked = self._deals_at = None
        del self._running[wait]
        self._on_due(wait)

    def _cancel(self, wait: Wait) -> None:
        self._running.pop(wait).cancel()
        self._deals_at = None
        if self._booked:
            self._booked.spend(self._clock.now(), -1)
            self._booked = None
