"""A Redis of one shard or several, and the unreliable way to it from each server."""

import asyncio
from collections import defaultdict, deque
from zlib import crc32

from wartable_server.store.contract import Changed, Listening, StoreError, Verdict
from wartable_server.store.failure import TIMEOUT_S

LATEST_S = 8  # No call is on its way for longer.
_UNSAVED_WRITES = 6


class Redis:
    def __init__(self, world, keyspace, shards):
        self.keyspace = keyspace
        self.shards = [f"redis{number}" for number in range(shards)]
        self.inboxes = {}
        self.down = set()
        self.authors = {}  # The store that sent each write, by commit id.
        self._world = world
        self._frozen = {}  # For each frozen shard, the calls that wait in its sockets.
        self._heartbeats = {}
        self._recent_rooms = deque(maxlen=_UNSAVED_WRITES)

    def shard_of(self, key):
        return self.shards[crc32(key.encode()) % len(self.shards)]

    def freeze(self, shard):
        self._frozen.setdefault(shard, [])

    def stop(self, shard):
        self.down.add(shard)
        for inbox in list(self.inboxes.values()):
            if inbox.shard == shard:
                inbox.cut()

    def recover(self, shard):
        self.down.discard(shard)
        for call in self._frozen.pop(shard, ()):
            call()

    def save(self):
        """What it has now, it will never forget."""
        self._recent_rooms.clear()

    def forget_writes(self):
        if self._recent_rooms:
            self.keyspace.rooms = self._world.dice.choice(self._recent_rooms)
            self._recent_rooms.clear()

    def receive(self, shard, call):
        if shard in self._frozen:
            self._frozen[shard].append(call)
        else:
            call()

    def sync(self, syncs):
        if any(sync.write for sync in syncs):
            self._recent_rooms.append(dict(self.keyspace.rooms))
        replies, hints = self.keyspace.sync(syncs)
        for server, codes in hints.items():
            self.publish(server, Changed(codes))
        return replies

    def publish(self, server, notice):
        if (inbox := self.inboxes.get(server)) and not self._world.strikes("lost hint", inbox.name):
            inbox.put(notice)

    def beat(self, server, ttl_ms):
        self._heartbeats[server] = self._world.now + ttl_ms / 1000

    def is_beating(self, server):
        return self._heartbeats.get(server, 0) > self._world.now


class Inbox:
    """One subscription."""

    def __init__(self, store, server, shard):
        self.name, self.shard = store.name, shard
        self.notices = asyncio.Queue()
        self._store, self._server = store, server

    def put(self, notice, delay_s=0):
        store = self._store
        store.world.after(delay_s + store.lag_s(), store.loop.deliver, self._arrive, notice)

    def cut(self, noticed_after_s=0):
        if self._store.redis.inboxes.get(self._server) is self:
            del self._store.redis.inboxes[self._server]
            self.put(None, noticed_after_s)

    def _arrive(self, notice):
        self.notices.put_nowait(notice)


class SimulatedStore:
    """One server's `Store`."""

    def __init__(self, world, redis, loop, name):
        self.world, self.redis, self.loop, self.name = world, redis, loop, name
        self.is_cut_off = False
        self.writes_since_welcome = defaultdict(set)  # Commit ids, by room.
        self._most_lag_s = world.dice.choice((0.001, 0.003, 0.01, 0.03, 0.1))

    def lag_s(self):
        return self.world.dice.uniform(0, self._most_lag_s)

    def shard_of(self, code):
        return self.redis.shard_of(code)

    async def sync(self, syncs):
        def run():
            # On a Cluster, one room of a batch can fail alone.
            failed = syncs[-1] if self.world.strikes("failed slot", self.name) else None
            reached = [sync for sync in syncs if sync is not failed]
            replies = self.redis.sync(reached)
            if self.world.strikes("repeated call", self.name):
                replies = self.redis.sync(reached)
            self.world.note(self.name, "syncs", *zip(reached, replies, strict=True))
            return [*replies, Verdict.UNKNOWN] if failed else replies

        for sync in syncs:
            if sync.write:
                self.redis.authors[sync.write.commit_id] = self
                self.writes_since_welcome[sync.code].add(sync.write.commit_id)
        return await self._call(run, *[sync.code for sync in syncs])

    async def beat(self, server, ttl_ms):
        await self._call(lambda: self.redis.beat(server, ttl_ms), server)

    async def beat_idly(self, server, ttl_ms, turn):
        await self.beat(server, ttl_ms)

    def doubt(self):
        pass

    async def retire(self, server):
        await self.beat(server, 0)

    async def beating(self, servers):
        return await self._call(lambda: list(filter(self.redis.is_beating, servers)), *servers)

    async def tell(self, servers, notice):
        await self._call(lambda: [self.redis.publish(s, notice) for s in servers], *servers)

    async def send_parcel(self, server, parcel):
        await self._call(lambda: self.redis.publish(server, parcel), server)
        return True

    async def listen(self, server, is_needed):
        inbox = Inbox(self, server, self.redis.shard_of(server))
        await self._call(lambda: None, server)
        self.redis.inboxes[server] = inbox
        try:
            yield Listening()
            while notice := await inbox.notices.get():
                yield notice
            raise StoreError("the subscription broke")
        finally:
            inbox.cut()

    async def _call(self, run, *keys):
        world, redis = self.world, self.redis
        shards = sorted({redis.shard_of(key) for key in keys})
        answer = self.loop.create_future()

        def settle(result):
            if not answer.done():
                answer.set_result(result)

        def execute():
            result = run() if redis.down.isdisjoint(shards) else StoreError("connection refused")
            if world.strikes("reset after call", self.name):
                result = StoreError("connection reset")
            if not (self.is_cut_off or world.strikes("lost reply", self.name)):
                world.after(self._travel_s("slow reply"), self.loop.deliver, settle, result)

        if world.strikes("reset before call lands", self.name):
            world.after(self.lag_s(), self.loop.deliver, settle, StoreError("connection reset"))
            world.after(world.dice.uniform(0, 1), redis.receive, shards[0], execute)
        elif not (self.is_cut_off or world.strikes("lost call", self.name)):
            world.after(self._travel_s("slow call"), redis.receive, shards[0], execute)
        deadline = self.loop.call_later(TIMEOUT_S, settle, StoreError("no answer"))
        try:
            result = await answer
        finally:
            deadline.cancel()
        if isinstance(result, StoreError):
            world.note(self.name, f"gives up on a call: {result}")
            raise result
        return result

    def _travel_s(self, mishap):
        if self.world.strikes(mishap, self.name):
            return self.world.dice.uniform(0, self.world.dice.choice((0.5, LATEST_S)))
        return self.lag_s()
