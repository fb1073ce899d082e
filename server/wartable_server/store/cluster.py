"""The store on a Redis Cluster, where a script may touch one slot: one call a room, pipelined."""

import asyncio
import logging
import random
from collections.abc import Collection, Sequence
from typing import Any

from redis.asyncio import RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, SlotNotCoveredError

from wartable_server.store import script
from wartable_server.store.contract import Reply, StoreError, Sync, Verdict
from wartable_server.store.redis_store import RedisStore, answered

log = logging.getLogger(__name__)

# A heartbeat is kept under each of these hash tags, one in each third of the slots. If it lived on
# one node, that node's trouble would make a server look dead in every room.
_HEARTBEAT_TAGS = (":{b}", ":{c}", ":{a}")


class ClusterStore(RedisStore):
    def __init__(self, client: RedisCluster) -> None:
        self._client = client
        self._answering: Sequence[str] = _HEARTBEAT_TAGS  # Where a heartbeat last got through.

    def shard_of(self, code: str) -> str:
        node = self._node_of(script.room_key(code))
        return node.name if node else ""

    async def sync(self, syncs: Sequence[Sync]) -> Sequence[Reply]:
        results = await answered(self._run([script.arguments([sync]) for sync in syncs]))
        return [
            Verdict.UNKNOWN if isinstance(result, Exception) else script.replies(1, result)[0]
            for result in results
        ]

    async def beat(self, server: str, ttl_ms: int) -> None:
        """Succeeds while any part of the cluster does: no other server would fare better."""
        beat = super().beat
        failures = await asyncio.gather(
            *(beat(server + tag, ttl_ms) for tag in _HEARTBEAT_TAGS), return_exceptions=True
        )
        answering = [tag for tag, bad in zip(_HEARTBEAT_TAGS, failures, strict=True) if not bad]
        failure = next(filter(None, failures), None)
        if failure and not answering:
            raise failure
        if len(answering) < len(self._answering):
            log.warning("Part of the Redis Cluster is not available, so its games are paused")
        self._answering = answering

    async def retire(self, server: str) -> None:
        for tag in self._answering:
            await super().retire(server + tag)

    async def beating(self, servers: Collection[str]) -> Collection[str]:
        missing = list(servers)
        for tag in self._answering:
            found = await super().beating([server + tag for server in missing])
            missing = [server for server in missing if server + tag not in found]
        return [server for server in servers if server not in missing]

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

    def _node_of(self, key: str) -> ClusterNode | None:
        try:
            return self._client.get_node_from_key(key)
        except SlotNotCoveredError:
            return None

    def _new_connection(self) -> AbstractConnection:
        # What is published on one node is heard on all, so any that answers will do.
        node = self._node_of(random.choice(self._answering))
        if node is None:
            raise StoreError("no node of the cluster is known")
        options: dict[str, Any] = {**node.connection_kwargs, "socket_timeout": None}
        return node.connection_class(**options)
