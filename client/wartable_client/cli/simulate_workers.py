"""Worker processes that end together: with each other, and with the command that started them."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from itertools import islice
from typing import TypeVar

Job = TypeVar("Job")
Outcome = TypeVar("Outcome")

_JOBS_PER_WORKER = 3  # In hand at once. There may be billions in all.
_MOST_ON_WINDOWS = 61


def map_in_workers(
    work: Callable[[Job], Outcome], jobs: Iterator[Job], workers: int
) -> Iterator[Outcome]:
    """Gives the outcomes in any order. Raises BrokenExecutor if a worker is killed."""
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    with ProcessPoolExecutor(workers, initializer=_follow_parent) as pool:
        begun: set[Future[Outcome]] = set()
        try:
            while True:
                more = islice(jobs, _JOBS_PER_WORKER * workers - len(begun))
                begun.update(pool.submit(work, job) for job in more)
                if not begun:
                    return
                done, begun = wait(begun, return_when=FIRST_COMPLETED)
                yield from (each.result() for each in done)
        except BaseException:
            # The pool would wait for every job in hand.
            for worker in multiprocessing.active_children():
                worker.terminate()
            raise


def _follow_parent() -> None:
    """Ctrl-C is the parent's to handle. However it ends, `kill -9` included, so does the worker."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
