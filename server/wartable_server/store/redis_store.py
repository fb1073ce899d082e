"""What a single Redis and a Cluster have in common: heartbeats, the inbox, and failing."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Collection, Sequence
from typing import Any, TypeVar

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisClusterException, RedisError

from wartable_server.store.contract import (
    Changed,
    EmoteNotice,
    Listening,
    Notice,
    Reply,
    StoreError,
    Sync,
)

TIMEOUT_S = 3
_QUIET_S = 2

T = TypeVar("T")


async def answered(call: Awaitable[T]) -> T:
    """Gives a call to Redis a deadline, and one way to fail."""
    try:
        async with asyncio.timeout(TIMEOUT_S):
            return await call
    except TimeoutError:
        raise StoreError(f"no answer in {TIMEOUT_S} seconds") from None
    except (RedisError, RedisClusterException, OSError) as error:
        raise StoreError(str(error).rstrip(".") or type(error).__name__) from None


class RedisStore(ABC):
    """No call is ever retried: after a lost reply, only the hub can tell what is safe."""

    @abstractmethod
    def shard_of(self, code: str) -> str: ...

    @abstractmethod
    async def sync(self, syncs: Sequence[Sync]) -> Sequence[Reply]: ...

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _each(self, commands: Sequence[tuple[str | int, ...]]) -> list[Any]:
        """Runs commands whose second word is a key or a channel, in one round trip."""

    @abstractmethod
    def _new_connection(self) -> AbstractConnection: ...

    async def beat(self, server: str, ttl_ms: int) -> None:
        await answered(self._each([("SET", _heartbeat(server), 1, "PX", ttl_ms)]))

    async def retire(self, server: str) -> None:
        await answered(self._each([("DEL", _heartbeat(server))]))

    async def beating(self, servers: Collection[str]) -> Collection[str]:
        found = await answered(self._each([("EXISTS", _heartbeat(s)) for s in servers]))
        return [server for server, exists in zip(servers, found, strict=True) if exists]

    async def tell(self, servers: Collection[str], notice: EmoteNotice) -> None:
        text = f"emote {notice.code} {notice.seat} {notice.emote}"
        await answered(self._each([("PUBLISH", _inbox(server), text) for server in servers]))

    async def listen(self, server: str) -> AsyncIterator[Notice]:
        # A bare connection, because redis-py's PubSub would reconnect without telling us.
        connection = self._new_connection()
        try:
            await answered(connection.send_command("SUBSCRIBE", _inbox(server)))
            await answered(connection.read_response())
            yield Listening()
            while True:
                heard = await answered(connection.read_response(timeout=_QUIET_S))
                if heard is None:  # Quiet, or silently dead?
                    await answered(connection.send_command("PING"))
                    heard = await answered(connection.read_response())
                if heard[0] == b"message" and (notice := _notice_in(heard[2])):
                    yield notice
        finally:
            await connection.disconnect(nowait=True)


def _heartbeat(server: str) -> str:
    return f"wartable:server:{server}"


def _inbox(server: str) -> str:
    return f"wartable:inbox:{server}"


def _notice_in(message: bytes) -> Notice | None:
    match message.decode("ascii", "replace").split():
        case ["changed", *codes]:
            return Changed(codes)
        case ["emote", code, seat, emote] if seat.isdigit():
            return EmoteNotice(code, int(seat), emote)
    return None
