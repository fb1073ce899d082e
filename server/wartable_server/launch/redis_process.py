"""The Redis process of one data folder, whether we started it or found it running.

It inherits a lock on `redis.lock`, so the lock is held exactly as long as it lives. That is how a
later server knows to adopt it, and why two can never write the same files.
"""

import logging
import re
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from wartable_server.launch import LaunchError
from wartable_server.launch.file_lock import is_locked, try_lock
from wartable_server.launch.redis_binary import redis_environment, redis_server_for
from wartable_server.launch.redis_folder import check_space

log = logging.getLogger(__name__)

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
