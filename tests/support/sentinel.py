"""A real primary and replica, watched by real Sentinels, on loopback."""

from contextlib import ExitStack

from tests.support.processes import RedisProcess, wait_until
from wartable_server.launch.redis_binary import find_redis_server

NAME = "war"


class Sentinel(RedisProcess):
    def __init__(self, folder, *lines):
        super().__init__(folder)
        settings = ["bind 127.0.0.1", f"port {self.port}", f"dir {self.folder}", *lines]
        (self.folder / "sentinel.conf").write_text("\n".join(settings))

    def command(self):
        return [str(find_redis_server()), str(self.folder / "sentinel.conf"), "--sentinel"]


class Watched:
    """The Sentinels notice no failure until `hurry`, so a slow machine causes no failover."""

    def __init__(self, folder, sentinels=1):
        self._folder, self._count = folder, sentinels
        self._running = ExitStack()

    @property
    def url(self):
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        return f"redis+sentinel://{hosts}/{NAME}"

    def hurry(self):
        for sentinel in self.sentinels:
            sentinel.client.sentinel_set(NAME, "down-after-milliseconds", 500)

    def until_copied(self):
        written = self.primary.client.info()["master_repl_offset"]
        wait_until(lambda: self.replica.client.info()["slave_repl_offset"] >= written, "the copy")

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.enter_context(self._running)
            start = self._running.enter_context
            quick = ("--appendonly", "no", "--repl-diskless-sync-delay", "0")
            self.primary = start(RedisProcess(self._folder / "primary", *quick))
            copying = ("--replicaof", "127.0.0.1", str(self.primary.port))
            self.replica = start(RedisProcess(self._folder / "replica", *quick, *copying))
            wait_until(lambda: self.replica.client.info()["master_link_status"] == "up", "the link")
            watch = f"sentinel monitor {NAME} 127.0.0.1 {self.primary.port} 1"
            self.sentinels = [
                start(Sentinel(self._folder / f"sentinel-{number}", watch))
                for number in range(self._count)
            ]
            wait_until(lambda: all(map(self._knows_all, self.sentinels)), "the Sentinels")
            on_failure.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    def _knows_all(self, sentinel):
        links = [known["master-link-status"] for known in sentinel.client.sentinel_slaves(NAME)]
        others = sentinel.client.sentinel_sentinels(NAME)
        return links == ["ok"] and len(others) == self._count - 1
