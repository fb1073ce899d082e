"""One server process, from its first connection to its last."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeVar

from wartable_server.config import Config
from wartable_server.hub.heartbeat import Heartbeat
from wartable_server.hub.hub import Hub
from wartable_server.meter import Meter
from wartable_server.net.admission import Admission
from wartable_server.net.http_turns import HttpTurns
from wartable_server.net.polling.switchboard import Switchboard
from wartable_server.net.proxy_advice import ProxyAdvice
from wartable_server.net.registry import Registry
from wartable_server.net.server import Server
from wartable_server.net.steering import Inbox
from wartable_server.site import create_site
from wartable_server.site.polls import with_polls
from wartable_server.store import open_store
from wartable_server.store.durability import durability_of
from wartable_server.sweep import sweeping
from wartable_server.tunnel_load import watching_tunnel

T = TypeVar("T")


def run(main: Coroutine[Any, Any, T]) -> T:
    # A flip makes many short-lived objects and no cycles, so the collector can look less often.
    # Everyone waits while it looks, though, so its second generation is kept small.
    gc.freeze()
    gc.set_threshold(10_000, 3, 60)
    gc.enable()
    if sys.platform == "win32":
        return asyncio.run(main)
    import uvloop

    return uvloop.run(main)


async def serve(
    config: Config,
    listeners: Sequence[socket.socket],
    inboxes: Sequence[Inbox],
    stop: asyncio.Event,
    meter: Meter,
    on_ready: Callable[[Heartbeat, str], None],
) -> None:
    """Serves until `stop` is set. Raises StoreError if Redis cannot be reached at the start."""
    store = await open_store(config.redis_url)
    try:
        # For the banner, so the first worker's word will do.
        durability = "" if config.worker.index else (await durability_of(store)).value
        hub = Hub(store, config, meter)
        proxy_advice = ProxyAdvice(config)
        site = create_site(config, hub, proxy_advice)
        registry = Registry(config.limits)
        admission = Admission(hub, registry, proxy_advice)
        switchboard = Switchboard(hub, registry, admission)
        site = with_polls(site, switchboard, admission, config.limits)
        http_turns = HttpTurns(hub, registry, switchboard.flow_of)
        server = Server(hub, site, registry, admission, http_turns, inboxes)
        async with hub.running():
            async with server.accepting(listeners), watching_tunnel(config, meter):
                on_ready(hub.heartbeat, durability)
                async with sweeping(store, config, lambda: hub.is_healthy):
                    await stop.wait()
            await hub.drain()
            await asyncio.gather(switchboard.stop(), server.close_connections())
    finally:
        await store.close()
