"""One server's live rooms, and the chores that keep them in step with the store."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from itertools import cycle

from wartable_protocol.fields import CODE_LENGTH, CODE_LETTERS
from wartable_protocol.messages import Emoted
from wartable_server.config import Config
from wartable_server.hub.clock import Clock
from wartable_server.hub.committer import Committer
from wartable_server.hub.live_room import LiveRoom
from wartable_server.hub.peers import HEARTBEAT_TTL_S, Peers
from wartable_server.hub.rest import Rest
from wartable_server.meter import Meter
from wartable_server.store.contract import (
    COMMIT_ID_BYTES,
    Changed,
    EmoteNotice,
    Listening,
    Notice,
    Store,
    StoreError,
)

log = logging.getLogger(__name__)

BEAT_EVERY_S = 1
CHECK_EVERY_S = 5
_CHECK_SLICES = 20
_RELISTEN_S = 0.25
_DRAIN_S = 3
_MAX_QUEUED_EMOTES = 1000


class Hub:
    def __init__(
        self,
        store: Store,
        config: Config,
        meter: Meter,
        random_bytes: Callable[[int], bytes] = os.urandom,
    ) -> None:
        self.config = config
        self.meter = meter
        self.clock = Clock()
        self.server_id = random_bytes(6).hex()
        self.is_healthy = True
        self.is_stopping = False
        self.rooms: dict[str, LiveRoom] = {}
        self._store = store
        self._random_bytes = random_bytes
        self._peers = Peers(store, self.clock, self.server_id)
        self._rest = Rest()
        self._committers: dict[str, Committer] = {}
        self._is_drained = False
        self._emotes: asyncio.Queue[tuple[list[str], EmoteNotice]] = asyncio.Queue(
            _MAX_QUEUED_EMOTES
        )

    def new_code(self) -> str:
        number, letters = int.from_bytes(self._random_bytes(16)), len(CODE_LETTERS)
        return "".join(CODE_LETTERS[number // letters**i % letters] for i in range(CODE_LENGTH))

    def new_secret(self) -> str:
        return self._random_bytes(32).hex()

    def new_commit_id(self) -> bytes:
        """Random, not a count: a Redis that lost writes can reach the same count twice."""
        return self._random_bytes(COMMIT_ID_BYTES)

    def room(self, code: str) -> LiveRoom:
        """The caller must give it a job or a check. With no work and no people, it is dropped."""
        if code not in self.rooms:
            self.rooms[code] = LiveRoom(code, self)
            self.meter.rooms = len(self.rooms)
        return self.rooms[code]

    def drop(self, room: LiveRoom) -> None:
        if self.rooms.get(room.code) is room:
            del self.rooms[room.code]
            self.meter.rooms = len(self.rooms)

    def schedule(self, room: LiveRoom) -> None:
        if self._is_drained:
            return
        shard = self._store.shard_of(room.code)
        if shard not in self._committers:
            self._committers[shard] = Committer(self._store, self._peers, self._rest, self.meter)
        self._committers[shard].add(room)

    def emote(self, room: LiveRoom, seat: int, emote: str) -> None:
        room.audience.tell(Emoted(seat, emote))
        if room.peers and not self._emotes.full():
            self._emotes.put_nowait((room.peers, EmoteNotice(room.code, seat, emote)))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self._beat()
        async with asyncio.TaskGroup() as group:
            chores = (
                self.clock.run,
                self._listen,
                self._keep_beating,
                self._keep_checking,
                self._relay,
            )
            tasks = [group.create_task(chore()) for chore in chores]
            try:
                yield
            finally:
                self._is_drained = True
                for task in tasks + self._commits_in_flight():
                    task.cancel()
        # The others now mark our players away, but by then most will be back on one of them.
        with suppress(StoreError, TimeoutError):
            async with asyncio.timeout(1):
                await self._store.retire(self.server_id)

    async def drain(self) -> None:
        """Finishes the commits under way, and starts no more."""
        self.is_stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_S):
                while tasks := self._commits_in_flight():
                    await asyncio.wait(tasks)
        self._is_drained = True

    def _commits_in_flight(self) -> list[asyncio.Task[None]]:
        return [committer.task for committer in self._committers.values() if committer.task]

    async def _listen(self) -> None:
        while not self._is_drained:
            with suppress(StoreError):
                async for notice in self._store.listen(self.server_id):
                    self._hear(notice)
            await asyncio.sleep(_RELISTEN_S)

    def _hear(self, notice: Notice) -> None:
        match notice:
            case Changed():
                # Even a room that we have let go: it still names us, as it may after Redis lost
                # writes, and only we can put that right.
                for code in notice.codes:
                    self.room(code).check()
            case EmoteNotice() if room := self.rooms.get(notice.code):
                room.audience.tell(Emoted(notice.seat, notice.emote))
            case Listening():
                self._check(list(self.rooms))

    async def _keep_beating(self) -> None:
        while not self._is_drained:
            await asyncio.sleep(BEAT_EVERY_S)
            await self._beat()
            if self.is_healthy and (dead := await self._peers.newly_dead()):
                self._forget(dead)

    def _forget(self, dead_servers: Collection[str]) -> None:
        for room in list(self.rooms.values()):
            room.forget_servers(dead_servers)

    async def _beat(self) -> None:
        was_healthy = self.is_healthy
        try:
            await self._store.beat(self.server_id, HEARTBEAT_TTL_S * 1000)
            self.is_healthy = True
        except StoreError as error:
            self.is_healthy = False
            if was_healthy:
                log.warning("Redis is not available, so games are paused: %s", error)
        if self.is_healthy and not was_healthy:
            log.warning("Redis is back, and games go on")
            self.clock.start_over()
        if self.is_healthy != was_healthy:
            self._check(list(self.rooms))

    async def _keep_checking(self) -> None:
        """A hint can be lost, so every room is confirmed now and then, a slice at a time."""
        # A room that no other server shares expects no hints, so every other round will do.
        for all_rooms in cycle([True, False]):
            codes = [code for code, room in self.rooms.items() if all_rooms or room.peers]
            for offset in range(_CHECK_SLICES):
                await asyncio.sleep(CHECK_EVERY_S / _CHECK_SLICES)
                self._check(codes[offset::_CHECK_SLICES])

    def _check(self, codes: list[str]) -> None:
        for code in codes:
            if room := self.rooms.get(code):
                self._peers.keep_an_eye_on(room.peers)
                room.check()

    async def _relay(self) -> None:
        while not self._is_drained:
            servers, notice = await self._emotes.get()
            with suppress(StoreError):
                await self._store.tell(servers, notice)
