"""A Redis that looks like one server and yet answers CROSSSLOT, as some hosted services do."""

from contextlib import contextmanager, suppress
from types import SimpleNamespace

from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS

from tests.support.cluster import Node
from tests.support.processes import wait_until
from tests.support.proxy import Proxy


class _Disguise(Proxy):
    def _pump(self, line, source, sink, passes):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data.replace(b"cluster_enabled:1", b"cluster_enabled:0"))
        line.cut()


@contextmanager
def sharded_redis(folder):
    """A Cluster of one node, behind a proxy that hides what it is."""
    with Node(folder / "sharded") as node, _Disguise(node.port) as proxy:
        node.cluster("ADDSLOTS", *range(SLOTS))
        wait_until(lambda: b"cluster_state:ok" in node.cluster("INFO"), "the cluster to form")
        yield SimpleNamespace(url=proxy.url_for(node.url), client=node.client)
