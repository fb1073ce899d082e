"""The loops that keep a server's copies in step with the store, when no request does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from itertools import cycle
from typing import TYPE_CHECKING

from wartable_server.hub.live_room import LiveRoom
from wartable_server.store.contract import (
    Changed,
    EmoteNotice,
    Listening,
    Notice,
    RefusedError,
    StoreError,
)

if TYPE_CHECKING:
    from wartable_server.hub.hub import Hub

log = logging.getLogger(__name__)

CHECK_EVERY_S = 5
_CHECK_SLICES = 20
_PROBE_AFTER_S = 1
_RESTART_S = 0.25
_MAX_QUEUED_EMOTES = 1000


class Upkeep:
    def __init__(self, hub: "Hub") -> None:
        self._hub = hub
        self._emotes: asyncio.Queue[tuple[Sequence[str], EmoteNotice]] = asyncio.Queue(
            _MAX_QUEUED_EMOTES
        )

    def start(self, group: asyncio.TaskGroup) -> list[asyncio.Task[None]]:
        loops = (
            self._hub.clock.run,
            self._listen,
            self._hub.pulse.keep_beating,
            self._keep_checking,
            self._keep_probing,
            self._keep_relaying,
        )
        return [group.create_task(self._keep_up(loop)) for loop in loops]

    def relay(self, servers: Sequence[str], notice: EmoteNotice) -> None:
        with suppress(asyncio.QueueFull):
            self._emotes.put_nowait((servers, notice))

    async def _keep_up(self, loop: Callable[[], Awaitable[None]]) -> None:
        while not self._hub.is_drained:
            try:
                await loop()
            except StoreError as error:
                log.debug("%s starts again: %s", loop.__name__, error)
            except Exception:
                log.exception("%s failed, and starts again", loop.__name__)
            await asyncio.sleep(_RESTART_S)

    async def _listen(self) -> None:
        hub, has_worked = self._hub, False
        try:
            async for notice in hub.store.listen(hub.server_id, lambda: not hub.is_idle):
                has_worked = True
                self._hear(notice)
        except StoreError as error:
            if has_worked:
                hub.pulse.hurry()  # This is how an idle server learns that Redis has gone.
            elif isinstance(error, RefusedError):
                await self._wait_after_refusal()
            raise

    async def _wait_after_refusal(self) -> None:
        """Each refusal costs a command, so an idle server asks again only after an outage."""
        hub, has_been_out = self._hub, False
        await asyncio.sleep(CHECK_EVERY_S)
        while hub.is_idle and not (has_been_out and hub.is_healthy):
            has_been_out = has_been_out or not hub.is_healthy
            await asyncio.sleep(_RESTART_S)

    def _hear(self, notice: Notice) -> None:
        hub = self._hub
        match notice:
            case Changed():
                # Even a room that we have let go: it still names us, as it may after Redis lost
                # writes, and only we can put that right.
                for code in notice.codes:
                    hub.check(code)
            case EmoteNotice() if (LiveRoom, notice.code) in hub.lives:
                hub.live(LiveRoom, notice.code).emote(notice.seat, notice.emote)
            case Listening():
                self._check(list(hub.lives))

    async def _keep_checking(self) -> None:
        """A hint can be lost, so every copy is confirmed now and then, a slice at a time."""
        # One that no other server shares expects no hints, so every other round will do.
        for is_full_round in cycle([True, False]):
            keys = [key for key, live in self._hub.lives.items() if is_full_round or live.peers]
            for offset in range(_CHECK_SLICES):
                await asyncio.sleep(CHECK_EVERY_S / _CHECK_SLICES)
                self._check(keys[offset::_CHECK_SLICES])

    def _check(self, keys: Iterable[tuple[type, str]]) -> None:
        for key in keys:
            if live := self._hub.lives.get(key):
                self._hub.peers.keep_an_eye_on(live.peers)
                live.check()

    async def _keep_probing(self) -> None:
        """The heartbeat succeeds while any shard does, so each quiet shard is tried by itself."""
        hub = self._hub
        while True:
            await asyncio.sleep(_PROBE_AFTER_S / 2)
            if not any(live.has_people for live in hub.lives.values()):
                continue
            quiet_since = hub.clock.now() - _PROBE_AFTER_S
            for committer in list(hub.committers.values()):
                if committer.shard and committer.latest_code and committer.began_at < quiet_since:
                    hub.check(committer.latest_code)

    async def _keep_relaying(self) -> None:
        while not self._hub.is_drained:
            servers, notice = await self._emotes.get()
            with suppress(StoreError):
                await self._hub.store.tell(servers, notice)
