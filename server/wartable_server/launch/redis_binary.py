"""Find a Redis to run: the machine's own, or else Valkey, fetched once from conda-forge."""

import asyncio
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
from wartable_server.launch.redis_folder import lock, needs_redis_7

log = logging.getLogger(__name__)

_FETCH_TIMEOUT_S = 600
_passed_over = Advice(log)

VALKEY_VERSION = "9.1.0"  # What the tests ran on, rather than whatever is newest.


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
            [sys.executable, "-P", "-m", __name__, fetched, scratch],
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


async def _download(prefix: Path, cache: Path) -> None:
    import rattler

    packages = await rattler.solve(
        ["conda-forge"],
        [f"valkey-server =={VALKEY_VERSION}"],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(packages, prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":  # The process that `_fetch` starts.
    status = 0
    try:
        asyncio.run(_download(Path(sys.argv[1]), Path(sys.argv[2])))
    except Exception as error:  # rattler's errors share no narrower base.
        print(" ".join(str(error).split()), file=sys.stderr, flush=True)
        status = 1
    # Skip the interpreter's shutdown, which rattler's threads can still be calling into.
    os._exit(status)
