"""Redis, which holds the truth about every room."""

import logging
from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from wartable_server.store.cluster import ClusterStore
from wartable_server.store.contract import StoreError
from wartable_server.store.redis_store import TIMEOUT_S, RedisStore, answered
from wartable_server.store.single import SingleStore

__all__ = ["StoreError", "open_store"]

log = logging.getLogger(__name__)

_NEVER = Retry(NoBackoff(), 0)


async def open_store(url: str) -> RedisStore:
    """Connects to one Redis or to a Cluster, whichever is there."""
    try:
        parts = urlsplit(url)
        if parts.scheme != "unix" and url.count("@") > parts.netloc.count("@"):
            raise ValueError("A piece of the password would be taken for the address")
        return await _connect(url)
    except StoreError as error:
        where = parts.netloc.rpartition("@")[2] or parts.path
        raise StoreError(f"Cannot use Redis at {where}: {error}.") from None
    except (ValueError, TypeError):
        # The library's own words could quote a piece of the password.
        raise StoreError(
            "The Redis URL is not valid. It looks like redis://[:PASSWORD@]HOST:PORT, "
            "rediss://… for TLS, or unix:///PATH."
        ) from None


async def _connect(url: str) -> RedisStore:
    # `answered` keeps the time: on Python 3.11 a socket timeout can swallow a cancellation.
    pool = BlockingConnectionPool.from_url(
        url, protocol=2, retry=_NEVER, socket_timeout=None, max_connections=16
    )
    client = Redis.from_pool(pool)
    try:
        info = await answered(client.info())
    except BaseException:
        await client.aclose()
        raise
    if info.get("maxmemory") and info.get("maxmemory_policy") != "noeviction":
        log.warning("When this Redis is full it deletes games. Set maxmemory-policy to noeviction.")
    if not info.get("cluster_enabled"):
        return SingleStore(client)
    await client.aclose()
    return ClusterStore(await answered(_connect_to_cluster(url)))


async def _connect_to_cluster(url: str) -> RedisCluster:
    # Here the client needs timeouts of its own: they are what makes it look for a new primary.
    cluster = RedisCluster.from_url(
        url,
        protocol=2,
        retry=_NEVER,
        require_full_coverage=False,
        socket_timeout=TIMEOUT_S - 1,
        socket_connect_timeout=1,
    )
    return await cluster.initialize()
