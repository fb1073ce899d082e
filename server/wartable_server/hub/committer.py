"""Commits travel together: all the documents of a shard that are waiting share one round trip."""

import asyncio
import logging
from collections.abc import Collection, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Protocol

from wartable_server.hub.batch_window import SMALL_BATCH, WINDOW_S
from wartable_server.hub.replica import Turn
from wartable_server.store.contract import Reply, Snapshot, StoreError, Sync, Verdict

if TYPE_CHECKING:
    from wartable_server.hub.hub import Hub

log = logging.getLogger(__name__)

MAX_BATCH = 256  # Redis does nothing else while it runs a batch.
# Timed steps go a few at a time, so that a person never waits behind many.
_TIMED_ALONE = 32
_TIMED_BESIDE_PEOPLE = 8


class TakesTurns(Protocol):
    """A live document, or a reader of one."""

    code: str
    peers: Sequence[str]

    def begin(self) -> Turn[Any, Any] | None: ...

    def settle(self, turn: Turn[Any, Any], reply: Reply, dead_servers: Collection[str]) -> None: ...


# A dict as an ordered set.
_Queue = dict[TakesTurns, None]


class Committer:
    def __init__(self, shard: str, hub: "Hub") -> None:
        self.shard = shard
        self.task: asyncio.Task[None] | None = None
        self.latest_code = ""  # One that is on this shard, to probe it with.
        self.began_at = 0.0  # The latest round trip.
        self._hub = hub
        self._loop = asyncio.get_running_loop()
        self._urgent: _Queue = {}
        self._timed: _Queue = {}
        self._is_failing = False

    def add(self, live: TakesTurns, *, is_timed: bool) -> None:
        if not is_timed:
            self._timed.pop(live, None)
            self._urgent[live] = None
        elif live not in self._urgent:
            self._timed[live] = None
        if self.task is None and not self._hub.is_drained:
            self.task = self._loop.create_task(self._run())

    async def _run(self) -> None:
        try:
            while self._urgent or self._timed:
                batch = self._begin_batch()
                if not batch:
                    continue
                syncs = [turn.sync for _, turn in batch]
                replies = await self._round_trip(syncs)
                dead = await self._dead_servers_in(replies)
                for (live, turn), reply in zip(batch, replies, strict=True):
                    try:
                        live.settle(turn, reply, dead)
                    except Exception:
                        log.exception("A turn of %s could not be settled", live.code)
                self._mind_health(replies)
                window, now = self._hub.batch_window, self._loop.time()
                if window.opens_after(syncs, len(self._urgent), now) and not self._timed:
                    await asyncio.sleep(WINDOW_S)
                    if self._may_wait_again():
                        await asyncio.sleep(WINDOW_S)
        finally:
            self.task = None

    def _may_wait_again(self) -> bool:
        """Not with a shared room, whose flip may wait on the other server too."""
        is_small = len(self._urgent) < SMALL_BATCH and not self._timed
        return is_small and not any(live.peers for live in self._urgent)

    def _begin_batch(self) -> list[tuple[TakesTurns, Turn[Any, Any]]]:
        lives = _take(self._urgent, MAX_BATCH)
        lives += _take(self._timed, _TIMED_BESIDE_PEOPLE if lives else _TIMED_ALONE)
        batch = []
        for live in lives:
            try:
                if turn := live.begin():
                    batch.append((live, turn))
            except Exception:
                log.exception("A turn of %s could not begin", live.code)
        return batch

    async def _round_trip(self, syncs: Sequence[Sync]) -> Sequence[Reply]:
        self.began_at, self.latest_code = self._loop.time(), syncs[0].code
        try:
            replies = await self._hub.store.sync(syncs)
        except StoreError as error:
            log.debug("A commit failed: %s", error)
        except Exception:
            log.exception("A commit failed, in a way that the store should have caught")
        else:
            self._hub.meter.observe_commit(self._loop.time() - self.began_at)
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
        return await self._hub.peers.dead_among_strangers(named) if named else ()

    def _mind_health(self, replies: Sequence[Reply]) -> None:
        was_failing = self._is_failing
        self._is_failing = all(reply is Verdict.UNKNOWN for reply in replies)
        if self._is_failing and not was_failing:
            self._hub.doubt_shard(self.shard, self._loop.time() - self.began_at)


def _take(queue: _Queue, most: int) -> list[TakesTurns]:
    taken = list(islice(queue, most))
    for live in taken:
        del queue[live]
    return taken
