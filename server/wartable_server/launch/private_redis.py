"""The Redis that a server runs for itself when it is given none.

Servers on one data folder share one Redis. Each of them restarts it if it dies, and the last to
leave stops it.
"""

import logging
import re
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from wartable_server.advice import Advice
from wartable_server.launch import LaunchError
from wartable_server.launch.file_lock import is_locked, lock
from wartable_server.launch.redis_folder import data_folder, unusable
from wartable_server.launch.redis_process import SOCKET_NAME, RedisProcess

log = logging.getLogger(__name__)

_WATCH_S = 0.5
# A socket's path must fit in about a hundred bytes, and ours goes into a URL as well.
_PLAIN_SOCKET_PATH = re.compile(r"[\w./-]{1,100}", re.ASCII)


@contextmanager
def private_redis(data_dir: Path | None) -> Iterator[str]:
    """Run the Redis of this data folder, and give its URL."""
    folder = data_folder(data_dir)
    with ExitStack() as running:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            socket_path = running.enter_context(_short_way_to(folder)) / SOCKET_NAME
            redis = RedisProcess(folder, socket_path)
            running.enter_context(_shared(redis, folder))
            redis.start_or_adopt()
        except OSError as error:
            raise unusable(folder, error) from None
        running.enter_context(_watched(redis, folder))
        yield f"unix://{socket_path}"


@contextmanager
def _short_way_to(folder: Path) -> Iterator[Path]:
    if _PLAIN_SOCKET_PATH.fullmatch(str(folder / SOCKET_NAME)):
        yield folder
        return
    # TMPDIR may be just as long or odd as the folder.
    is_plain = _PLAIN_SOCKET_PATH.fullmatch(f"{tempfile.gettempdir()}/{'x' * 40}")
    with tempfile.TemporaryDirectory(prefix="wartable-", dir=None if is_plain else "/tmp") as home:
        link = Path(home, "data")
        link.symlink_to(folder)
        yield link


@contextmanager
def _shared(redis: RedisProcess, folder: Path) -> Iterator[None]:
    """Count this server among those that use the Redis, and stop it if we are the last."""
    # Servers join and leave one at a time, so that nobody adopts a Redis that is about to stop.
    turn, users = folder / "door.lock", folder / "servers.lock"
    with lock(turn):
        membership = lock(users, shared=True)
    try:
        yield
    finally:
        try:
            with lock(turn):
                membership.close()
                if not is_locked(users):
                    redis.stop()
        except OSError as error:
            log.warning("The data folder is out of reach: %s", error)
            membership.close()
            with suppress(OSError):
                redis.stop()


@contextmanager
def _watched(redis: RedisProcess, folder: Path) -> Iterator[None]:
    done = threading.Event()

    def watch() -> None:
        restarted, failed = Advice(log), Advice(log)
        while not done.wait(_WATCH_S):
            try:
                if not redis.is_running():
                    redis.start_or_adopt()
                    restarted.give(
                        "The private Redis had ended, and is running again. %s may say why.",
                        folder / "redis.log",
                    )
            except LaunchError as error:
                failed.give("%s", error)
            except OSError as error:
                failed.give("%s", unusable(folder, error))

    watcher = threading.Thread(target=watch, name="redis-watcher", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
