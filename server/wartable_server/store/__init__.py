"""Redis, which holds the truth about every room."""

import logging
from typing import Any
from urllib.parse import urlsplit

from redis.asyncio.connection import parse_url

from wartable_server import redis_url
from wartable_server.store import tls
from wartable_server.store.cluster import ClusterStore
from wartable_server.store.contract import RefusedError, StoreError
from wartable_server.store.failure import answered
from wartable_server.store.redis_store import RedisStore
from wartable_server.store.sentinel import SentinelStore
from wartable_server.store.single import SingleStore, client_of

__all__ = ["EVICTS", "StoreError", "may_evict", "open_store"]

log = logging.getLogger(__name__)

EVICTS = "When this Redis is full it deletes games. Set maxmemory-policy to noeviction."
_IF_UNREACHABLE = " Check that it runs there, and whether it needs TLS, which is rediss://."


async def open_store(url: str) -> RedisStore:
    """Connects to one Redis, a Cluster or the primary of some Sentinels, whichever is there."""
    try:
        address = redis_url.parse(url)
        return await _connect(address)
    except StoreError as error:
        cure = "" if isinstance(error, RefusedError) else _IF_UNREACHABLE
        said = _with_server_name(str(error), address)
        raise StoreError(f"Cannot use Redis at {address.where}: {said}.{cure}") from None
    except (ValueError, TypeError):
        # The library's own words could quote a piece of the password.
        raise StoreError(f"The Redis URL is not valid. It looks like {redis_url.FORMS}.") from None


def may_evict(info: dict[str, Any]) -> bool:
    return bool(info.get("maxmemory")) and info.get("maxmemory_policy") != "noeviction"


def _with_server_name(said: str, address: redis_url.RedisAddress) -> str:
    """If it is another node's certificate that does not fit, the URL's host is the name to try."""
    host = urlsplit(address.url).hostname
    if address.server_name or f"'{host}'" in said:
        return said
    return said.replace("ssl_server_name=NAME", f"ssl_server_name={host}")


async def _connect(address: redis_url.RedisAddress) -> RedisStore:
    options: dict[str, Any] = dict(parse_url(address.url))
    if address.server_name:
        options["connection_class"] = tls.expecting(address.server_name)
    if not address.sentinels:
        store = SingleStore(client_of(options))
        info = await _info_of(store)
        if info.get("cluster_enabled"):
            await store.close()
            major = int(str(info["redis_version"]).partition(".")[0])
            return await answered(ClusterStore.open(address, has_sharded_channels=major >= 7))
        if "sentinel_masters" not in info:
            return store
        await store.close()
    store = await SentinelStore.open(address, options)
    await _info_of(store)
    return store


async def _info_of(store: SingleStore) -> dict[str, Any]:
    try:
        info: dict[str, Any] = (await answered(store.run_each([("INFO",)])))[0]
    except BaseException:
        await store.close()
        raise
    if may_evict(info):
        log.warning(EVICTS)
    return info
