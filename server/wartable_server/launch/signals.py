"""Ctrl-C, SIGTERM and a closed terminal all mean the same: stop, and tidy up."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


def interrupt_on_stop() -> None:
    """Until there is an event loop, a stop is a KeyboardInterrupt, which unwinds the start."""

    def interrupt() -> None:
        ignore_stop()
        raise KeyboardInterrupt

    _on_stop(interrupt)


def ignore_stop() -> None:
    """An impatient second Ctrl-C must not cut the tidying short and leave a process behind."""
    _on_stop(lambda: None)


@contextmanager
def stop_event() -> Iterator[asyncio.Event]:
    """An event of the running loop that a stop sets."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    _on_stop(lambda: loop.call_soon_threadsafe(stop.set))
    try:
        yield stop
    finally:
        ignore_stop()


def _on_stop(react: Callable[[], object]) -> None:
    numbers = [signal.SIGINT, signal.SIGTERM]
    # Windows has no SIGHUP, and `nohup` asks us to keep ignoring it.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda number, frame: react())
