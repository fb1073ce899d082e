"""A real Redis and a real server, each a process that a test can kill, freeze and start again."""

import os
import signal
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import redis

from wartable_server.launch.redis_binary import find_redis_server

PATIENCE_S = 60
WITHOUT_PROXY = urllib.request.build_opener(urllib.request.ProxyHandler({}))
# Below the range that the kernel gives to outgoing connections, which could take a port while its
# server is down. So is a Cluster node's second port, 10,000 higher. For the same reason each worker
# of a test run has ports of its own, and each run starts at another place among them.
_WORKERS = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_PORTS = range(10_000 + _WORKER, 20_000, _WORKERS)
_next_port = os.getpid() * 397


def free_port():
    global _next_port
    while True:
        _next_port += 1
        port = _PORTS[_next_port % len(_PORTS)]
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port


def wait_until(condition, what="the condition", timeout_s=PATIENCE_S):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + timeout_s
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.02)
    return value


class Process:
    def __init__(self, folder, port=None):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = port or free_port()
        self.child = None

    def command(self):
        raise NotImplementedError

    def is_ready(self):
        raise NotImplementedError

    @property
    def pid(self):
        return self.child.pid

    @property
    def log(self):
        """All that it has printed, over every start."""
        return (self.folder / "log").read_text(errors="replace")

    def start(self):
        with (self.folder / "log").open("ab") as log:
            self.child = subprocess.Popen(
                self.command(), stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        wait_until(lambda: self.child.poll() is not None or self.is_ready(), self.command())
        assert self.child.poll() is None, self.log
        return self

    def kill(self):
        self.child.kill()
        self.child.wait()

    def terminate(self):
        """Asks it to stop, and returns its exit code."""
        self.child.terminate()
        return self.child.wait(PATIENCE_S)

    def restart(self):
        """Kills it and starts it again, on the same port and the same files."""
        self.kill()
        self.start()

    def freeze(self):
        self.child.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.child.send_signal(signal.SIGCONT)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()


class RedisProcess(Process):
    """Durable unless `options` say otherwise, as in RedisProcess(folder, "--appendonly", "no")."""

    def __init__(self, folder, *options, port=None):
        super().__init__(folder, port)
        self.options = options
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(self.url, protocol=2)

    def command(self):
        return [
            str(find_redis_server()),
            *("--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(self.folder)),
            *("--save", "", "--appendonly", "yes", "--appendfsync", "always"),
            *self.options,
        ]

    def is_ready(self):
        try:
            return self.client.ping()
        except redis.AuthenticationError:
            return True
        except redis.RedisError:
            return False

    def __exit__(self, *_):
        self.client.close()
        self.kill()


class ServerProcess(Process):
    def __init__(self, folder, redis_url, *flags, port=None):
        super().__init__(folder, port)
        self.redis_url = redis_url
        self.flags = flags
        self.url = f"http://127.0.0.1:{self.port}/"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"

    def command(self):
        where = ("--port", str(self.port), "--redis-url", self.redis_url)
        return [sys.executable, "-m", "wartable_server", *where, *self.flags]

    def health(self):
        """The status of /healthz, or None if nothing answers."""
        try:
            with WITHOUT_PROXY.open(self.url + "healthz", timeout=5) as response:
                return response.status
        except urllib.error.HTTPError as error:
            error.close()
            return error.code
        except OSError:
            return None

    def is_ready(self):
        return self.health() == 200
