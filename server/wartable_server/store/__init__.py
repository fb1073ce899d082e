"""Redis, which holds the truth about every room."""

from urllib.parse import urlsplit

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from wartable_server.store.cluster import ClusterStore
from wartable_server.store.contract import StoreError
from wartable_server.store.redis_store import TIMEOUT_S, RedisStore, answered
from wartable_server.store.single import SingleStore

__all__ = ["StoreError", "check_redis", "open_store"]


async def open_store(url: str) -> RedisStore:
    """Connects to one Redis or to a Cluster, whichever is there."""
    try:
        return await _connect(url)
    except StoreError as error:
        parts = urlsplit(url)
        where = parts.netloc.rpartition("@")[2] or parts.path
        raise StoreError(f"Cannot use Redis at {where}: {error}.") from None
    except (ValueError, TypeError):
        # The library's own words could quote a piece of the password.
        raise StoreError(
            "The Redis URL is not valid. It looks like redis://[:PASSWORD@]HOST:PORT, "
            "rediss://… for TLS, or unix:///PATH."
        ) from None


async def check_redis(url: str) -> None:
    await (await open_store(url)).close()


async def _connect(url: str) -> RedisStore:
    never = Retry(NoBackoff(), 0)
    # `answered` keeps the time: on Python 3.11 a socket timeout can swallow a cancellation.
    pool = BlockingConnectionPool.from_url(
        url, protocol=2, retry=never, socket_timeout=None, max_connections=16
    )
    client = Redis.from_pool(pool)
    try:
        info = await answered(client.info("cluster"))
    except BaseException:
        await client.aclose()
        raise
    if not info.get("cluster_enabled"):
        return SingleStore(client)
    await client.aclose()
    # Here the client needs timeouts of its own: they are what makes it look for a new primary.
    cluster = RedisCluster.from_url(
        url,
        protocol=2,
        retry=never,
        require_full_coverage=False,
        socket_timeout=TIMEOUT_S - 1,
        socket_connect_timeout=1,
    )
    await answered(cluster.initialize())
    return ClusterStore(cluster)
