"""Locks that the kernel releases when their last holder dies, so that none is ever stale."""

import fcntl
from pathlib import Path
from typing import BinaryIO


def lock(path: Path, *, shared: bool = False) -> BinaryIO:
    """Wait for the lock. It is held until the file is closed, by children that inherit it too."""
    return _open_locked(path, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)


def try_lock(path: Path) -> BinaryIO | None:
    try:
        return _open_locked(path, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return None


def is_locked(path: Path) -> bool:
    if file := try_lock(path):
        file.close()
    return file is None


def _open_locked(path: Path, operation: int) -> BinaryIO:
    file = path.open("ab")
    try:
        fcntl.flock(file, operation)
    except BaseException:
        file.close()
        raise
    return file
