"""What every kind of Redis has in common: heartbeats, the inbox, and knowing of a failure."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Collection, Sequence
from typing import Any

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError

from wartable_server.advice import Advice
from wartable_server.store import inbox, script
from wartable_server.store.contract import (
    EmoteNotice,
    Listening,
    Notice,
    Parcel,
    RefusedError,
    Reply,
    StoreError,
    Sync,
    Verdict,
)
from wartable_server.store.failure import RIGHTS, FullError, answered, explained
from wartable_server.store.heartbeat import Command, HeartbeatKey

log = logging.getLogger(__name__)

_QUIET_S = 2


class RedisStore(ABC):
    """No call is ever retried: after a lost reply, only the hub can tell what is safe."""

    def __init__(self, heartbeat_tags: Sequence[str] = ("",)) -> None:
        self._heartbeats = [HeartbeatKey(self.run_each, tag) for tag in heartbeat_tags]
        self._answering = self._heartbeats  # The copies that last got through.
        self._failure: StoreError | None = StoreError("nothing has been tried yet")
        self._no_channels = Advice(log)
        self._partly_down = Advice(log)

    @abstractmethod
    def shard_of(self, code: str) -> str: ...

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    def connect_to_primaries(self) -> list[AbstractConnection]:
        """A new connection to each node that holds rooms, for the caller to close."""

    @abstractmethod
    def connect_to(self, host: str, port: int) -> AbstractConnection:
        """The same, to any other node that takes our password."""

    @abstractmethod
    async def publish(self, server: str, text: str | bytes) -> bool:
        """False if it is sure that nobody heard."""

    @abstractmethod
    async def _sync(self, syncs: Sequence[Sync]) -> Sequence[Reply]: ...

    @abstractmethod
    async def _pipelined(
        self, commands: Sequence[Command], *, raise_on_error: bool = False
    ) -> list[Any]: ...

    @abstractmethod
    def _connect_to_inbox(self, server: str) -> AbstractConnection: ...

    async def run_each(self, commands: Sequence[Command]) -> list[Any]:
        """Runs commands that each name one key, in one round trip. Raises as redis-py does."""
        return await self._pipelined(commands, raise_on_error=True)

    async def sync(self, syncs: Sequence[Sync]) -> Sequence[Reply]:
        try:
            return await self._sync(syncs)
        except StoreError as error:
            self._failure = error
            raise

    async def beat(self, server: str, ttl_ms: int) -> None:
        """Succeeds while any part of a Cluster does: no other server would fare better."""
        after, self._failure = self._failure, None
        failures = await asyncio.gather(
            *(copy.send(server, ttl_ms, after) for copy in self._heartbeats), return_exceptions=True
        )
        answering = [copy for copy, bad in zip(self._heartbeats, failures, strict=True) if not bad]
        if failure := next(filter(None, failures), None):
            if not isinstance(failure, StoreError):
                raise failure
            if not answering:
                self._failure = failure
                raise failure
            self._partly_down.give(
                "Part of the Redis Cluster is not available, so its games are paused: %s", failure
            )
        self._answering = answering

    async def beat_idly(self, server: str, ttl_ms: int, turn: int) -> None:
        """Renews one copy of the heartbeat, or probes, by turns: one command while all is well."""
        turn %= len(self._answering) + 1
        try:
            if not self._failure:
                copy = self._answering[turn - 1]
                return await (copy.send(server, ttl_ms) if turn else copy.probe())
        except StoreError as error:
            self._failure = error
            if len(self._heartbeats) == 1 and not isinstance(error, RefusedError):
                raise  # There is no other node to ask, and to ask again would double the wait.
        return await self.beat(server, ttl_ms)

    def doubt(self) -> None:
        self._failure = FullError("it may be full")  # The failure that gets the strictest trial.

    async def retire(self, server: str) -> None:
        for copy in self._answering:
            await copy.stop(server)

    async def beating(self, servers: Collection[str]) -> Collection[str]:
        missing = list(servers)
        for copy in self._answering:
            found = await copy.found_of(missing)
            missing = [server for server in missing if server not in found]
        return [server for server in servers if server not in missing]

    async def tell(self, servers: Collection[str], notice: EmoteNotice) -> None:
        for server in servers:
            await self.publish(server, inbox.emote_text(notice))

    async def send_parcel(self, server: str, parcel: Parcel) -> bool:
        return await self.publish(server, inbox.parcel_text(parcel))

    async def listen(
        self, server: str, is_needed: Callable[[], bool] = lambda: True
    ) -> AsyncGenerator[Notice, None]:
        # A bare connection, because redis-py's PubSub would reconnect without telling us.
        connection = self._connect_to_inbox(server)
        try:
            await self._open_inbox(connection, server)
            yield Listening()
            while not (is_needed() and self._has_inbox_moved(connection, server)):
                heard = await answered(connection.read_response(timeout=_QUIET_S))
                if heard is None and is_needed():  # Quiet, or silently dead?
                    await answered(connection.send_command("PING"))
                    heard = await answered(connection.read_response())
                match heard:
                    case [b"message" | b"smessage", _, text] if notice := inbox.notice_in(text):
                        yield notice
                    case [b"sunsubscribe", *_]:
                        break
        except StoreError as error:
            self._on_inbox_broken(connection, error)
            raise
        finally:
            await connection.disconnect(nowait=True)
        raise StoreError("the inbox has moved to another node")

    async def _sync_one_by_one(self, syncs: Sequence[Sync], *, hints: bool = True) -> list[Reply]:
        """For where a script may touch only one shard: a call for each room, pipelined."""
        replies: list[Reply] = []
        calls = [script.arguments([sync], hints=hints) for sync in syncs]
        results = await answered(self._run_scripts(calls))
        for sync, result in zip(syncs, results, strict=True):
            if isinstance(result, Exception):
                self._failure = explained(result)
                replies.append(Verdict.UNKNOWN)
            else:
                replies += script.replies([sync], result)
        return replies

    async def _run_scripts(self, calls: Sequence[Sequence[str | bytes | int]]) -> list[Any]:
        results = await self._pipelined([(*script.BY_HASH, *call) for call in calls])
        unrun = [i for i, result in enumerate(results) if isinstance(result, NoScriptError)]
        rerun = await self._pipelined([(*script.IN_FULL, *calls[i]) for i in unrun])
        for i, result in zip(unrun, rerun, strict=True):
            results[i] = result
        return results

    async def _open_inbox(self, connection: AbstractConnection, server: str) -> None:
        try:
            await self._subscribe(connection, server)
        except RefusedError as refusal:
            self._advise_on_channels(refusal)
            raise
        try:
            # A commit does not report a hint that was refused, so try one here.
            await self.publish(server, "hello")
        except RefusedError as refusal:
            self._advise_on_channels(refusal)

    def _advise_on_channels(self, refusal: RefusedError) -> None:
        if RIGHTS in str(refusal):
            self._no_channels.give(inbox.NO_CHANNELS)

    async def _subscribe(self, connection: AbstractConnection, server: str) -> None:
        await ask(connection, "SUBSCRIBE", inbox.channel_of(server))

    def _has_inbox_moved(self, connection: AbstractConnection, server: str) -> bool:
        return False

    def _on_inbox_broken(self, connection: AbstractConnection, error: StoreError) -> None:
        if not isinstance(error, RefusedError):
            self._failure = self._failure or error


async def ask(connection: AbstractConnection, *words: str | bytes | int) -> Any:
    """One command on a bare connection, and its reply as Redis gave it."""
    await answered(connection.send_command(*words))
    return await answered(connection.read_response())


def address_of(connection: AbstractConnection) -> str:
    place = dict(connection.repr_pieces())  # type: ignore[no-untyped-call]
    return str(place.get("path") or f"{place['host']}:{place['port']}")
