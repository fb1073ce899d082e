"""A worker's end of its pipes to the supervisor: standard input and output.

The worker's first line is READY, or why it cannot serve. After that it says whenever Redis fails or
recovers, and the supervisor passes that on to the others. However the supervisor ends, `kill -9`
included, standard input closes, and the worker drains.
"""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import suppress

READY = "ready"
_HEALTHY, _UNHEALTHY = "+", "-"


def say(line: str) -> None:
    with suppress(BrokenPipeError):  # The supervisor is gone, as standard input will tell.
        print(line, flush=True)


def say_health(is_healthy: bool) -> None:
    say(_HEALTHY if is_healthy else _UNHEALTHY)


def listen(on_health: Callable[[bool], None], on_cut: Callable[[], None]) -> None:
    loop, fd = asyncio.get_running_loop(), sys.stdin.fileno()

    def on_readable() -> None:
        heard = os.read(fd, 4096).decode()
        if not heard:
            loop.remove_reader(fd)
            on_cut()
        for word in heard.split():
            on_health(word == _HEALTHY)

    loop.add_reader(fd, on_readable)
