"""The store on one Redis, where a whole batch of rooms is one call of the script."""

from collections.abc import Sequence
from typing import Any

from hiredis import pack_command
from redis.asyncio import Redis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, ReadOnlyError

from wartable_server.store import script
from wartable_server.store.contract import Reply, Sync
from wartable_server.store.redis_store import RedisStore, answered


class SingleStore(RedisStore):
    def __init__(self, client: Redis) -> None:
        self._client = client
        # Commits keep a connection to themselves, which spares them the client's own overhead.
        self._commits = self._new_connection()

    def shard_of(self, code: str) -> str:
        return ""

    async def sync(self, syncs: Sequence[Sync]) -> Sequence[Reply]:
        return script.replies(len(syncs), await answered(self._run(script.arguments(syncs))))

    async def close(self) -> None:
        await self._commits.disconnect(nowait=True)
        await self._client.aclose()

    async def _run(self, arguments: Sequence[str | bytes | int]) -> Any:
        connection = self._commits
        # Replaces a connection that Redis has closed, before anything is at stake on it.
        await self._client.connection_pool.ensure_connection(connection)
        try:
            # redis-py's own packing looks at each argument in Python, for a tenth of our CPU.
            packed = pack_command((*script.BY_HASH, *arguments))  # type: ignore[arg-type]
            await connection.send_packed_command(packed)
            try:
                return await connection.read_response()
            except NoScriptError:
                await connection.send_command(*script.IN_FULL, *arguments)
                return await connection.read_response()
        except ReadOnlyError:  # After a failover, the name may lead to a new primary.
            await connection.disconnect(nowait=True)
            raise

    async def _each(self, commands: Sequence[tuple[str | int, ...]]) -> list[Any]:
        async with self._client.pipeline(transaction=False) as pipeline:
            for command in commands:
                pipeline.execute_command(*command)
            try:
                return await pipeline.execute()
            except ReadOnlyError:
                await self._client.connection_pool.disconnect()
                raise

    def _new_connection(self) -> AbstractConnection:
        connection: AbstractConnection = self._client.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        return connection
