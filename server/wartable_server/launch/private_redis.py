"""The Redis that a server runs for itself when it is given none.

Servers on one data folder share one Redis. Each of them restarts it if it dies, and the last to
leave stops it.
"""

import logging
import re
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from wartable_server.advice import Advice
from wartable_server.launch import LaunchError
from wartable_server.launch.redis_binary import redis_environment, redis_server_for
from wartable_server.launch.redis_folder import (
    check_space,
    data_folder,
    is_locked,
    keep_private,
    lock,
    try_lock,
    unusable,
)

log = logging.getLogger(__name__)

_WATCH_S = 0.5
# A socket's path must fit in about a hundred bytes, and ours goes into a URL as well.
_PLAIN_SOCKET_PATH = re.compile(r"[\w./-]{1,100}", re.ASCII)

SOCKET_NAME = "redis.sock"

# Every path is relative to the data folder, whose own name Redis then never has to parse.
_SETTINGS = {
    "port": "0",
    "unixsocket": SOCKET_NAME,
    "unixsocketperm": "600",
    "pidfile": "redis.pid",
    "appendonly": "yes",
    "appendfsync": "always",
    # A write that a crash cut short was never acknowledged, so it is safe to drop.
    "aof-load-truncated": "yes",
    # Plain commands load in any Redis or Valkey. Snapshots are tied to the version.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "loglevel": "warning",
}
_POLL_S = 0.02
_REPLY_TIMEOUT_S = 1.0
_SILENCE_TIMEOUT_S = 15.0
_STOP_TIMEOUT_S = 2.0
_MAX_LOG_BYTES = 1 << 20
_LOG_LINE_PREFIX = re.compile(r"^\d+:\w .*? [#*] ")


class RedisProcess:
    """The Redis process of one data folder, whether we started it or found it running.

    It inherits a lock on `redis.lock`, so the lock is held exactly as long as it lives. That is how
    a later server knows to adopt it, and why two can never write the same files.
    """

    def __init__(self, folder: Path, socket_path: Path) -> None:
        self._folder = folder
        self._socket_path = socket_path
        self._life_lock = folder / "redis.lock"
        self._log = folder / "redis.log"
        self._log_start = 0  # Where the latest Redis that we started began to write.
        self._child: subprocess.Popen[bytes] | None = None

    def is_running(self) -> bool:
        if self._child and self._child.poll() is None:
            return True
        self._child = None
        return is_locked(self._life_lock)

    def start_or_adopt(self) -> None:
        """Return once a Redis has loaded this folder's files and answers."""
        has_spawned = False
        deadline = time.monotonic() + _SILENCE_TIMEOUT_S
        while (reply := self._ask(b"PING")) != b"+PONG":
            if reply.startswith(b"-LOADING"):
                deadline = time.monotonic() + _SILENCE_TIMEOUT_S
            elif life_lock := try_lock(self._life_lock):
                with life_lock:
                    if has_spawned:
                        raise LaunchError(self._why_it_ended())
                    self._spawn(life_lock)
                has_spawned = True
                deadline = time.monotonic() + _SILENCE_TIMEOUT_S
            elif time.monotonic() > deadline:
                raise LaunchError(
                    f"The private Redis in {self._folder} is running but does not answer: "
                    "end the process named in redis.pid there, and try again."
                )
            time.sleep(_POLL_S)

    def stop(self) -> None:
        self._ask(b"SHUTDOWN")
        deadline = time.monotonic() + _STOP_TIMEOUT_S
        while self.is_running() and time.monotonic() < deadline:
            time.sleep(_POLL_S)
        if self._child:
            # If it is still there it is stuck, and all that it acknowledged is on disk.
            self._child.kill()
            self._child.wait()
        elif self.is_running():
            log.warning("The private Redis in %s did not stop.", self._folder)

    def _spawn(self, life_lock: BinaryIO) -> None:
        flags = [word for name, value in _SETTINGS.items() for word in (f"--{name}", value)]
        # Redis ends at the first write that fails, so on a full disk it would come and go.
        check_space(self._folder)
        binary = redis_server_for(self._folder)
        if self._log.exists() and self._log.stat().st_size > _MAX_LOG_BYTES:
            self._log.replace(self._log.with_suffix(".log.old"))
        with self._log.open("ab") as log_file:
            self._log_start = log_file.tell()
            self._child = subprocess.Popen(
                [binary, *flags],
                cwd=self._folder,
                env=redis_environment(),
                stdin=subprocess.DEVNULL,
                stdout=log_file,
                stderr=subprocess.STDOUT,
                pass_fds=[life_lock.fileno()],
                umask=0o077,  # Its files hold the secrets of running games.
                # Out of Ctrl-C's reach: the server needs it for its last commits.
                start_new_session=True,
            )

    def _ask(self, command: bytes) -> bytes:
        """The reply's first line, or nothing if there is none."""
        with suppress(OSError), socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(_REPLY_TIMEOUT_S)
            connection.connect(str(self._socket_path))
            connection.sendall(command + b"\r\n")
            return connection.recv(256).strip()
        return b""

    def _why_it_ended(self) -> str:
        said = self._log.read_bytes()[self._log_start :].decode(errors="replace")
        last_line = said.strip().rpartition("\n")[2]
        reason = _LOG_LINE_PREFIX.sub("", last_line).rstrip(".") or "it gave no reason"
        return f"The private Redis in {self._folder} could not start: {reason}."


@contextmanager
def private_redis(data_dir: Path | None) -> Iterator[str]:
    """Run the Redis of this data folder, and give its URL."""
    folder = data_folder(data_dir)
    with ExitStack() as running:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            keep_private(folder)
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
