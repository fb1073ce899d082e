"""One server's channels, and the loops that keep them in step with the store when nobody asks."""

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import count, cycle

from wartable_server.config import Config
from wartable_server.hub.channel import Channels, Services
from wartable_server.hub.clock import Clock
from wartable_server.hub.committer import Committers
from wartable_server.hub.heartbeat import Heartbeat, Peers
from wartable_server.hub.link import Link
from wartable_server.hub.quota import AddressQuota
from wartable_server.hub.replays import Replays
from wartable_server.hub.room_channel import RoomChannel
from wartable_server.hub.session import Directory, Session
from wartable_server.hub.tournament_channel import TournamentChannel
from wartable_server.hub.turns import Turns
from wartable_server.meter import Meter
from wartable_server.room.state import Room
from wartable_server.store.contract import (
    COMMIT_ID_BYTES,
    Changed,
    EmoteNotice,
    Listening,
    Notice,
    Parcel,
    RefusedError,
    Store,
    StoreError,
)

log = logging.getLogger(__name__)

CHECK_EVERY_S = 5
_CHECK_SLICES = 20
_PROBE_AFTER_S = 1
_RESTART_S = 0.25
_DRAIN_S = 3
# A call that took this long to fail met silence, and a second would take as long to tell us so.
_SILENCE_S = 1
_MAX_QUEUED_EMOTES = 1000

AnyChannel = RoomChannel | TournamentChannel


class Hub:
    def __init__(
        self,
        store: Store,
        config: Config,
        meter: Meter,
        random_bytes: Callable[[int], bytes] = os.urandom,
        calendar: Callable[[], float] = time.time,
        stopwatch: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.store = store
        self.config = config
        self.meter = meter
        self.clock = clock = Clock(calendar)
        self.turns = Turns(config.limits.max_turn_ms / 1000, stopwatch)
        self.server_id = random_bytes(6).hex()
        self.peers = Peers(store, clock, self.server_id)
        self.heartbeat = Heartbeat(store, clock, self.server_id, config.worker, self)
        self.committers = Committers(store, meter, self.peers, self.turns, self._doubt_shard)
        # Not a document's own count, which a Redis that lost writes could reach twice.
        commit_ids = count(int.from_bytes(random_bytes(COMMIT_ID_BYTES)) // 2)
        self.services = services = Services(
            *(self.server_id, config, meter, clock, self.turns, self.committers),
            new_secret=lambda: random_bytes(32).hex(),
            new_commit_id=lambda: next(commit_ids).to_bytes(COMMIT_ID_BYTES),
        )
        replays = Replays(clock, self.turns)
        self.rooms = Channels(lambda code: RoomChannel(code, services, replays, self), self._count)
        self.tournaments = Channels(
            lambda code: TournamentChannel(code, services, self.rooms), self._count
        )
        self._directory = Directory(self.rooms, self.tournaments, lambda: self.is_healthy)
        self.on_parcel: Callable[[Parcel], None] = lambda parcel: None
        self._emotes: asyncio.Queue[tuple[Sequence[str], EmoteNotice]] = asyncio.Queue(
            _MAX_QUEUED_EMOTES
        )

    def new_session(self, link: Link, quota: AddressQuota) -> Session:
        """For a transport to hand its client's requests to."""
        return Session(link, quota, self.services, self._directory)

    @property
    def channels(self) -> list[AnyChannel]:
        return [*self.rooms, *self.tournaments]

    @property
    def is_idle(self) -> bool:
        meter = self.meter
        return not (self.rooms or self.tournaments or meter.connections or meter.relayed_polls)

    @property
    def is_healthy(self) -> bool:
        return self.heartbeat.is_healthy

    @property
    def is_stopping(self) -> bool:
        return self.services.is_stopping

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.heartbeat.beat()
        loops = (self.clock.run, self._listen, self._beat, self._check, self._probe, self._relay)
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._keep_up(loop)) for loop in loops]
            try:
                yield
            finally:
                self.committers.is_closed = True
                for task in tasks + self.committers.tasks:
                    task.cancel()
        # The others now mark our players away, but by then most will be back on one of them.
        with suppress(StoreError, TimeoutError):
            async with asyncio.timeout(1):
                await self.store.retire(self.server_id)

    async def drain(self) -> None:
        """Finishes the commits under way, and starts no more."""
        self.services.is_stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_S):
                await self.committers.finish()
        self.committers.is_closed = True

    # What the layers below report.

    def relay(self, servers: Sequence[str], notice: EmoteNotice) -> None:
        with suppress(asyncio.QueueFull):
            self._emotes.put_nowait((servers, notice))

    def table_has_ended(self, tournament: str, table: Room) -> None:
        """A server that is not told so finds out when it next looks."""
        if channel := self.tournaments.get(tournament):
            channel.controller.hear_of(table)

    def check_tournament(self, code: str) -> None:
        self.tournaments.open(code).check()

    def store_has_failed(self) -> None:
        for channel in self.channels:
            channel.pause()

    def store_is_back(self) -> None:
        self.clock.start_over()
        self._confirm(self.channels)

    def _doubt_shard(self, shard: str, failed_after_s: float) -> None:
        """A whole batch has failed. Those who sent nothing must hear of an outage too."""
        for channel in self.channels:
            if self.store.shard_of(channel.code) != shard:
                continue
            if failed_after_s > _SILENCE_S:
                channel.pause()
            else:
                channel.check()

    def _count(self) -> None:
        before, self.meter.rooms = self.meter.rooms, len(self.rooms) + len(self.tournaments)
        if self.meter.rooms > before:
            self.heartbeat.hurry()

    # The loops.

    async def _keep_up(self, loop: Callable[[], Awaitable[None]]) -> None:
        while not self.committers.is_closed:
            try:
                await loop()
            except StoreError as error:
                log.debug("%s starts again: %s", loop.__name__, error)
            except Exception:
                log.exception("%s failed, and starts again", loop.__name__)
            await asyncio.sleep(_RESTART_S)

    async def _beat(self) -> None:
        while not self.committers.is_closed:
            await self.heartbeat.wait()
            await self.heartbeat.beat()
            if not self.meter.rooms:
                self.peers.forget_all()
            elif self.is_healthy:
                self._forget_servers(await self.peers.newly_dead())

    def _forget_servers(self, dead: Collection[str]) -> None:
        for channel in self.channels if dead else ():
            channel.forget_servers(dead)

    async def _listen(self) -> None:
        has_worked = False
        try:
            async for notice in self.store.listen(self.server_id, lambda: not self.is_idle):
                has_worked = True
                self._hear(notice)
        except StoreError as error:
            if has_worked:
                self.heartbeat.hurry()  # This is how an idle server learns that Redis has gone.
            elif isinstance(error, RefusedError):
                await self._wait_after_refusal()
            raise

    async def _wait_after_refusal(self) -> None:
        """Each refusal costs a command, so an idle server asks again only after an outage."""
        has_been_out = False
        await asyncio.sleep(CHECK_EVERY_S)
        while self.is_idle and not (has_been_out and self.is_healthy):
            has_been_out = has_been_out or not self.is_healthy
            await asyncio.sleep(_RESTART_S)

    def _hear(self, notice: Notice) -> None:
        match notice:
            case Changed():
                # Even a room that we have let go: it still names us, as it may after Redis lost
                # writes, and only we can put that right.
                for code in notice.codes:
                    self._check_code(code)
            case EmoteNotice() if room := self.rooms.get(notice.code):
                room.emote(notice.seat, notice.emote)
            case Parcel():
                self.on_parcel(notice)
            case Listening():
                self._confirm(self.channels)

    async def _check(self) -> None:
        """A hint can be lost, so every copy is confirmed now and then, a slice at a time."""
        # One that no other server shares expects no hints, so every other round will do.
        for is_full_round in cycle([True, False]):
            codes = [each.code for each in self.channels if is_full_round or each.peers]
            for offset in range(_CHECK_SLICES):
                await asyncio.sleep(CHECK_EVERY_S / _CHECK_SLICES)
                for code in codes[offset::_CHECK_SLICES]:
                    self._confirm(filter(None, (self.rooms.get(code), self.tournaments.get(code))))

    def _confirm(self, channels: Iterable[AnyChannel]) -> None:
        for channel in channels:
            self.peers.keep_an_eye_on(channel.peers)
            channel.check()

    def _check_code(self, code: str) -> None:
        (self.tournaments.get(code) or self.rooms.open(code)).check()

    async def _probe(self) -> None:
        """The heartbeat succeeds while any shard does, so each quiet shard is tried by itself."""
        while True:
            await asyncio.sleep(_PROBE_AFTER_S / 2)
            quiet = self.committers.quiet_since(self.clock.now() - _PROBE_AFTER_S)
            if quiet and any(channel.audience.members for channel in self.channels):
                for code in quiet:
                    self._check_code(code)

    async def _relay(self) -> None:
        while not self.committers.is_closed:
            servers, notice = await self._emotes.get()
            with suppress(StoreError):
                await self.store.tell(servers, notice)
