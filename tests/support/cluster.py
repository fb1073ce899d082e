"""A real Redis Cluster of three primaries, on loopback."""

from contextlib import ExitStack, contextmanager
from pathlib import Path

from redis import Redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS as SLOTS
from redis.crc import key_slot

from tests.support.processes import RedisProcess, free_port, wait_until

PRIMARIES = 3


class Node(RedisProcess):
    def __init__(self, folder, *options):
        quick = ("--appendonly", "no", "--repl-diskless-sync-delay", "0")
        super().__init__(folder, "--cluster-enabled", "yes", *quick, *options)
        self.bus_port = self.port + 10_000

    @property
    def id(self):
        return self.cluster("MYID").decode()

    def cluster(self, *words):
        return self.client.execute_command("CLUSTER", *words)

    def move(self):
        """Serves on another port from now on, with all that it holds."""
        self.port = free_port()
        self.client.config_set("cluster-announce-bus-port", self.bus_port)
        self.client.config_set("cluster-announce-port", self.port)
        self.client.config_set("port", self.port)
        self.client.client_kill_filter(_type="normal", skipme=True)

    def meet(self, other):
        self.cluster("MEET", "127.0.0.1", other.port, other.bus_port)


class TlsNode(Node):
    """Speaks only TLS, to clients and to other nodes. `options` name its certificate."""

    def __init__(self, folder, *options):
        super().__init__(folder, *options)
        self.options += ("--port", "0", "--tls-port", str(self.port), "--tls-cluster", "yes")
        self.client = Redis(
            "127.0.0.1", self.port, ssl=True, ssl_cert_reqs="none", protocol=2, retry=None
        )


class Cluster:
    """`options` go to every node, as in Cluster(folder, "--cluster-node-timeout", "1000")."""

    def __init__(self, folder, *options, has_tls=False):
        self._folder, self._options = Path(folder), options
        self._kind = TlsNode if has_tls else Node
        self._running = ExitStack()
        self.nodes = []

    @property
    def url(self):
        return self.nodes[0].url

    def node_of(self, key):
        """The primary that serves this key."""
        slot = key_slot(key.encode())
        slots = self.nodes[0].cluster("SLOTS")
        port = next(primary[1] for first, last, primary, *_ in slots if first <= slot <= last)
        return next(node for node in self.nodes if node.port == port)

    @contextmanager
    def moving_slot_of(self, key):
        """Inside, the keys have moved and their old node answers ASK. After, it answers MOVED."""
        slot, source = key_slot(key.encode()), self.node_of(key)
        target = next(node for node in self.nodes if node is not source)
        target.cluster("SETSLOT", slot, "IMPORTING", source.id)
        source.cluster("SETSLOT", slot, "MIGRATING", target.id)
        if keys := source.cluster("GETKEYSINSLOT", slot, 1000):
            source.client.migrate("127.0.0.1", target.port, keys, 0, 30_000)
        yield
        for node in [target, *(node for node in self.nodes if node is not target)]:
            node.cluster("SETSLOT", slot, "NODE", target.id)

    def add_replica_of(self, primary):
        replica = self._add_node()
        wait_until(lambda: primary.id.encode() in replica.cluster("NODES"), "the nodes to meet")
        replica.cluster("REPLICATE", primary.id)
        wait_until(lambda: replica.client.info().get("master_link_status") == "up", "the replica")
        wait_until(
            lambda: all(b"slave" in node.cluster("NODES") for node in self.nodes), "the news of it"
        )
        return replica

    def __enter__(self):
        with ExitStack() as on_failure:
            on_failure.enter_context(self._running)
            for number in range(PRIMARIES):
                self._add_node(
                    range(number * SLOTS // PRIMARIES, (number + 1) * SLOTS // PRIMARIES)
                )
            wait_until(
                lambda: all(b"cluster_state:ok" in node.cluster("INFO") for node in self.nodes),
                "the cluster to form",
            )
            wait_until(
                lambda: all(len(node.cluster("SLOTS")) == PRIMARIES for node in self.nodes),
                "every node to know every slot",
            )
            on_failure.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    def _add_node(self, slots=()):
        node = self._kind(self._folder / f"node-{len(self.nodes)}", *self._options)
        self._running.enter_context(node)
        if slots:
            node.cluster("ADDSLOTS", *slots)
            node.cluster("SET-CONFIG-EPOCH", len(self.nodes) + 1)
        for other in self.nodes:
            node.meet(other)
        self.nodes.append(node)
        return node
