"""The folder in which the private Redis keeps its files, and the locks by which it is shared.

The kernel releases a lock when its last holder dies, so none is ever stale.
"""

import errno
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from wartable_server.launch import LaunchError

# Enough for hundreds of moves, so that a Redis which is started does not end again at once.
_SPARE_BYTES = 256 * 1024


def data_folder(data_dir: Path | None) -> Path:
    # Bash leaves the ~ in `--data-dir=~/war`, and nothing expands one in a service's environment.
    with suppress(OSError, RuntimeError):
        if data_dir and not data_dir.exists():
            data_dir = data_dir.expanduser()
    return (data_dir or platformdirs.user_data_path("wartable", appauthor=False)).absolute()


def needs_redis_7(folder: Path) -> bool:
    """An older Redis overlooks files in this layout, and starts empty without a word."""
    return (folder / "appendonlydir" / "appendonly.aof.manifest").exists()


def keep_private(folder: Path) -> None:
    """Redis's own files, which a restore may have left open to every user."""
    for path in folder.glob("appendonly*"):
        if (status := path.stat()).st_mode & 0o077 and status.st_uid == os.geteuid():
            with suppress(PermissionError):  # Some file systems have no modes.
                path.chmod(status.st_mode & 0o700)


def check_space(folder: Path) -> None:
    """By writing, because a count of free blocks knows nothing of quotas."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(os.urandom(_SPARE_BYTES))
    except OSError as error:
        raise unusable(folder, error) from None


def unusable(folder: Path, error: OSError) -> LaunchError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return LaunchError(
            f"The disk that holds {folder} is full, so no move can be stored: "
            "free some space on it. The games are safe."
        )
    return LaunchError(
        f"Cannot keep games in {folder} ({error}): choose another folder with --data-dir."
    )


def lock(path: Path, *, shared: bool = False, wait: bool = True) -> BinaryIO:
    """It is held until the file is closed, by children that inherit it too."""
    import fcntl  # Windows has none, and no private Redis either.

    file = path.open("ab")
    try:
        kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
        fcntl.flock(file, kind if wait else kind | fcntl.LOCK_NB)
    except BaseException:
        file.close()
        raise
    return file


def try_lock(path: Path) -> BinaryIO | None:
    try:
        return lock(path, wait=False)
    except BlockingIOError:
        return None


def is_locked(path: Path) -> bool:
    if file := try_lock(path):
        file.close()
    return file is None
