"""One server's live documents, and what they share: the store, the clock and the dice."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import Any, TypeVar, cast

from wartable_protocol.fields import CODE_LENGTH, CODE_LETTERS
from wartable_server.config import Config
from wartable_server.hub.batch_window import BatchWindow
from wartable_server.hub.clock import Clock
from wartable_server.hub.committer import Committer
from wartable_server.hub.live import Live
from wartable_server.hub.live_room import LiveRoom
from wartable_server.hub.peers import Peers
from wartable_server.hub.pulse import Pulse
from wartable_server.hub.replays import Replays
from wartable_server.hub.tournaments.live import LiveTournament
from wartable_server.hub.upkeep import Upkeep
from wartable_server.meter import Meter
from wartable_server.room.state import Room
from wartable_server.store.contract import COMMIT_ID_BYTES, EmoteNotice, Store, StoreError

L = TypeVar("L", bound=Live[Any, Any])

_DRAIN_S = 3
# A call that took this long to fail met silence, and a second would take as long to tell us so.
_SILENCE_S = 1


class Hub:
    def __init__(
        self,
        store: Store,
        config: Config,
        meter: Meter,
        random_bytes: Callable[[int], bytes] = os.urandom,
    ) -> None:
        self.store = store
        self.config = config
        self.meter = meter
        self.clock = Clock()
        self.server_id = random_bytes(6).hex()
        self.is_healthy = True
        self.is_stopping = False
        self.is_drained = False
        # By kind too, since a request can take a code for another kind's.
        self.lives: dict[tuple[type, str], Live[Any, Any]] = {}
        self.committers: dict[str, Committer] = {}  # By shard.
        self.batch_window = BatchWindow()
        self.peers = Peers(store, self.clock, self.server_id)
        self.pulse = Pulse(self)
        self.replays = Replays()
        self._upkeep = Upkeep(self)
        self._random_bytes = random_bytes
        self._commit_ids = count(int.from_bytes(random_bytes(COMMIT_ID_BYTES)) // 2)

    @property
    def is_idle(self) -> bool:
        return not (self.lives or self.meter.connections)

    def new_code(self) -> str:
        """One that is steered to this worker, where its creator already is."""
        while True:
            number, letters = int.from_bytes(self._random_bytes(16)), len(CODE_LETTERS)
            code = "".join(CODE_LETTERS[number // letters**i % letters] for i in range(CODE_LENGTH))
            if self.config.worker.owns(code):
                return code

    def new_secret(self) -> str:
        return self._random_bytes(32).hex()

    def new_commit_id(self) -> bytes:
        """Not a document's own count, which a Redis that lost writes could reach twice."""
        return next(self._commit_ids).to_bytes(COMMIT_ID_BYTES)

    def live(self, kind: type[L], code: str) -> L:
        """The caller must give it a command or a check. Idle and empty, it is dropped."""
        if (kind, code) not in self.lives:
            self.lives[kind, code] = cast(Callable[[str, Hub], L], kind)(code, self)
            self.meter.rooms = len(self.lives)
            self.pulse.hurry()
        return cast(L, self.lives[kind, code])

    def check(self, code: str) -> None:
        """Has whatever is under this code confirmed against the store."""
        if (LiveTournament, code) in self.lives:
            self.check_tournament(code)
        else:
            self.live(LiveRoom, code).check()

    def check_tournament(self, code: str) -> None:
        self.live(LiveTournament, code).check()

    def hint_to_tournament(self, code: str, table: Room) -> None:
        """Its table has ended. A server that is not told so finds out when it next looks."""
        if (LiveTournament, code) in self.lives:
            self.live(LiveTournament, code).controller.hear_of(table)

    def drop(self, live: Live[Any, Any]) -> None:
        if self.lives.get((type(live), live.code)) is live:
            del self.lives[type(live), live.code]
            self.meter.rooms = len(self.lives)

    def committer_for(self, code: str) -> Committer:
        shard = self.store.shard_of(code)
        if shard not in self.committers:
            self.committers[shard] = Committer(shard, self)
        return self.committers[shard]

    def doubt_shard(self, shard: str, failed_after_s: float) -> None:
        """A whole batch has failed. Those who sent nothing must hear of an outage too."""
        for live in list(self.lives.values()):
            if self.store.shard_of(live.code) != shard:
                continue
            if failed_after_s > _SILENCE_S:
                live.pause()
            else:
                live.check()

    def emote(self, room: LiveRoom, seat: int, emote: str) -> None:
        if room.emote(seat, emote) and room.peers:
            self._upkeep.relay(room.peers, EmoteNotice(room.code, seat, emote))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.pulse.beat()
        async with asyncio.TaskGroup() as group:
            tasks = self._upkeep.start(group)
            try:
                yield
            finally:
                self.is_drained = True
                for task in tasks + self._commits_in_flight():
                    task.cancel()
        # The others now mark our players away, but by then most will be back on one of them.
        with suppress(StoreError, TimeoutError):
            async with asyncio.timeout(1):
                await self.store.retire(self.server_id)

    async def drain(self) -> None:
        """Finishes the commits under way, and starts no more."""
        self.is_stopping = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_S):
                while tasks := self._commits_in_flight():
                    await asyncio.wait(tasks)
        self.is_drained = True

    def _commits_in_flight(self) -> list[asyncio.Task[None]]:
        return [committer.task for committer in self.committers.values() if committer.task]
