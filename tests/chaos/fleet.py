"""The processes under test: one durable Redis, and servers that each reach it through a proxy."""

import sys
import time
from contextlib import ExitStack

from tests.chaos import sabotage
from tests.support.processes import RedisProcess, ServerProcess, wait_until
from tests.support.proxy import Proxy


class Server(ServerProcess):
    def __init__(self, folder, redis, proxy, sabotage_name):
        super().__init__(folder, proxy.url_for(redis.url), "--limits", "off")
        self.proxy = proxy
        self._sabotage_name = sabotage_name

    def command(self):
        usual = super().command()
        if not self._sabotage_name:
            return usual
        return [sys.executable, sabotage.__file__, self._sabotage_name, *usual[3:]]

    def revive(self):
        """A server does not start while Redis is away, so this persists as a supervisor would."""

        def has_started():
            try:
                return self.start()
            except AssertionError:
                time.sleep(0.2)

        wait_until(has_started, "a server to start again")


class Fleet:
    def __init__(self, folder, servers, sabotage_name=None):
        self._folder, self._size, self._sabotage_name = folder, servers, sabotage_name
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
                server = Server(folder, redis, proxy, self._sabotage_name)
                self.servers.append(running.enter_context(server))
            self._running = running.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()
