"""Inboxes on a Cluster, where a plain PUBLISH is carried to every node.

So an inbox is a sharded channel, which only its own node hears of. It is a plain channel too, for
when that node is down and for Redis 6, which has no sharded ones.
"""

import asyncio
import random
from collections.abc import Awaitable, Iterable
from contextlib import suppress

from redis.asyncio import RedisCluster
from redis.asyncio.cluster import ClusterNode
from redis.exceptions import SlotNotCoveredError

from wartable_server.store import inbox
from wartable_server.store.contract import RefusedError, StoreError
from wartable_server.store.failure import answered

_LAST_HINTS_S = 1


class ClusterInboxes:
    def __init__(self, client: RedisCluster, *, can_shard: bool) -> None:
        self._client = client
        self._can_shard = can_shard
        self._silent: set[str] = set()  # Nodes that are left alone until they answer a ping.
        self._unsent: dict[str, set[str]] = {}  # For each server, the codes to be hinted to it.
        self._senders: set[asyncio.Task[None]] = set()

    def home_of(self, server: str) -> ClusterNode | None:
        """The node of this server's sharded channel, if that is of any use now."""
        node = node_of(self._client, inbox.channel_of(server)) if self._can_shard else None
        return node if node and node.name not in self._silent else None

    def any_node(self) -> ClusterNode:
        nodes = self._client.get_primaries()
        if not nodes:
            raise StoreError("no node of the cluster is known")
        return random.choice([node for node in nodes if node.name not in self._silent] or nodes)

    def avoid(self, node_name: str) -> None:
        self._silent.add(node_name)

    async def ping_silent_nodes(self) -> None:
        await asyncio.gather(*map(self._ping, self._silent))

    async def publish(self, server: str, text: str | bytes) -> None:
        channel = inbox.channel_of(server)
        if home := self.home_of(server):
            with suppress(StoreError):
                # Through the client, which learns from a MOVED where the channel has gone.
                if await self._call(home, self._client.execute_command("SPUBLISH", channel, text)):
                    return
        node = self.any_node()
        await self._call(node, node.execute_command("PUBLISH", channel, text))

    def hint(self, code: str, servers: Iterable[str]) -> None:
        """Does not wait: a slow node must not hold up the rooms of the others."""
        for server in servers:
            if server not in self._unsent:
                self._senders.add(sender := asyncio.create_task(self._send_hints(server)))
                sender.add_done_callback(self._senders.discard)
            self._unsent.setdefault(server, set()).add(code)

    async def close(self) -> None:
        if self._senders:
            _, unfinished = await asyncio.wait(self._senders, timeout=_LAST_HINTS_S)
            for sender in unfinished:
                sender.cancel()

    async def _send_hints(self, server: str) -> None:
        try:
            while codes := self._unsent[server]:
                self._unsent[server] = set()
                with suppress(StoreError):
                    await self.publish(server, inbox.changed_text(codes))
        finally:
            del self._unsent[server]

    async def _call(self, node: ClusterNode, call: Awaitable[object]) -> object:
        try:
            return await answered(call)
        except RefusedError:
            raise
        except StoreError:
            self.avoid(node.name)
            raise

    async def _ping(self, node_name: str) -> None:
        with suppress(StoreError):
            if node := self._client.get_node(node_name=node_name):
                await answered(node.execute_command("PING"))
            self._silent.discard(node_name)


def node_of(client: RedisCluster, key: str) -> ClusterNode | None:
    try:
        return client.get_node_from_key(key)
    except SlotNotCoveredError:
        return None
