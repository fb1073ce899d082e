"""Run the game server in this process."""

import asyncio
import os
import socket
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack

from wartable_server import app
from wartable_server.launch import LaunchError, signals
from wartable_server.launch.plan import Plan
from wartable_server.meter import Meter
from wartable_server.net.steering import Inbox
from wartable_server.store import StoreError


def serve_here(
    plan: Plan,
    listeners: Sequence[socket.socket],
    on_ready: Callable[[], None],
    inboxes: Sequence[Inbox] = (),
    lifeline_fd: int | None = None,
) -> None:
    """Serve until a stop signal, or until the other end of the pipe `lifeline_fd` is closed."""

    async def serve() -> None:
        meter = Meter()
        async with AsyncExitStack() as running:
            stop = running.enter_context(signals.stop_event())
            if lifeline_fd is not None:
                _stop_when_closed(lifeline_fd, stop)
            if plan.metrics_port:
                from wartable_server.launch import metrics

                await running.enter_async_context(metrics.recording(meter))
            await app.serve(plan.config, listeners, inboxes, stop, meter, on_ready)

    try:
        app.run(serve())
    except StoreError as error:
        raise LaunchError(str(error)) from None


def _stop_when_closed(fd: int, stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()

    def on_readable() -> None:
        if not os.read(fd, 1):
            loop.remove_reader(fd)
            stop.set()

    loop.add_reader(fd, on_readable)
