"""Find a Redis to run: the machine's own, or else Valkey, fetched once from conda-forge."""

import logging
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from wartable_server.launch import LaunchError
from wartable_server.launch.file_lock import lock

__all__ = ["find_redis_server"]

log = logging.getLogger(__name__)

_FETCH_TIMEOUT_S = 600


def find_redis_server() -> Path:
    for name in ("redis-server", "valkey-server"):
        if found := shutil.which(name):
            return Path(found).absolute()
    prefix = platformdirs.user_cache_path("wartable", appauthor=False) / "valkey"
    binary = prefix / "bin" / "valkey-server"
    if not binary.exists():
        try:
            prefix.parent.mkdir(parents=True, exist_ok=True)
            with lock(prefix.with_suffix(".lock")):
                if not binary.exists():  # Another server may have fetched it while we waited.
                    _fetch(prefix)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _cannot_fetch(str(error)) from None
    return binary


def _fetch(prefix: Path) -> None:
    """Download beside `prefix` and then rename, so that half a download is never run."""
    log.info("No Redis is installed, so Valkey is being fetched into %s, just this once.", prefix)
    for remains in (prefix, *prefix.parent.glob("fetching-*")):
        shutil.rmtree(remains, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="fetching-", dir=prefix.parent) as scratch:
        fetched = Path(scratch, "valkey")
        # In a process of its own, which takes the downloader's memory and threads with it.
        download = subprocess.run(
            [sys.executable, "-P", "-m", "wartable_server.launch.fetch_valkey", fetched, scratch],
            capture_output=True,
            text=True,
            errors="replace",
            timeout=_FETCH_TIMEOUT_S,
        )
        if download.returncode:
            raise _cannot_fetch(download.stderr.strip().rpartition("\n")[2])
        fetched.rename(prefix)


def _cannot_fetch(reason: str) -> LaunchError:
    return LaunchError(
        f"No Redis is installed and none could be fetched ({reason}): "
        "install redis-server or valkey-server, or name a Redis with --redis-url."
    )
