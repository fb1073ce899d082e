"""The store on a Redis Cluster, where a script may touch one slot: one call a room, pipelined."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

from redis.asyncio import RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import MovedError, NoPermissionError

from wartable_server.redis_url import RedisAddress
from wartable_server.store import inbox, script, tls
from wartable_server.store.cluster_inboxes import ClusterInboxes, node_of
from wartable_server.store.contract import RefusedError, Reply, StoreError, Sync, Verdict
from wartable_server.store.failure import TIMEOUT_S, answered
from wartable_server.store.heartbeat import Command
from wartable_server.store.redis_store import RedisStore, address_of
from wartable_server.store.single import NEVER_RETRY

# A heartbeat is kept under each of these hash tags, one in each third of the slots. If it lived on
# one node, that node's trouble would make a server look dead in every room.
_HEARTBEAT_TAGS = (":{b}", ":{c}", ":{a}")


class ClusterStore(RedisStore):
    def __init__(self, client: RedisCluster, *, has_sharded_channels: bool) -> None:
        super().__init__(_HEARTBEAT_TAGS)
        self._client = client
        self._inboxes = ClusterInboxes(client, can_shard=has_sharded_channels)

    @classmethod
    async def open(cls, address: RedisAddress, *, has_sharded_channels: bool) -> Self:
        # Here the client needs timeouts of its own: they are what makes it look for a new primary.
        client = RedisCluster.from_url(
            address.url,
            protocol=2,
            retry=NEVER_RETRY,
            require_full_coverage=False,
            # Keeps the address that was given, which may be all that leads to nodes that moved.
            dynamic_startup_nodes=False,
            socket_timeout=TIMEOUT_S - 1,
            socket_connect_timeout=1,
        )
        if address.server_name:  # The client takes no class of connection as an argument.
            kind = client.connection_kwargs["connection_class"] = tls.expecting(address.server_name)
            for node in client.nodes_manager.startup_nodes.values():
                node.connection_class = kind
        return cls(await client.initialize(), has_sharded_channels=has_sharded_channels)

    def shard_of(self, code: str) -> str:
        node = node_of(self._client, script.room_key(code))
        return node.name if node else ""

    async def beat(self, server: str, ttl_ms: int) -> None:
        await asyncio.gather(super().beat(server, ttl_ms), self._inboxes.ping_silent_nodes())

    async def close(self) -> None:
        await self._inboxes.close()
        await self._client.aclose()

    def connect_to_primaries(self) -> list[AbstractConnection]:
        return [_connect(node) for node in self._client.get_primaries()]

    def connect_to(self, host: str, port: int) -> AbstractConnection:
        return _connect(ClusterNode(host, port, **self._client.connection_kwargs))

    async def publish(self, server: str, text: str | bytes) -> bool:
        await self._inboxes.publish(server, text)
        return True  # A node counts only the subscribers that are its own.

    async def _sync(self, syncs: Sequence[Sync]) -> Sequence[Reply]:
        # A script can reach no sharded channel outside its slot, so the hints go from here.
        replies = await self._sync_one_by_one(syncs, hints=False)
        for sync, reply in zip(syncs, replies, strict=True):
            if sync.write and reply in (Verdict.CURRENT, Verdict.UNKNOWN):
                self._inboxes.hint(sync.code, sync.write.peers)
        return replies

    async def _pipelined(
        self, commands: Sequence[Command], *, raise_on_error: bool = False
    ) -> list[Any]:
        """The client follows MOVED and ASK, which a node gives only for what it has not run."""
        pipeline = self._client.pipeline()
        for command in commands:
            pipeline.execute_command(*command)
        return await pipeline.execute(raise_on_error=raise_on_error)

    def _connect_to_inbox(self, server: str) -> AbstractConnection:
        return _connect(self._inboxes.home_of(server) or self._inboxes.any_node())

    async def _subscribe(self, connection: AbstractConnection, server: str) -> None:
        await super()._subscribe(connection, server)
        home = self._inboxes.home_of(server)
        if home and home.name == address_of(connection):
            await answered(_subscribe_sharded(connection, server))

    def _has_inbox_moved(self, connection: AbstractConnection, server: str) -> bool:
        home = self._inboxes.home_of(server)
        return home is not None and home.name != address_of(connection)

    def _on_inbox_broken(self, connection: AbstractConnection, error: StoreError) -> None:
        super()._on_inbox_broken(connection, error)
        if not isinstance(error, RefusedError):
            self._inboxes.avoid(address_of(connection))


async def _subscribe_sharded(connection: AbstractConnection, server: str) -> None:
    await connection.send_command("SSUBSCRIBE", inbox.channel_of(server))
    # If the slot has moved, the client hears of it at its first SPUBLISH, and we come again.
    # If it is not allowed, the plain channel serves.
    with suppress(MovedError, NoPermissionError):
        await connection.read_response()


def _connect(node: ClusterNode) -> AbstractConnection:
    options: dict[str, Any] = {**node.connection_kwargs, "socket_timeout": None}
    return node.connection_class(**options)
