"""The processes under test: one durable Redis, and servers that each reach it through a proxy."""

import signal
import sys
import time
from contextlib import ExitStack, suppress
from functools import partial

import psutil

from tests.chaos import sabotage
from tests.support.processes import RedisProcess, ServerProcess, wait_until
from tests.support.proxy import Proxy


class Worker:
    """It may end at any moment, as one does that cannot reach Redis when it starts."""

    def __init__(self, process):
        self.kill = partial(self._signal, process, signal.SIGKILL)
        self.freeze = partial(self._signal, process, signal.SIGSTOP)
        self.thaw = partial(self._signal, process, signal.SIGCONT)

    @staticmethod
    def _signal(process, number):
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)


class Server(ServerProcess):
    def __init__(self, folder, redis, proxy, sabotage_name, workers):
        flags = ("--limits", "off", "--workers", str(workers))
        super().__init__(folder, proxy.url_for(redis.url), *flags)
        self.is_steering = workers > 1
        self._starts = 0
        self.proxy = proxy
        self._sabotage_name = sabotage_name

    def command(self):
        usual = super().command()
        if not self._sabotage_name:
            return usual
        return [sys.executable, sabotage.__file__, self._sabotage_name, *usual[3:]]

    def start(self):
        super().start()
        self._starts = self.log.count("is ready")
        return self

    def is_ready(self):
        """One worker answers before all have started, and the start may still fail."""
        return self.log.count("is ready") > self._starts and super().is_ready()

    def workers(self):
        with suppress(psutil.NoSuchProcess):
            return [Worker(child) for child in psutil.Process(self.pid).children()]
        return []

    def kill(self):
        self.freeze()  # So that it starts no worker meanwhile.
        for worker in self.workers():
            worker.kill()
        super().kill()

    def freeze(self):
        super().freeze()
        for worker in self.workers():
            worker.freeze()

    def thaw(self):
        for worker in self.workers():
            worker.thaw()
        super().thaw()

    def revive(self):
        """A server does not start while Redis is away, so this persists as a supervisor would."""

        def has_started():
            try:
                return self.start()
            except AssertionError:
                time.sleep(0.2)

        wait_until(has_started, "a server to start again")


class Fleet:
    def __init__(self, folder, servers, sabotage_name=None, workers=1):
        self._folder, self._size, self._sabotage_name = folder, servers, sabotage_name
        self.workers = workers
        self.servers = []

    def tracebacks(self):
        return sum(server.log.count("Traceback") for server in self.servers)

    def __enter__(self):
        with ExitStack() as running:
            # A small threshold has Redis rewrite its file often, and so be killed while it does.
            redis = RedisProcess(self._folder / "redis", "--auto-aof-rewrite-min-size", "4mb")
            self.redis = running.enter_context(redis)
            for number in range(self._size):
                proxy = running.enter_context(Proxy(redis.port))
                folder = self._folder / f"server-{number}"
                server = Server(folder, redis, proxy, self._sabotage_name, self.workers)
                self.servers.append(running.enter_context(server))
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()
