"""Commits travel together: all the documents of a shard that are waiting share one round trip."""

import asyncio
import logging
import time
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Protocol

from wartable_server.hub.heartbeat import Peers
from wartable_server.hub.shares import FairQueue, Flow, Share
from wartable_server.hub.turns import Turns
from wartable_server.meter import Meter
from wartable_server.store.contract import Reply, Snapshot, Store, StoreError, Sync, Verdict

log = logging.getLogger(__name__)

MAX_BATCH = 256  # Redis does nothing else while it runs a batch.
# Timed steps go a few at a time, so that a person never waits behind many.
_TIMED_ALONE = 32
_TIMED_BESIDE_PEOPLE = 8
# Beginning a batch may take this many of the loop's budgets, and so may settling it.
_BUDGETS = 2

WINDOW_S = 0.005  # A flip waits for two at most: both on one server, or one on each of two.
SMALL_BATCH = 10  # Fewer rooms than this are worth a second window.
_FULL_ENOUGH = 64
# Busy means writes to this many different rooms within one period.
BUSY_ROOMS = 32
_PERIOD_S = 0.1


class TakesTurns(Protocol):
    """A channel, or a reader of a document."""

    code: str
    peers: Sequence[str]
    payer: Flow

    def begin(self) -> Sync | None: ...

    def settle(self, reply: Reply, dead_servers: Collection[str]) -> None: ...


_Batch = list[tuple[TakesTurns, Sync]]


class _Line:
    """Those who wait to begin. While one batch can take them all, their order does not matter."""

    def __init__(self, turns: Turns) -> None:
        self.new: dict[TakesTurns, None] = {}  # An ordered set.
        self.left_over: set[TakesTurns] = set()
        self._order: FairQueue[TakesTurns] = FairQueue()  # Of those, once for each who has asked.
        self._stopwatch = turns.stopwatch

    def __len__(self) -> int:
        return len(self.new) + len(self.left_over)

    def begin(self, most: int, seconds: float) -> _Batch:
        batch: _Batch = []
        stopwatch = self._stopwatch
        deadline = stopwatch() + seconds
        if self.left_over or len(self.new) > most:
            self._line_up()
            self._begin_in_order(batch, most, deadline)
            return batch
        for channel in list(self.new):
            del self.new[channel]
            _begin(channel, batch)
            if stopwatch() > deadline:
                self._line_up()
                break
        return batch

    def _line_up(self) -> None:
        now = self._stopwatch()
        for channel in self.new:
            self._order.push(channel.payer, channel, now)
        self.left_over.update(self.new)
        self.new.clear()

    def _begin_in_order(self, batch: _Batch, most: int, deadline: float) -> None:
        now = self._stopwatch()
        while self.left_over and len(batch) < most:
            lane, payer, channel = self._order.pop(now)
            if channel in self.left_over:
                self.left_over.remove(channel)
                _begin(channel, batch)
                began_at, now = now, self._stopwatch()
                payer.charge(lane, now, now - began_at)
                if now > deadline:
                    break
        if not self.left_over:
            self._order = FairQueue()


class BatchWindow:
    """A round trip costs as much as several flips, so a busy server lets its next batch fill."""

    def __init__(self, busy_rooms: int = BUSY_ROOMS) -> None:
        self._busy_rooms = busy_rooms
        self._written: set[str] = set()
        self._period_ends_at = 0.0
        self._is_busy = False

    def opens_after(self, batch: Sequence[Sync], waiting: int, now: float) -> bool:
        overdue_s = now - self._period_ends_at
        if overdue_s >= 0:
            self._is_busy = len(self._written) >= self._busy_rooms and overdue_s < _PERIOD_S
            self._period_ends_at = now + _PERIOD_S
            self._written.clear()
        if len(self._written) < self._busy_rooms:
            self._written.update([sync.code for sync in batch if sync.write])
        return self._is_busy and len(batch) + waiting < _FULL_ENOUGH

    async def doze(self) -> None:
        """Blocks the loop on purpose. Waking for each flip is dear, and the flip would only wait
        for the window's end, so the kernel keeps them all until then.
        """
        time.sleep(WINDOW_S)  # noqa: ASYNC251
        await asyncio.sleep(0)  # The loop reads them.


class Committers:
    """One for each shard, so that a frozen node holds up only its own rooms."""

    def __init__(
        self,
        store: Store,
        meter: Meter,
        peers: Peers,
        turns: Turns,
        on_failure: Callable[[str, float], None],
    ) -> None:
        """`on_failure` gets a shard whose whole batch has failed, and the seconds that it took."""
        self.store = store
        self.meter = meter
        self.peers = peers
        self.turns = turns
        self.house = Flow(Share())  # Pays for what nobody has asked for.
        self.unsettled = 0  # Replies that are waiting for their payers' turns.
        self.on_failure = on_failure
        self.window = BatchWindow()
        self.is_closed = False
        self._by_shard: dict[str, Committer] = {}

    def of(self, code: str) -> "Committer":
        shard = self.store.shard_of(code)
        if shard not in self._by_shard:
            self._by_shard[shard] = Committer(shard, self)
        return self._by_shard[shard]

    async def let_batch_fill(self) -> None:
        await asyncio.sleep(0)  # What the last batch has told is written.
        # A doze would hold up a backlog, another shard, and polls, which take many turns each.
        if self.turns.is_free and len(self._by_shard) == 1 and not self.meter.polling_sessions:
            await self.window.doze()
        else:
            await asyncio.sleep(WINDOW_S)

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return [each.task for each in self._by_shard.values() if each.task]

    async def finish(self) -> None:
        """Returns when no commit is under way."""
        while (tasks := self.tasks) or self.unsettled:
            await (asyncio.wait(tasks) if tasks else asyncio.sleep(0))

    def quiet_since(self, moment: float) -> list[str]:
        """A code on each shard of a Cluster that has had no round trip since then."""
        quiet = (each for each in self._by_shard.values() if each.shard and each.began_at < moment)
        return [each.latest_code for each in quiet if each.latest_code]


class Committer:
    def __init__(self, shard: str, shared: Committers) -> None:
        self.shard = shard
        self.task: asyncio.Task[None] | None = None
        self.latest_code = ""  # One that is on this shard, to probe it with.
        self.began_at = 0.0  # The latest round trip.
        self._shared = shared
        self._loop = asyncio.get_running_loop()
        self._urgent, self._timed = _Line(shared.turns), _Line(shared.turns)
        self._budget_s = _BUDGETS * shared.turns.budget_s
        self._is_failing = False

    def add(self, channel: TakesTurns, is_timed: bool) -> None:
        if not is_timed:
            if self._timed.new or self._timed.left_over:
                self._timed.new.pop(channel, None)
                self._timed.left_over.discard(channel)
            self._urgent.new[channel] = None
        elif channel not in self._urgent.new and channel not in self._urgent.left_over:
            self._timed.new[channel] = None
        if self.task is None and not self._shared.is_closed:
            self.task = self._loop.create_task(self._run())

    async def _run(self) -> None:
        try:
            while self._urgent or self._timed:
                if await self._commit_batch():
                    await self._shared.let_batch_fill()
                    if self._may_wait_again():
                        await self._shared.let_batch_fill()
        finally:
            self.task = None

    async def _commit_batch(self) -> bool:
        """Says whether the next should be given time to fill."""
        batch = self._begin_batch()
        if not batch:
            if self._urgent or self._timed:
                await asyncio.sleep(0)
            return False
        syncs = [sync for _, sync in batch]
        replies = await self._round_trip(syncs)
        self._settle_batch(batch, replies, await self._dead_servers_in(replies))
        self._mind_health(replies)
        window, now = self._shared.window, self._loop.time()
        return window.opens_after(syncs, len(self._urgent), now) and not self._timed

    def _may_wait_again(self) -> bool:
        """Not with a shared room, whose flip may wait on the other server too."""
        is_small = len(self._urgent) < SMALL_BATCH and not self._timed
        return is_small and not any(channel.peers for channel in self._urgent.new)

    def _begin_batch(self) -> _Batch:
        batch = self._urgent.begin(MAX_BATCH, self._budget_s)
        if self._timed:
            most = _TIMED_BESIDE_PEOPLE if batch else _TIMED_ALONE
            batch += self._timed.begin(most, self._budget_s / 2)
        return batch

    def _settle_batch(self, batch: _Batch, replies: Sequence[Reply], dead: Collection[str]) -> None:
        """What there is no time for waits for its payer's turn, and the next batch does not."""
        shared, stopwatch = self._shared, self._shared.turns.stopwatch
        deadline = stopwatch() + self._budget_s
        for (channel, _), reply in zip(batch, replies, strict=True):
            if stopwatch() <= deadline:
                _settle(channel, reply, dead)
            else:
                shared.unsettled += 1
                shared.turns.queue(channel.payer, partial(self._settle_late, channel, reply, dead))

    def _settle_late(self, channel: TakesTurns, reply: Reply, dead: Collection[str]) -> None:
        self._shared.unsettled -= 1
        _settle(channel, reply, dead)

    async def _round_trip(self, syncs: Sequence[Sync]) -> Sequence[Reply]:
        self.began_at, self.latest_code = self._loop.time(), syncs[0].code
        try:
            replies = await self._shared.store.sync(syncs)
        except StoreError as error:
            log.debug("A commit failed: %s", error)
        except Exception:
            log.exception("A commit failed, in a way that the store should have caught")
        else:
            self._shared.meter.observe_commit(self._loop.time() - self.began_at)
            return replies
        return [Verdict.UNKNOWN] * len(syncs)

    async def _dead_servers_in(self, replies: Sequence[Reply]) -> Collection[str]:
        """A room may have been left by a server that died. Find out before anyone is welcomed."""
        named = [
            server
            for reply in replies
            if type(reply) is Snapshot and reply.document
            for server in reply.document.servers
        ]
        return await self._shared.peers.dead_among_strangers(named) if named else ()

    def _mind_health(self, replies: Sequence[Reply]) -> None:
        was_failing = self._is_failing
        self._is_failing = all(reply is Verdict.UNKNOWN for reply in replies)
        if self._is_failing and not was_failing:
            self._shared.on_failure(self.shard, self._loop.time() - self.began_at)


def _begin(channel: TakesTurns, batch: _Batch) -> None:
    try:
        if sync := channel.begin():
            batch.append((channel, sync))
    except Exception:
        log.exception("A turn of %s could not begin", channel.code)


def _settle(channel: TakesTurns, reply: Reply, dead_servers: Collection[str]) -> None:
    try:
        channel.settle(reply, dead_servers)
    except Exception:
        log.exception("A turn of %s could not be settled", channel.code)
