"""One Redis process, for what goes to a node rather than to a key."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from redis import Redis
from redis.asyncio.connection import AbstractConnection

from wartable_server.store.redis_store import RedisStore, address_of, ask

_parse_info = Redis().response_callbacks["INFO"]  # This client never connects.


class Node:
    def __init__(self, connection: AbstractConnection) -> None:
        self._connection = connection

    def __str__(self) -> str:
        return address_of(self._connection)

    async def ask(self, *words: str | bytes | int) -> Any:
        return await ask(self._connection, *words)

    async def info(self) -> dict[str, Any]:
        info: dict[str, Any] = _parse_info(await self.ask("INFO"))
        return info


def primaries_of(store: RedisStore) -> AbstractAsyncContextManager[list[Node]]:
    return _closing(store.connect_to_primaries())


@asynccontextmanager
async def _closing(connections: list[AbstractConnection]) -> AsyncIterator[list[Node]]:
    try:
        yield sorted(map(Node, connections), key=str)
    finally:
        for connection in connections:
            await connection.disconnect(nowait=True)


def replicas_of(store: RedisStore, info: dict[str, Any]) -> AbstractAsyncContextManager[list[Node]]:
    """Those that a primary's INFO names."""
    places = [info.get(f"slave{number}") for number in range(info.get("connected_slaves", 0))]
    return _closing([store.connect_to(str(at["ip"]), at["port"]) for at in places if at])
