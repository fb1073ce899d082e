"""The store on a Redis Cluster, where a script may touch one slot: one call a room, pipelined."""

from collections.abc import Sequence
from typing import Any

from redis.asyncio import RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, SlotNotCoveredError

from wartable_server.store import script
from wartable_server.store.contract import Reply, StoreError, Sync, Verdict
from wartable_server.store.redis_store import RedisStore, answered


class ClusterStore(RedisStore):
    def __init__(self, client: RedisCluster) -> None:
        self._client = client

    def shard_of(self, code: str) -> str:
        try:
            node = self._client.get_node_from_key(script.room_key(code))
        except SlotNotCoveredError:
            node = None
        return node.name if node else ""

    async def sync(self, syncs: Sequence[Sync]) -> Sequence[Reply]:
        results = await answered(self._run([script.arguments([sync]) for sync in syncs]))
        return [
            Verdict.UNKNOWN if isinstance(result, Exception) else script.replies(1, result)[0]
            for result in results
        ]

    async def close(self) -> None:
        await self._client.aclose()

    async def _run(self, calls: Sequence[Sequence[str | bytes | int]]) -> list[Any]:
        results = await self._pipelined([(*script.BY_HASH, *call) for call in calls])
        unrun = [i for i, result in enumerate(results) if isinstance(result, NoScriptError)]
        rerun = await self._pipelined([(*script.IN_FULL, *calls[i]) for i in unrun])
        for i, result in zip(unrun, rerun, strict=True):
            results[i] = result
        return results

    async def _each(self, commands: Sequence[tuple[str | int, ...]]) -> list[Any]:
        return await self._pipelined(commands, raise_on_error=True)

    async def _pipelined(
        self, commands: Sequence[tuple[Any, ...]], *, raise_on_error: bool = False
    ) -> list[Any]:
        """The client follows MOVED and ASK, which a node gives only for what it has not run."""
        pipeline = self._client.pipeline()
        for command in commands:
            pipeline.execute_command(*command)
        return await pipeline.execute(raise_on_error=raise_on_error)

    def _new_connection(self) -> AbstractConnection:
        # What is published on one node is heard on all, so any of them will do.
        if not self._client.get_nodes():
            raise StoreError("no node of the cluster is known")
        node = self._client.get_random_node()
        options: dict[str, Any] = {**node.connection_kwargs, "socket_timeout": None}
        return node.connection_class(**options)
