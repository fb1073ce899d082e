"""One server process, from its first connection to its last."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, TypeVar

from wartable_server.config import BACKLOG, Config
from wartable_server.hub.hub import Hub
from wartable_server.meter import Meter
from wartable_server.net.connection import Connection
from wartable_server.net.door import Door
from wartable_server.store import open_store

T = TypeVar("T")


def run(main: Coroutine[Any, Any, T]) -> T:
    # A flip makes many short-lived objects and no cycles, so the collector can look less often.
    gc.freeze()
    gc.set_threshold(20_000)
    if sys.platform == "win32":
        return asyncio.run(main)
    import uvloop

    return uvloop.run(main)


async def serve(
    config: Config,
    listeners: Sequence[socket.socket],
    stop: asyncio.Event,
    meter: Meter,
    on_ready: Callable[[], None],
) -> None:
    """Serves until `stop` is set. Raises StoreError if Redis cannot be reached at the start."""
    loop = asyncio.get_running_loop()
    store = await open_store(config.redis_url)
    try:
        hub = Hub(store, config, meter)
        door = Door(hub)
        async with hub.running(), asyncio.TaskGroup() as group:
            watch = group.create_task(door.keep_watch())
            servers = [
                await loop.create_server(lambda: Connection(door), sock=sock, backlog=BACKLOG)
                for sock in listeners
            ]
            on_ready()
            await stop.wait()
            for server in servers:
                server.close()
            await hub.drain()
            await door.send_all_away()
            watch.cancel()
    finally:
        await store.close()
