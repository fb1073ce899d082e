"""Commits travel together: all the rooms of a shard that are waiting share one round trip."""

import asyncio
import logging
from collections import deque
from collections.abc import Sequence

from wartable_server.hub.live_room import LiveRoom
from wartable_server.hub.peers import Peers
from wartable_server.hub.rest import Rest
from wartable_server.meter import Meter
from wartable_server.store.contract import Reply, Snapshot, Store, StoreError, Sync, Verdict
from wartable_server.store.format import UNREADABLE

log = logging.getLogger(__name__)

MAX_BATCH = 256  # Redis does nothing else while it runs a batch.


class Committer:
    def __init__(self, store: Store, peers: Peers, rest: Rest, meter: Meter) -> None:
        self._store = store
        self._peers = peers
        self._rest = rest
        self._meter = meter
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[LiveRoom] = deque()
        self.task: asyncio.Task[None] | None = None

    def add(self, room: LiveRoom) -> None:
        self._waiting.append(room)
        if self.task is None:
            self.task = self._loop.create_task(self._run())

    async def _run(self) -> None:
        try:
            while self._waiting:
                rooms, syncs = self._next_batch()
                if syncs:
                    await self._commit(rooms, syncs)
                    if self._rest.is_due_after(syncs, len(self._waiting)):
                        await self._rest.take()
        finally:
            self.task = None

    def _next_batch(self) -> tuple[list[LiveRoom], list[Sync]]:
        rooms: list[LiveRoom] = []
        syncs: list[Sync] = []
        while self._waiting and len(syncs) < MAX_BATCH:
            room = self._waiting.popleft()
            try:
                if sync := room.prepare():
                    rooms.append(room)
                    syncs.append(sync)
            except Exception:
                _contain(room)
        return rooms, syncs

    async def _commit(self, rooms: list[LiveRoom], syncs: list[Sync]) -> None:
        began = self._loop.time()
        replies: Sequence[Reply]
        self._rest.commits_in_flight += 1
        try:
            replies = await self._store.sync(syncs)
            self._meter.observe_commit(self._loop.time() - began)
        except StoreError as error:
            log.debug("A commit failed: %s", error)
            replies = [Verdict.UNKNOWN] * len(syncs)
        finally:
            self._rest.commits_in_flight -= 1
        # A room may have been left by a server that died. Find out before anyone is welcomed.
        named = [
            presence.server
            for reply in replies
            if type(reply) is Snapshot and reply.room
            for presence in reply.room.table.presence
        ]
        dead = await self._peers.dead_among_strangers(named) if named else ()
        for room, reply in zip(rooms, replies, strict=True):
            try:
                room.settle(reply, dead)
            except Exception:
                _contain(room)


def _contain(room: LiveRoom) -> None:
    """Whatever is wrong with one room must not stop the others."""
    log.exception("Room %s failed, and is set aside until its next check", room.code)
    room.settle(UNREADABLE)
