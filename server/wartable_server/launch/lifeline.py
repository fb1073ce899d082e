"""A worker's end of its pipes to the supervisor: standard input and output.

The worker says READY, or why it cannot serve. It also says whenever Redis fails or recovers, which
the supervisor passes on to the others, and its warnings, which the supervisor logs. However the
supervisor ends, `kill -9` included, standard input closes, and the worker drains.
"""

import asyncio
import json
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress

READY = "ready"
HEALTHY, UNHEALTHY = "+", "-"
WARNING = "{"  # The start of a JSON object.


def say(line: str) -> None:
    with suppress(BrokenPipeError):  # The supervisor is gone, as standard input will tell.
        print(line, flush=True)


def say_health(is_healthy: bool) -> None:
    say(HEALTHY if is_healthy else UNHEALTHY)


def divert_warnings(record: logging.LogRecord) -> bool:
    """A filter for the log's handler. Every worker meets a wrong set-up, and one line will do."""
    if (
        record.levelno != logging.WARNING
        or record.exc_info
        or not record.name.startswith("wartable")
    ):
        return True
    fields = {"name": record.name, "process": record.process, "msg": record.getMessage()}
    say(json.dumps({**fields, "kind": f"{record.pathname}:{record.lineno}"}))
    return False


def listen(on_health: Callable[[bool], None], on_cut: Callable[[], None]) -> None:
    loop, fd = asyncio.get_running_loop(), sys.stdin.fileno()

    def on_readable() -> None:
        heard = os.read(fd, 4096).decode()
        if not heard:
            loop.remove_reader(fd)
            on_cut()
        for word in heard.split():
            on_health(word == HEALTHY)

    loop.add_reader(fd, on_readable)
