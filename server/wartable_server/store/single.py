"""The store on one Redis, where a whole batch of rooms is one call of the script."""

import logging
from collections.abc import Sequence
from typing import Any

from hiredis import pack_command
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import AbstractConnection, Connection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ClusterCrossSlotError, NoScriptError, ReadOnlyError, ResponseError

from wartable_server.store import inbox, script
from wartable_server.store.contract import Reply, Sync
from wartable_server.store.failure import answered
from wartable_server.store.heartbeat import Command
from wartable_server.store.redis_store import RedisStore

log = logging.getLogger(__name__)

NEVER_RETRY = Retry(NoBackoff(), 0)
SHARDED = "This Redis is sharded behind its one address, so each room has a call of its own."


def client_of(options: dict[str, Any]) -> Redis:
    # `answered` keeps the time: on Python 3.11 a socket timeout can swallow a cancellation.
    options = {"protocol": 2, "retry": NEVER_RETRY, "socket_timeout": None, **options}
    return Redis.from_pool(BlockingConnectionPool(**{"max_connections": 16, **options}))


class SingleStore(RedisStore):
    def __init__(self, client: Redis) -> None:
        super().__init__()
        self.is_sharded = False
        self._use(client)

    def shard_of(self, code: str) -> str:
        return ""

    async def close(self) -> None:
        await self._commits.disconnect(nowait=True)
        await self._client.aclose()

    async def run_each(self, commands: Sequence[Command]) -> list[Any]:
        try:
            return await super().run_each(commands)
        except ReadOnlyError:  # After a failover, the name may lead to a new primary.
            await self._client.connection_pool.disconnect()
            raise

    def connect_to_primaries(self) -> list[AbstractConnection]:
        return [self._new_connection()]

    def connect_to(self, host: str, port: int) -> AbstractConnection:
        pool = self._client.connection_pool
        options = {**pool.connection_kwargs, "host": host, "port": port}
        kind = Connection if options.pop("path", None) else pool.connection_class
        return kind(**options)

    async def publish(self, server: str, text: str | bytes) -> bool:
        [hearers] = await answered(self.run_each([("PUBLISH", inbox.channel_of(server), text)]))
        return bool(hearers) or self.is_sharded  # A shard may count only its own.

    def _use(self, client: Redis) -> None:
        self._client = client
        # Commits keep a connection to themselves, which spares them the client's own overhead.
        self._commits = self._new_connection()

    async def _sync(self, syncs: Sequence[Sync]) -> Sequence[Reply]:
        if not self.is_sharded:
            result = await answered(self._run_together(script.arguments(syncs)))
            if result is not None:
                return script.replies(syncs, result)
            log.info(SHARDED)
            self.is_sharded = True
        return await self._sync_one_by_one(syncs)

    async def _run_together(self, arguments: Sequence[str | bytes | int]) -> Any:
        """None if Redis ran nothing, because the rooms are on different shards."""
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
        except ReadOnlyError:
            await connection.disconnect(nowait=True)
            raise
        except ResponseError as error:
            if isinstance(error, ClusterCrossSlotError) or "CROSSSLOT" in str(error):
                return None
            raise

    async def _pipelined(
        self, commands: Sequence[Command], *, raise_on_error: bool = False
    ) -> list[Any]:
        async with self._client.pipeline(transaction=False) as pipeline:
            for command in commands:
                pipeline.execute_command(*command)
            return await pipeline.execute(raise_on_error)

    def _connect_to_inbox(self, server: str) -> AbstractConnection:
        return self._new_connection()

    def _new_connection(self) -> AbstractConnection:
        connection: AbstractConnection = self._client.connection_pool.make_connection()  # type: ignore[no-untyped-call]
        return connection
