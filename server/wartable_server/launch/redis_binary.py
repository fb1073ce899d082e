"""Find a Redis to run: the machine's own, or else Valkey, fetched once from conda-forge."""

import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import platformdirs

from wartable_server.advice import Advice
from wartable_server.launch import LaunchError
from wartable_server.launch.file_lock import lock
from wartable_server.launch.redis_folder import needs_redis_7

log = logging.getLogger(__name__)

_FETCH_TIMEOUT_S = 600
_passed_over = Advice(log)


def redis_server_for(folder: Path) -> Path:
    """A Redis that can read what is in this data folder."""
    first = find_redis_server()
    if not needs_redis_7(folder) or not _is_older_than_7(first):
        return first
    trouble = f"{first} is too old to read the games in {folder}, which a newer Redis wrote"
    cure = "put Redis 7 or newer first on PATH"
    for other in _installed():
        if not _is_older_than_7(other):
            _passed_over.give("%s, so %s is used instead: %s.", trouble, other, cure)
            return other
    raise LaunchError(f"{trouble}: {cure}. The games are safe.")


def redis_environment() -> dict[str, str]:
    # Redis 8 exits if the locale that it inherits is not installed. We sort no text in it.
    return {**os.environ, "LC_ALL": "C"}


def find_redis_server() -> Path:
    if installed := _installed():
        return installed[0]
    binary = _fetched_valkey()
    prefix = binary.parent.parent
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with lock(prefix.with_suffix(".lock")):
            if not binary.exists():  # Another server may have fetched it while we waited.
                _fetch(prefix)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _cannot_fetch(str(error)) from None
    return binary


def _installed() -> list[Path]:
    """Every Redis on this machine, best first."""
    on_path = [
        shutil.which(name, path=folder)
        for name in ("redis-server", "valkey-server")
        for folder in os.get_exec_path()
    ]
    found = [*on_path, shutil.which(_fetched_valkey())]
    return [Path(binary).absolute() for binary in found if binary]


def _fetched_valkey() -> Path:
    return platformdirs.user_cache_path("wartable", appauthor=False) / "valkey/bin/valkey-server"


def _is_older_than_7(binary: Path) -> bool:
    said = subprocess.run([binary, "--version"], capture_output=True, env=redis_environment())
    return re.search(rb" v=[0-6]\.", said.stdout) is not None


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
