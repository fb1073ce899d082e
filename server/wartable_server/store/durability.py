"""What is lost when Redis restarts, as far as Redis will say."""

import asyncio
from enum import Enum
from typing import Any

from wartable_server.store.contract import RefusedError, StoreError
from wartable_server.store.node import Node, primaries_of
from wartable_server.store.redis_store import RedisStore

_CURE = "set appendonly to yes and appendfsync to always"


class Durability(Enum):
    """In words for the operator, from the best to the worst."""

    EVERY_WRITE = "Games are kept."
    SYNCED_LATER = (
        "Games outlast a restart of Redis, but a crash or a power cut can lose the latest moves: "
        "set appendfsync to always."
    )
    SYNC_UNKNOWN = (
        "Games outlast a restart of Redis, but it does not say how often it syncs its disk: "
        "unless appendfsync is always, a crash or a power cut can lose the latest moves."
    )
    SNAPSHOTS = (
        f"Redis saves only snapshots, so a crash loses every move since the last one: {_CURE}."
    )
    UNKNOWN = (
        "Redis does not say what it saves, so its restart may lose every game: "
        "check that appendonly is yes and appendfsync is always."
    )
    SNAPSHOTS_AT_BEST = (
        "Redis keeps no append-only file, so its restart can lose every move since its last "
        f"snapshot, or every game if it takes none: {_CURE}."
    )
    NOTHING = f"Redis saves nothing, so every game is lost when it restarts: {_CURE}."


async def durability_of(store: RedisStore) -> Durability:
    """On a Cluster, that of its worst primary."""
    async with primaries_of(store) as nodes:
        found = await asyncio.gather(*map(_durability_of_node, nodes))
    return max(found, key=list(Durability).index, default=Durability.UNKNOWN)


async def _durability_of_node(node: Node) -> Durability:
    try:
        match await _has_append_only_file(node):
            case True:
                by_sync = {b"always": Durability.EVERY_WRITE, None: Durability.SYNC_UNKNOWN}
                return by_sync.get(await _setting(node, "appendfsync"), Durability.SYNCED_LATER)
            case False:
                by_plan = {b"": Durability.NOTHING, None: Durability.SNAPSHOTS_AT_BEST}
                return by_plan.get(await _setting(node, "save"), Durability.SNAPSHOTS)
            case _:
                return Durability.UNKNOWN
    except StoreError:
        return Durability.UNKNOWN


async def _has_append_only_file(node: Node) -> bool | None:
    if setting := await _setting(node, "appendonly"):
        return setting == b"yes"
    info = await node.info()
    # While Redis loads that file, INFO says that it has none.
    return None if info.get("loading") or "aof_enabled" not in info else bool(info["aof_enabled"])


async def _setting(node: Node, name: str) -> bytes | None:
    """None if Redis will not say. Hosted services refuse CONFIG, and our own user lacks it."""
    try:
        reply: list[Any] = await node.ask("CONFIG", "GET", name)
    except RefusedError:
        return None
    return reply[1] if reply else None
