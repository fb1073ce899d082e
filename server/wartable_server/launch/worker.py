"""A process that serves: the only one, or one of `--workers` under a supervisor.

A worker talks to its supervisor on standard input and output. It says STARTED, with its health
and what its Redis keeps, or else why it cannot serve. It also says whenever Redis fails or
recovers, which the supervisor passes on to the others, and its warnings, which the supervisor logs.
However the supervisor ends, `kill -9` included, standard input closes, and the worker drains.
"""

import asyncio
import gc
import json
import logging
import os
import pickle
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, suppress

from wartable_server.config import Plan
from wartable_server.launch import LaunchError, logs, signals
from wartable_server.meter import Meter

STARTED = "started"
HEALTHY, UNHEALTHY = "+", "-"
WARNING = "{"  # The start of a JSON object.


def serve_here(
    plan: Plan,
    listeners: Sequence[socket.socket],
    on_start: Callable[[bool, str], None],
    on_health: Callable[[bool], None],
    inbox_fds: Sequence[Sequence[int]] = (),
) -> None:
    """Serve until a stop signal. One of several workers also stops when its input closes."""
    gc.disable()  # Until `app.run`. Looking through what is being loaded only slows the start.
    # Imported here, because the supervisor serves nobody and need not hold them in memory.
    from wartable_server import app
    from wartable_server.hub.heartbeat import Heartbeat
    from wartable_server.net.steering import Inbox
    from wartable_server.store import StoreError

    inboxes = [Inbox(*(socket.socket(fileno=fd) for fd in pair)) for pair in inbox_fds]

    async def serve() -> None:
        meter = Meter()
        async with AsyncExitStack() as running:
            stop = running.enter_context(signals.stop_event())
            if plan.metrics_port:
                from wartable_server.launch import metrics

                await running.enter_async_context(metrics.recording(meter))

            def begin(heartbeat: Heartbeat, durability: str) -> None:
                heartbeat.on_change = on_health
                if plan.workers > 1:
                    _listen(on_health=heartbeat.hear_from_other_worker, on_cut=stop.set)
                on_start(heartbeat.is_healthy, durability)

            await app.serve(plan.config, listeners, inboxes, stop, meter, begin)

    try:
        app.run(serve())
    except StoreError as error:
        raise LaunchError(str(error)) from None


def _say(line: str) -> None:
    with suppress(BrokenPipeError):  # The supervisor is gone, as standard input will tell.
        print(line, flush=True)


def _say_started(is_healthy: bool, durability: str) -> None:
    _say(f"{STARTED} {HEALTHY if is_healthy else UNHEALTHY} {durability}")


def _say_health(is_healthy: bool) -> None:
    _say(HEALTHY if is_healthy else UNHEALTHY)


def _divert_warnings(record: logging.LogRecord) -> bool:
    """A filter for the log's handler. Every worker meets a wrong set-up, and one line will do."""
    if (
        record.levelno != logging.WARNING
        or record.exc_info
        or not record.name.startswith("wartable")
    ):
        return True
    fields = {"name": record.name, "process": record.process, "msg": record.getMessage()}
    _say(json.dumps({**fields, "kind": f"{record.pathname}:{record.lineno}"}))
    return False


def _listen(on_health: Callable[[bool], None], on_cut: Callable[[], None]) -> None:
    loop, fd = asyncio.get_running_loop(), sys.stdin.fileno()

    def on_readable() -> None:
        heard = os.read(fd, 4096).decode()
        if not heard:
            loop.remove_reader(fd)
            on_cut()
        for word in heard.split():
            on_health(word == HEALTHY)

    loop.add_reader(fd, on_readable)


def main() -> None:
    """One of `--workers`. Its plan comes on standard input, where `ps` shows no password."""
    signals.interrupt_on_stop()
    plan, listener_fds, inbox_fds = pickle.load(sys.stdin.buffer)
    logs.configure(plan)
    logging.root.handlers[0].addFilter(_divert_warnings)
    listeners = [socket.socket(fileno=fd) for fd in listener_fds]
    try:
        serve_here(plan, listeners, _say_started, _say_health, inbox_fds)
    except LaunchError as error:
        _say(str(error))
        sys.exit(1)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main()
